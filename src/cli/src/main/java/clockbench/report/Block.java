package clockbench.report;

import java.util.List;

/** A piece of a document. Every string in it is plain text, which each renderer escapes in its own way. */
public sealed interface Block {
    /** The answer that the reader came for. {@code tone} is a verdict's word. */
    record Callout(String tone, String lead, String text) implements Block {}

    record Heading(String text) implements Block {}

    record Paragraph(String text) implements Block {}

    record Bullets(List<String> items) implements Block {}

    /** One line for a shell. */
    record Command(String text) implements Block {}

    /** The first {@code textColumns} columns are words; the rest are figures, and align to the right. */
    record Table(List<String> header, List<List<String>> rows, int textColumns) implements Block {}

    /** Charts side by side. Only HTML draws them, and the tables hold the same figures. */
    record Charts(List<Chart> charts) implements Block {}

    /** A file that a wiki keeps beside the page. {@code target} is ours, and needs no escaping. */
    record Attachment(String text, String target, boolean image) implements Block {}
}

package clockbench.document;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A format that is written block by block. */
public abstract class Markup {
    public static final int COLUMNS = 100;

    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\p{Cs}\\uFFFE\\uFFFF]");

    Markup() {}

    /** For a file, in which a sentence can be searched for. */
    public static Markup text() {
        return new PlainText(Integer.MAX_VALUE);
    }

    /** For a screen of 100 columns. */
    public static Markup terminal() {
        return new PlainText(COLUMNS);
    }

    /** Fits one message to the terminal, with each line after the first indented. */
    public static String wrapped(String text, int indent) {
        return new PlainText(COLUMNS).wrap(text, " ".repeat(indent));
    }

    public static Markup markdown() {
        return new Markdown();
    }

    public static Markup mediaWiki() {
        return new Wikitext();
    }

    public static Markup confluence() {
        return new ConfluenceStorage();
    }

    public final String render(Document document) {
        return Stream.concat(
                        Stream.of(document.title())
                                .filter(text -> !text.isEmpty())
                                .map(this::title),
                        document.blocks().stream().map(this::render))
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining("\n\n", "", "\n"));
    }

    /** Keeps text on one line, and free of what a terminal would obey or XML would reject. */
    public static String oneLine(String text) {
        return UNPRINTABLE.matcher(text).replaceAll(" ");
    }

    private String render(Block block) {
        if (block instanceof Block.Callout callout) {
            return callout(callout);
        } else if (block instanceof Block.Trend trend) {
            Block.Callout callout = trend.callout();
            return callout(new Block.Callout(callout.tone(), callout.lead(), callout.text() + " " + trend.bars()));
        } else if (block instanceof Block.Heading heading) {
            return heading(heading.text());
        } else if (block instanceof Block.Paragraph paragraph) {
            return paragraph(paragraph.text());
        } else if (block instanceof Block.Bullets bullets) {
            return bullets(bullets.items());
        } else if (block instanceof Block.Command command) {
            return command(command.text());
        } else if (block instanceof Block.Table table) {
            return table(table);
        }
        return block instanceof Block.Attachment attachment ? attachment(attachment) : "";
    }

    public static String lines(Stream<String> lines) {
        return lines.collect(Collectors.joining("\n"));
    }

    abstract String title(String text);

    abstract String callout(Block.Callout callout);

    abstract String heading(String text);

    abstract String paragraph(String text);

    abstract String bullets(List<String> items);

    abstract String command(String text);

    abstract String table(Block.Table table);

    abstract String attachment(Block.Attachment attachment);
}

package clockbench.document;

import java.util.List;
import java.util.regex.Pattern;

/** Confluence's storage format, which is XML. */
final class ConfluenceStorage extends Markup {
    private static final Pattern SPECIAL = Pattern.compile("[&<>\"']");

    /** Uses numeric entities, which every Confluence version accepts. */
    private static String escape(String text) {
        return SPECIAL.matcher(text)
                .replaceAll(found -> "&#" + (int) found.group().charAt(0) + ";");
    }

    private static String element(String name, String text) {
        return "<" + name + ">" + escape(oneLine(text)) + "</" + name + ">";
    }

    @Override
    String title(String text) {
        return element("h1", text);
    }

    @Override
    String callout(Block.Callout callout) {
        return "<p>" + element("strong", callout.lead()) + " " + escape(oneLine(callout.text())) + "</p>";
    }

    @Override
    String heading(String text) {
        return element("h2", text);
    }

    @Override
    String paragraph(String text) {
        return element("p", text);
    }

    @Override
    String bullets(List<String> items) {
        return "<ul>" + lines(items.stream().map(item -> element("li", item))) + "</ul>";
    }

    @Override
    String command(String text) {
        return element("pre", text);
    }

    @Override
    String table(Block.Table table) {
        return "<table><tbody>\n" + row(table.header(column -> element("th", column.heading()))) + "\n"
                + lines(table.rows((column, cell) -> element("td", cell.whole()))
                        .map(ConfluenceStorage::row))
                + "\n</tbody></table>";
    }

    private static String row(List<String> cells) {
        return "<tr>" + String.join("", cells) + "</tr>";
    }

    @Override
    String attachment(Block.Attachment attachment) {
        return "<p>" + escape(attachment.text()) + ": <ac:link><ri:attachment ri:filename=\"" + attachment.target()
                + "\" /></ac:link></p>";
    }
}

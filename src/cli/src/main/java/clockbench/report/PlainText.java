package clockbench.report;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** For a terminal. Paragraphs are not wrapped, so that a sentence can be searched for and a command copied. */
final class PlainText extends Markup {
    @Override
    String title(String text) {
        return oneLine(text);
    }

    @Override
    String callout(Block.Callout callout) {
        return oneLine(callout.lead() + " " + callout.text());
    }

    @Override
    String heading(String text) {
        return "== " + oneLine(text);
    }

    @Override
    String paragraph(String text) {
        return oneLine(text);
    }

    @Override
    String bullets(List<String> items) {
        return lines(items.stream().map(item -> "- " + oneLine(item)));
    }

    @Override
    String command(String text) {
        return "    " + text;
    }

    @Override
    String table(Block.Table table) {
        List<List<String>> rows =
                Stream.concat(Stream.of(table.header()), table.rows().stream()).toList();
        int[] widths = IntStream.range(0, table.header().size())
                .map(column -> rows.stream()
                        .mapToInt(row -> oneLine(row.get(column)).length())
                        .max()
                        .orElse(0))
                .toArray();
        return lines(rows.stream()
                .map(row -> IntStream.range(0, widths.length)
                        .mapToObj(column -> pad(oneLine(row.get(column)), widths[column], column < table.textColumns()))
                        .collect(Collectors.joining("   "))
                        .stripTrailing()));
    }

    private static String pad(String cell, int width, boolean left) {
        String space = " ".repeat(width - cell.length());
        return left ? cell + space : space + cell;
    }

    @Override
    String attachment(Block.Attachment attachment) {
        return attachment.text() + ": " + attachment.target();
    }
}

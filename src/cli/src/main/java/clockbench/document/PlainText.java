package clockbench.document;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Text with no markup. A command or a table is never wrapped, so that it can be copied. */
final class PlainText extends Markup {
    private final int width;

    PlainText(int width) {
        this.width = width;
    }

    /** Breaks a text at its spaces. A word that is longer than a line, such as a path, stays whole. */
    String wrap(String text, String indent) {
        StringBuilder lines = new StringBuilder();
        int start = 0;
        for (String word : oneLine(text).strip().split("(?<! )(?= )", -1)) {
            if (lines.length() > start && lines.length() - start + word.length() > width) {
                start = lines.append('\n').length();
                lines.append(indent).append(word.strip());
            } else {
                lines.append(word);
            }
        }
        return lines.toString();
    }

    @Override
    String title(String text) {
        return wrap(text, "");
    }

    @Override
    String callout(Block.Callout callout) {
        return wrap(callout.lead() + " " + callout.text(), "");
    }

    @Override
    String heading(String text) {
        return "== " + oneLine(text);
    }

    @Override
    String paragraph(String text) {
        return wrap(text, "");
    }

    @Override
    String bullets(List<String> items) {
        return lines(items.stream().map(item -> wrap("- " + item, "  ")));
    }

    @Override
    String command(String text) {
        return "    " + text;
    }

    @Override
    String table(Block.Table table) {
        IdentityHashMap<Block.Table.Filled, Integer> widths = new IdentityHashMap<>();
        for (Block.Table.Filled column : table.columns()) {
            widths.put(
                    column,
                    column.cells().stream()
                            .mapToInt(cell -> oneLine(cell.whole()).length())
                            .reduce(oneLine(column.heading()).length(), Math::max));
        }
        BiFunction<Block.Table.Filled, String, String> padded =
                (column, text) -> pad(oneLine(text), widths.getOrDefault(column, 0), !column.figure());
        return lines(Stream.concat(
                        Stream.of(table.header(column -> padded.apply(column, column.heading()))),
                        table.rows((column, cell) -> padded.apply(column, cell.whole())))
                .map(cells -> String.join("   ", cells).stripTrailing()));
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

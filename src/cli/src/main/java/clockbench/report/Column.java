package clockbench.report;

import java.util.List;
import java.util.function.Function;

/** A table's column: its heading beside the way to each of its cells, so that the two cannot drift apart. */
record Column<T>(String heading, boolean figure, Function<T, String> cell) {
    static <T> Column<T> words(String heading, Function<T, String> cell) {
        return new Column<>(heading, false, cell);
    }

    static <T> Column<T> figures(String heading, Function<T, String> cell) {
        return new Column<>(heading, true, cell);
    }

    /** Makes a row of each item. The columns of words come first. */
    static <T> Block.Table table(List<Column<T>> columns, List<T> items) {
        return new Block.Table(
                columns.stream().map(Column::heading).toList(),
                items.stream()
                        .map(item -> columns.stream()
                                .map(column -> column.cell().apply(item))
                                .toList())
                        .toList(),
                (int) columns.stream().takeWhile(column -> !column.figure()).count());
    }
}

package clockbench.document;

import clockbench.stats.Estimate;
import clockbench.stats.Figures;

/**
 * One cell of a table.
 *
 * @param aside what follows the text and matters less, such as an interval; may be empty
 * @param tone a verdict's word or another name by which HTML styles the cell; may be empty
 */
public record Cell(String text, String aside, String tone) {
    public static Cell of(String text) {
        return new Cell(text, "", "");
    }

    public static Cell estimate(Estimate estimate) {
        return new Cell(Figures.of(estimate.value()), Figures.interval(estimate).strip(), "");
    }

    /** {@code prefix} is a mark that goes before the figure, or nothing. */
    public static Cell ratio(String prefix, Estimate ratio) {
        return new Cell(
                prefix + Figures.of(ratio.value()) + "x",
                Figures.interval(ratio).strip(),
                "");
    }

    public static Cell verdict(String word) {
        return new Cell(word, "", word);
    }

    /** Keeps a date from breaking at its hyphens. */
    public static Cell date(String day) {
        return new Cell(day, "", "date");
    }

    public Cell withAside(String other) {
        return new Cell(text, other, tone);
    }

    /** Returns the cell for a format that has only one kind of text. */
    String whole() {
        return aside.isEmpty() ? text : text + " " + aside;
    }
}

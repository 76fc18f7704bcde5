package clockbench.result;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.Collectors;

/** Builds a CSV that no locale changes and no spreadsheet executes. */
public final class CsvWriter {
    /** A formula's first characters, their full-width forms, and the apostrophe, so that the escape can be undone. */
    private static final String ESCAPED = "=+-@\t\r\n\uFF1D\uFF0B\uFF0D\uFF20'";

    private final StringBuilder text = new StringBuilder();

    /** Takes strings, whole numbers, booleans and doubles. NaN is an empty cell. */
    public CsvWriter row(List<?> cells) {
        text.append(cells.stream().map(CsvWriter::cell).collect(Collectors.joining(",", "", "\n")));
        return this;
    }

    @Override
    public String toString() {
        return text.toString();
    }

    private static String cell(Object value) {
        if (value instanceof Double number) {
            // Never three decimals: after a spreadsheet, 1.234 could as well be a thousand.
            return Double.isFinite(number)
                    ? BigDecimal.valueOf(number)
                            .setScale(4, RoundingMode.HALF_EVEN)
                            .toPlainString()
                    : "";
        }
        String cell = value.toString();
        if (!(value instanceof String) || cell.isEmpty()) {
            return cell;
        }
        String inert = ESCAPED.indexOf(cell.charAt(0)) >= 0 ? "'" + cell : cell;
        // A spreadsheet may split on any of its separators, and what follows one could be a formula.
        return inert.chars().anyMatch(c -> ",;|\t\r\n\"'=".indexOf(c) >= 0)
                ? '"' + inert.replace("\"", "\"\"") + '"'
                : inert;
    }

    static String unescape(String cell) {
        return cell.length() > 1 && cell.charAt(0) == '\'' && ESCAPED.indexOf(cell.charAt(1)) >= 0
                ? cell.substring(1)
                : cell;
    }
}

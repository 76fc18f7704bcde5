package clockbench.csv;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** Builds a CSV that no locale changes and no spreadsheet executes. */
public final class CsvWriter {
    /** A formula's first characters, their full-width forms, and the apostrophe, so that the escape can be undone. */
    private static final String ESCAPED = "=+-@\t\r\n\uFF1D\uFF0B\uFF0D\uFF20'";

    /** A spreadsheet may split on any of its separators, and what follows one could be a formula. */
    private static final String NEED_QUOTES = ",;|\t\r\n\"'=";

    private final StringBuilder text = new StringBuilder();

    /** Takes strings, whole numbers, booleans and doubles. NaN is an empty cell. */
    public CsvWriter row(List<?> cells) {
        for (int i = 0; i < cells.size(); i++) {
            text.append(i == 0 ? "" : ",").append(quoted(cell(cells.get(i))));
        }
        text.append('\n');
        return this;
    }

    /** Returns a cell as it stands between separators. */
    public static String quoted(String cell) {
        for (int i = 0; i < cell.length(); i++) {
            if (!Character.isLetterOrDigit(cell.charAt(i)) && NEED_QUOTES.indexOf(cell.charAt(i)) >= 0) {
                return '"' + cell.replace("\"", "\"\"") + '"';
            }
        }
        return cell;
    }

    @Override
    public String toString() {
        return text.toString();
    }

    /** Returns a value as its cell holds it. */
    public static String cell(Object value) {
        if (value instanceof Double number) {
            // Never three decimals: after a spreadsheet, 1.234 could as well be a thousand.
            return Double.isFinite(number) ? withFourDecimals(number).toPlainString() : "";
        }
        return value instanceof String text && isFormula(text, 0) ? "'" + text : value.toString();
    }

    /** Most figures have four decimals already, and scaling those is several times faster than printing a double. */
    private static BigDecimal withFourDecimals(double number) {
        long scaled = Math.round(number * 10_000);
        return Math.abs(number) < 1e11 && scaled / 10_000.0 == number
                ? BigDecimal.valueOf(scaled, 4)
                : BigDecimal.valueOf(number).setScale(4, RoundingMode.HALF_EVEN);
    }

    public static String unescape(String cell) {
        return cell.startsWith("'") && isFormula(cell, 1) ? cell.substring(1) : cell;
    }

    /** Looks past spaces and unseen characters, which a wiki or a spreadsheet may drop. */
    private static boolean isFormula(String cell, int from) {
        for (int i = from; i < cell.length(); i++) {
            char c = cell.charAt(i);
            if (ESCAPED.indexOf(c) >= 0) {
                return true;
            }
            if (!(Character.isSpaceChar(c)
                    || Character.isISOControl(c)
                    || Character.getType(c) == Character.FORMAT
                    || !Character.isDefined(c))) {
                return false;
            }
        }
        return false;
    }
}

package clockbench.csv;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads one file's numbers in any locale's spelling. What 1,234 means is settled by its other numbers, or refused. */
public final class Decimals {
    private static final Pattern EITHER_WAY = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern DOT_DECIMAL =
            Pattern.compile("[-+]?((\\d+|\\d{1,3}(,\\d{2,3})*,\\d{3})(\\.\\d*)?|\\.\\d+)([eE][-+]?\\d+)?");
    private static final Set<String> ABSENT = Set.of("", "nan", "n/a", "na", "#n/a", "null", "-");
    private static final int PLAIN_DIGITS = 20;

    private boolean dotSeen;
    private boolean commaSeen;

    void learnFrom(String cell) {
        if (cell.indexOf(',') < 0 && dotSeen) {
            return;
        }
        String number = ascii(cell);
        if (!EITHER_WAY.matcher(number).matches()) {
            dotSeen |= number.contains(".") && DOT_DECIMAL.matcher(number).matches();
            commaSeen |= number.contains(",")
                    && DOT_DECIMAL.matcher(swapMarks(number)).matches();
        }
    }

    public boolean areCommas() {
        return commaSeen;
    }

    /** Gives NaN for an absent number. The exception's message continues a sentence about the cell. */
    double parse(String cell) {
        return cell.isEmpty() ? Double.NaN : isPlain(cell) ? Double.parseDouble(cell) : parseAnySpelling(cell);
    }

    /** Tells a number as we write it, a whole one or with four decimals, which no locale reads otherwise. */
    private static boolean isPlain(String cell) {
        for (int i = cell.length() > 1 && cell.charAt(0) == '-' ? 1 : 0; i < cell.length(); i++) {
            char c = cell.charAt(i);
            if ((c < '0' || c > '9') && (c != '.' || i != cell.length() - ".0000".length())) {
                return false;
            }
        }
        return cell.length() <= PLAIN_DIGITS;
    }

    private double parseAnySpelling(String cell) {
        if (ABSENT.contains(ascii(cell).toLowerCase(Locale.ROOT))) {
            return Double.NaN;
        }
        return Double.parseDouble(dotted(cell));
    }

    /** Returns a number as Java spells it. */
    String dotted(String cell) {
        String number = ascii(cell);
        boolean commaDecimal = !DOT_DECIMAL.matcher(number).matches();
        if (EITHER_WAY.matcher(number).matches()) {
            // Our files and JMH's have dot decimals and no grouping, so a file without one comma is taken as written.
            if (dotSeen == commaSeen && (commaSeen || number.contains(","))) {
                throw new NumberFormatException("which could have decimals or thousands; save the file without"
                        + " thousands separators and with four decimals");
            }
            commaDecimal = commaSeen;
        }
        String dotted = commaDecimal ? swapMarks(number) : number;
        String bare = dotted.replace(",", "");
        if (!DOT_DECIMAL.matcher(dotted).matches() || Double.isInfinite(Double.parseDouble(bare))) {
            throw new NumberFormatException("which is not a number; correct the cell");
        }
        return bare;
    }

    private static String swapMarks(String number) {
        return number.replace('.', '\0').replace(',', '.').replace('\0', ',');
    }

    /** Translates other scripts' digits, decimal mark and minus, and drops the spaces and apostrophes that group digits. */
    public static String ascii(String cell) {
        StringBuilder number = new StringBuilder();
        cell.codePoints()
                .filter(c -> !Character.isSpaceChar(c) && c != '\'' && c != '\u2019')
                .map(c -> Character.isDigit(c) ? '0' + Character.digit(c, 10) : c)
                .map(c -> c == '\u066B' ? '.' : c == '\u2212' ? '-' : c)
                .forEach(number::appendCodePoint);
        return number.toString();
    }
}

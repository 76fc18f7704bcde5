package clockbench.csv;

import clockbench.bench.Catalogue;
import clockbench.error.BadInputException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** One row of a {@link Sheet}. Every complaint names the file, the line and the column. */
public record SheetRow(
        String place, Sheet.Header header, Map<String, Integer> columns, List<String> cells, Decimals decimals) {
    private static final Pattern BEFORE_TIME = Pattern.compile("(?<=\\d) (?=\\d\\d:)");
    private static final Pattern WITHIN_OFFSET = Pattern.compile("(?<=:\\d\\d[-+]\\d\\d)(?=\\d\\d$)");

    public boolean hasColumn(String column) {
        return columns.containsKey(column);
    }

    /** A missing column reads as empty. */
    public String text(String column) {
        Integer index = columns.get(column);
        return index != null && index < cells.size() ? cells.get(index) : "";
    }

    public String required(String column) {
        String text = text(column);
        if (text.isEmpty()) {
            throw error(
                    hasColumn(column)
                            ? column + " is empty; fill it in, or if the file is truncated, copy it again"
                            : "there is no " + column + " column; restore it from the original file");
        }
        return text;
    }

    /** The kernel's names are in lower case, whatever a spreadsheet's autocorrection made of them. */
    public String clocksource(String column) {
        return required(column).toLowerCase(Locale.ROOT);
    }

    /** Likewise gives one of our benchmarks its own spelling. */
    public String benchmark() {
        String typed = required("benchmark");
        return Catalogue.find(typed).map(Catalogue::method).orElse(typed);
    }

    /** Lets these columns' cells show which decimal mark the file uses. Call it on all rows before reading any. */
    public void offerDecimals(Collection<String> numeric) {
        numeric.forEach(column -> decimals.learnFrom(text(column)));
    }

    /** An empty cell is NaN. */
    public double number(String column) {
        try {
            return decimals.parse(text(column));
        } catch (NumberFormatException e) {
            throw error(column + " is '" + text(column) + "', " + e.getMessage());
        }
    }

    public int count(String column, int whenEmpty) {
        double number = number(column);
        if (Double.isNaN(number)) {
            return whenEmpty;
        }
        if (number < 0 || number != (int) number) {
            throw error(column + " is '" + text(column) + "', and must be a whole number");
        }
        return (int) number;
    }

    /** Gives a time with any offset in UTC, as we write it, so that runs sort by their text. Other text is kept. */
    public String time(String column) {
        String text = text(column);
        try {
            String iso = BEFORE_TIME.matcher(text).replaceFirst("T");
            iso = WITHIN_OFFSET.matcher(iso).replaceFirst(":");
            return OffsetDateTime.parse(iso).toInstant().toString();
        } catch (DateTimeParseException e) {
            return text;
        }
    }

    /** Knows the words that spreadsheets write in the most common languages. */
    public boolean flag(String column, boolean whenEmpty) {
        return switch (text(column).toLowerCase(Locale.ROOT)) {
            case "" -> whenEmpty;
            case "true", "yes", "y", "1", "wahr", "vrai", "verdadero", "vero", "verdadeiro", "waar" -> true;
            case "false", "no", "n", "0", "falsch", "faux", "falso", "onwaar" -> false;
            default -> throw error(column + " is '" + text(column) + "', and must be true or false");
        };
    }

    public BadInputException error(String problem) {
        return new BadInputException(place + ": " + problem);
    }
}

package clockbench.csv;

import clockbench.bench.Catalogue;
import clockbench.error.BadInputException;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One line of a {@link Table}. Every complaint names the file, the line and the column. */
public final class SheetRow {
    private static final Pattern BEFORE_TIME = Pattern.compile("(?<=\\d) (?=\\d\\d:)");
    private static final Pattern WITHIN_OFFSET = Pattern.compile("(?<=:\\d\\d[-+]\\d\\d)(?=\\d\\d$)");
    private static final Pattern PADDING = Pattern.compile("^\\h+|(?<=\\H)\\h+$");

    /** What people type, and what spreadsheets write in the most common languages. */
    private static final Set<String> TRUE = Set.of(
            "true yes y 1 wahr vrai verdadero vero verdadeiro waar sant sann sand tosi prawda pravda igaz doğru истина"
                    .split(" "));

    private static final Set<String> FALSE = Set.of(
            "false no n 0 falsch faux falso onwaar falskt usann falsk epätosi fałsz nepravda hamis yanliş yanlış ложь"
                    .split(" "));

    private final Table table;
    private final int line;
    private final List<String> cells;
    private final @Nullable CharSequence clocksource;

    /** A row that was not read has no source. */
    SheetRow(Table table, int line, List<String> cells, @Nullable CharSequence clocksource) {
        this.table = table;
        this.line = line;
        this.cells = cells;
        this.clocksource = clocksource;
    }

    public Table table() {
        return table;
    }

    public String place() {
        return table.place(line);
    }

    public List<String> cells() {
        return cells;
    }

    boolean isNew() {
        return clocksource == null;
    }

    /** Returns the line as the file has it, without its end. */
    public String clocksource() {
        if (clocksource != null) {
            return clocksource.toString();
        }
        StringJoiner text = new StringJoiner(String.valueOf(table.header().separator()));
        cells.forEach(cell -> text.add(CsvWriter.quoted(cell)));
        return text.toString();
    }

    /** Returns a line that is no result with other text, for {@link Table#replace}. It still has its earlier cells. */
    public SheetRow withClocksource(String text) {
        return new SheetRow(table, line, cells, text);
    }

    /** Returns the cells that are not blank, as the file has them, by their columns' keys. */
    public Map<String, String> filled() {
        Map<String, String> filled = new LinkedHashMap<>();
        for (int i = 0; i < Math.min(cells.size(), table.keys().size()); i++) {
            if (!cells.get(i).isBlank()) {
                filled.put(table.keys().get(i), cells.get(i));
            }
        }
        return filled;
    }

    /** Refuses a row that was cut short, or that has more cells than the header. */
    public void requireFit() {
        int width = table.keys().size();
        if (table.stopsShortAt(this)) {
            throw error("the row stops after " + cells.size() + " of " + width
                    + " cells; the file is truncated, so copy it again");
        }
        if (cells.stream().skip(width).anyMatch(cell -> !cell.isBlank())) {
            throw error("the row has " + cells.size() + " cells and the header " + width
                    + "; put quotes around cells that hold '" + table.header().separator()
                    + "', such as decimal commas");
        }
    }

    public boolean hasColumn(String column) {
        return table.column(column) >= 0;
    }

    /** Returns a cell as the file has it. A missing column reads as empty. */
    public String cell(String column) {
        int index = table.column(column);
        return index >= 0 && index < cells.size() ? cells.get(index) : "";
    }

    /** Returns a cell's text without its padding, or the apostrophe that kept it from being a formula. */
    public String text(String column) {
        String cell = cell(column);
        boolean padded = !cell.isEmpty() && !(isVisible(cell.charAt(0)) && isVisible(cell.charAt(cell.length() - 1)));
        return CsvWriter.unescape(padded ? PADDING.matcher(cell).replaceAll("") : cell);
    }

    private static boolean isVisible(char c) {
        return c > ' ' && c <= '~';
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
        numeric.forEach(column -> table.decimals().learnFrom(text(column)));
    }

    /** An empty cell is NaN. */
    public double number(String column) {
        try {
            return table.decimals().parse(text(column));
        } catch (NumberFormatException e) {
            throw error(column + " is '" + text(column) + "', " + e.getMessage());
        }
    }

    /** Returns the most by which a number may differ from the one that was rounded to write it. */
    public double rounding(String column) {
        return new BigDecimal(table.decimals().dotted(text(column))).ulp().doubleValue() / 2;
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

    public boolean flag(String column, boolean whenEmpty) {
        String word = text(column).toLowerCase(Locale.ROOT);
        if (word.isEmpty()) {
            return whenEmpty;
        }
        if (!TRUE.contains(word) && !FALSE.contains(word)) {
            throw error(column + " is '" + text(column) + "', and must be true or false; if a spreadsheet translated"
                    + " the word, put the English one back");
        }
        return TRUE.contains(word);
    }

    public BadInputException error(String problem) {
        return new BadInputException(place() + ": " + problem);
    }
}

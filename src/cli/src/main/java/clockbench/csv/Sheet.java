package clockbench.csv;

import clockbench.error.BadInputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Reads tables as spreadsheets, wikis and people leave them: any separator, title lines and empty rows, and several
 * tables pasted one after another, each under a header of its own.
 */
public final class Sheet {
    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');

    private static final String BENCHMARK = "benchmark";

    private static final Pattern WORD_BREAK = Pattern.compile("[\\s_-]+");
    private static final Pattern NO_DATA = Pattern.compile("[-:\\s]*|```\\w*|</?pre>");

    private static final Pattern PADDING = Pattern.compile("^\\h+|(?<=\\H)\\h+$");

    private final String origin;
    private final String text;
    private final Decimals decimals = new Decimals();

    /** The lines that could be headers. A large file is searched for them only once. */
    private final List<Line> mentions = new ArrayList<>();

    private record Line(int offset, int number, String text) {}

    /** Where a header line starts, and how its table is laid out. */
    public record Header(int offset, int line, char separator, List<String> names) {}

    public Sheet(String origin, String text) {
        this.origin = origin;
        this.text = text;
        int offset = 0;
        int number = 1;
        for (String line : (Iterable<String>) text.lines()::iterator) {
            if (line.toLowerCase(Locale.ROOT).contains(BENCHMARK)) {
                mentions.add(new Line(offset, number, line));
            }
            offset += line.length();
            offset += text.startsWith("\r\n", offset) ? 2 : 1;
            number++;
        }
    }

    /** Returns a cell's text without its padding, or the apostrophe that kept it from being a formula. */
    public static String plain(String cell) {
        boolean padded = !cell.isEmpty()
                && !(isSurelyNoSpace(cell.charAt(0)) && isSurelyNoSpace(cell.charAt(cell.length() - 1)));
        return CsvWriter.unescape(padded ? PADDING.matcher(cell).replaceAll("") : cell);
    }

    private static boolean isSurelyNoSpace(char c) {
        return c > ' ' && c <= '~';
    }

    /** Tells whether some line has both {@code benchmark} and this word, in any layout. */
    public boolean mentions(String word) {
        return mentions.stream()
                .anyMatch(line -> line.text().toLowerCase(Locale.ROOT).contains(word));
    }

    /** Folds case, and the spaces and hyphens that people put for underscores. */
    public static String key(String heading) {
        return heading.strip()
                .toLowerCase(Locale.ROOT)
                .transform(name -> WORD_BREAK.matcher(name).replaceAll("_"));
    }

    /** Finds the lines that name a {@code benchmark} column and the given one. */
    public List<Header> headers(String column) {
        List<Header> headers = new ArrayList<>();
        Pattern mentionOfColumn = Pattern.compile(column.replace("_", "[\\s_-]+"), Pattern.CASE_INSENSITIVE);
        for (Line line : mentions) {
            if (!mentionOfColumn.matcher(line.text()).find()) {
                continue;
            }
            for (char separator : SEPARATORS) {
                List<String> names = cells(line.text(), separator);
                List<String> keys = names.stream().map(Sheet::key).toList();
                if (keys.contains(BENCHMARK) && keys.contains(column)) {
                    headers.add(new Header(line.offset(), line.number(), separator, names));
                }
            }
        }
        return headers;
    }

    /** Returns the data rows under all the headers. */
    public List<SheetRow> rows(List<Header> headers) {
        List<SheetRow> rows = new ArrayList<>();
        for (int i = 0; i < headers.size(); i++) {
            boolean last = i == headers.size() - 1;
            readTable(headers.get(i), last ? text.length() : headers.get(i + 1).offset(), last, rows);
        }
        if (rows.isEmpty()) {
            throw new BadInputException(origin + " has a header and no rows; it may be truncated, so copy it again");
        }
        return rows;
    }

    private void readTable(Header header, int end, boolean last, List<SheetRow> rows) {
        Map<String, Integer> columns = columns(header);
        CsvRecords records = new CsvRecords(text, header.offset(), end, header.separator());
        records.next();
        for (long line = header.line() + 1L; records.hasNext(); line++) {
            String place = origin + ", line " + line;
            List<String> cells;
            try {
                cells = records.next();
            } catch (CsvRecords.BadQuoteException e) {
                throw new BadInputException(
                        place + ": a quoted cell is not closed properly; the file may be truncated, so copy it again");
            }
            // A cell alone is the next table's title, and dashes or a fence are a wiki's.
            if (filled(cells) > (last ? 0 : 1)) {
                requireFit(place, cells, header, last && !records.hasNext());
                cells.replaceAll(Sheet::plain);
                rows.add(new SheetRow(place, header, columns, cells, decimals));
            }
            line += records.breaksWithin();
        }
    }

    /** Counts no further than two. */
    private static long filled(List<String> cells) {
        return cells.stream()
                .filter(cell -> !NO_DATA.matcher(cell).matches())
                .limit(2)
                .count();
    }

    /** Some programs drop a row's last cells when they are empty, so only a short row that just stops was cut. */
    private void requireFit(String place, List<String> cells, Header header, boolean endOfFile) {
        int width = header.names().size();
        if (cells.size() < width && endOfFile && !text.endsWith("\n") && !text.endsWith("\r")) {
            throw new BadInputException(place + ": the row stops after " + cells.size() + " of " + width
                    + " cells; the file is truncated, so copy it again");
        }
        if (cells.size() > width && cells.stream().skip(width).anyMatch(cell -> !cell.isBlank())) {
            throw new BadInputException(place + ": the row has " + cells.size() + " cells and the header " + width
                    + "; put quotes around cells that hold '" + header.separator() + "', such as decimal commas");
        }
    }

    private Map<String, Integer> columns(Header header) {
        Map<String, Integer> columns = new HashMap<>();
        for (int i = 0; i < header.names().size(); i++) {
            String key = key(header.names().get(i));
            if (!key.isEmpty() && columns.put(key, i) != null) {
                throw new BadInputException(
                        origin + ", line " + header.line() + ": two columns are named " + key + "; delete one");
            }
        }
        return columns;
    }

    private static List<String> cells(String line, char separator) {
        try {
            return new CsvRecords(line, 0, line.length(), separator).next();
        } catch (CsvRecords.BadQuoteException e) {
            return List.of(); // Not this separator.
        }
    }
}

package clockbench.csv;

import clockbench.error.BadInputException;
import de.siegmar.fastcsv.reader.CsvParseException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Reads tables as spreadsheets, wikis and people leave them: any separator, title lines and empty rows, and several
 * tables pasted one after another, each under a header of its own.
 */
public final class Sheet {
    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');

    private static final String BENCHMARK = "benchmark";

    private static final Pattern WORD_BREAK = Pattern.compile("[\\s_-]+");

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
            if (namesBenchmarkColumn(line)) {
                mentions.add(new Line(offset, number, line));
            }
            offset += line.length();
            offset += text.startsWith("\r\n", offset) ? 2 : 1;
            number++;
        }
    }

    /** A class such as {@code CartBenchmark.add} does not count, or every row of a large file would. */
    private static boolean namesBenchmarkColumn(String line) {
        String lower = line.toLowerCase(Locale.ROOT);
        for (int at = lower.indexOf(BENCHMARK); at >= 0; at = lower.indexOf(BENCHMARK, at + 1)) {
            int end = at + BENCHMARK.length();
            if (!lower.startsWith(".", end) && !lower.startsWith("s.", end)) {
                return true;
            }
        }
        return false;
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
                    break;
                }
            }
        }
        return headers;
    }

    /** Returns what stands above a header. */
    public String above(Header header) {
        return text.substring(0, header.offset());
    }

    /** Parses the table under each header. */
    public List<Table> tables(List<Header> headers) {
        List<Table> tables = new ArrayList<>();
        for (int i = 0; i < headers.size(); i++) {
            int end = i + 1 < headers.size() ? headers.get(i + 1).offset() : text.length();
            tables.add(new Table(
                    origin, headers.get(i), text.substring(headers.get(i).offset(), end), decimals));
        }
        return tables;
    }

    /** Returns the rows under all the headers, of a file that holds nothing else. */
    public List<SheetRow> rows(List<Header> headers) {
        List<Table> tables = tables(headers);
        List<SheetRow> rows = new ArrayList<>();
        // A cell alone is the next table's title.
        tables.forEach(table -> rows.addAll(table.rows(table.equals(tables.get(tables.size() - 1)) ? 1 : 2)));
        return requireWhole(rows);
    }

    /** Refuses rows that do not fit their header, or the lack of any. */
    public List<SheetRow> requireWhole(List<SheetRow> rows) {
        if (rows.isEmpty()) {
            throw new BadInputException(origin + " has a header and no rows; it may be truncated, so copy it again");
        }
        rows.forEach(SheetRow::requireFit);
        return rows;
    }

    private static List<String> cells(String line, char separator) {
        try {
            return Table.records(new StringReader(line), separator, cell -> cell)
                    .iterator()
                    .next()
                    .getFields();
        } catch (CsvParseException e) {
            return List.of(); // Not this separator.
        }
    }
}

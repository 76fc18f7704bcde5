package clockbench.publish;

import clockbench.bench.Catalogue;
import clockbench.csv.Sheet;
import clockbench.io.TextFile;
import clockbench.result.store.ResultFiles;
import clockbench.result.store.SummaryColumn;
import clockbench.result.store.SummaryReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A summary as text, for adding runs to one that people and other releases also write to. Reading it into runs and
 * writing those out again would lose whatever a run has no place for: other columns, titles, and the way cells are spelt.
 */
public final class SummaryText {
    /** The size beyond which a summary could not be read again. */
    public static final int MAX_BYTES = TextFile.MAX_BYTES;

    private static final Set<String> OURS =
            SummaryColumn.ALL.stream().map(SummaryColumn::name).collect(Collectors.toSet());
    private static final Pattern OUR_DECIMAL = Pattern.compile("-?\\d+\\.\\d{4}");
    private static final Pattern NO_DECIMALS = Pattern.compile("[.,]0*$");

    private final String title;
    private final boolean decimalCommas;
    private final List<SummaryTable> tables = new ArrayList<>();

    /** Takes a text that {@link ResultFiles} has accepted. One that is no summary has no rows. */
    public SummaryText(String text) {
        List<Sheet.Header> headers = headers(text);
        title = headers.isEmpty() ? text : text.substring(0, headers.get(0).offset());
        for (int i = 0; i < headers.size(); i++) {
            int end = i + 1 < headers.size() ? headers.get(i + 1).offset() : text.length();
            tables.add(new SummaryTable(headers.get(i), text, end));
        }
        decimalCommas = tables.stream().anyMatch(SummaryTable::hasDecimalCommas);
    }

    private static List<Sheet.Header> headers(String text) {
        return new Sheet("the summary", text).headers(SummaryReader.DEFINING_COLUMN);
    }

    /** Looks only at the headers, for a column that this release does not write. */
    static boolean hasOtherColumns(String text) {
        return headers(text).stream()
                .flatMap(header -> header.names().stream())
                .anyMatch(name -> !isOurs(Sheet.key(name)));
    }

    /** Tells whether this release writes the column with this key. */
    public static boolean isOurs(String key) {
        return OURS.contains(key);
    }

    /** Returns what tells a row from the others of its run. */
    public static List<String> place(Map<String, String> row) {
        String benchmark = Sheet.plain(row.getOrDefault("benchmark", ""));
        return List.of(
                Sheet.plain(row.getOrDefault("clocksource", "")).toLowerCase(Locale.ROOT),
                Catalogue.find(benchmark).map(Catalogue::method).orElse(benchmark),
                NO_DECIMALS
                        .matcher(Sheet.plain(row.getOrDefault("threads", "")))
                        .replaceFirst(""));
    }

    /** Returns a run's rows as they were stored, each with the cells that are not empty, by their columns' keys. */
    public List<Map<String, String>> rowsOf(String run) {
        return tables.stream()
                .filter(table -> table.holds(run))
                .flatMap(table -> table.rowsOf(run).stream())
                .toList();
    }

    /** Returns each column's heading, by its key. */
    public Map<String, String> headings() {
        Map<String, String> headings = new HashMap<>();
        tables.forEach(table -> headings.putAll(table.headings()));
        return headings;
    }

    /** Spells one of our cells as this file would, so that a spreadsheet reads all its numbers alike. */
    public String spelt(String cell) {
        return decimalCommas && OUR_DECIMAL.matcher(cell).matches() ? cell.replace('.', ',') : cell;
    }

    /** Sets a run's rows: in the table that holds it, or else in the last. */
    public void put(String run, List<Map<String, String>> rows, Map<String, String> headings) {
        List<SummaryTable> holders =
                tables.stream().filter(table -> table.holds(run)).toList();
        UnaryOperator<String> heading = key -> headings.getOrDefault(key, key);
        holders.forEach(table -> table.put(run, List.of(), heading));
        (holders.isEmpty() ? tables.get(tables.size() - 1) : holders.get(0)).put(run, rows, heading);
    }

    public String text() {
        return tables.stream().map(SummaryTable::text).collect(Collectors.joining("", title, ""));
    }
}

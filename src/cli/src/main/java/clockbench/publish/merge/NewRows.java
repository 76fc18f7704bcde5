package clockbench.publish.merge;

import clockbench.csv.CsvWriter;
import clockbench.csv.Sheet;
import clockbench.csv.SheetRow;
import clockbench.csv.Table;
import clockbench.host.Fact;
import clockbench.jvm.Redaction;
import clockbench.result.OtherCell;
import clockbench.result.Place;
import clockbench.result.Run;
import clockbench.result.store.SummaryColumn;
import clockbench.result.store.SummaryWriter;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns the runs to publish into rows that every wiki stores unchanged, with the cells that only their own files have. */
final class NewRows {
    static final String ORIGIN = "the runs to publish";

    private static final Pattern UNSTORABLE = Pattern.compile("[\\x00-\\x08\\x0B-\\x1F\\x7F-\\x9F\\uFFFE\\uFFFF]");
    private static final Pattern FORMULA =
            Pattern.compile("(?!-[\\d.,]+$)[\\p{C}\\p{Z}]*+[-=+@\\uFF1D\\uFF0B\\uFF0D\\uFF20]");

    private final char decimalMark;

    /** Each text as it is stored. A fleet's rows repeat the same few. */
    private final Map<String, String> texts = new HashMap<>();

    /** Spells numbers as the page's CSV does, so that a spreadsheet reads them all alike. */
    NewRows(Table destination) {
        decimalMark = destination.decimals().areCommas() ? ',' : '.';
    }

    /** Returns a run's id as its rows will read. */
    static String id(Run run) {
        return CsvWriter.unescape(storable(CsvWriter.cell(run.id())));
    }

    List<SheetRow> of(Run run, Table table) {
        Map<Place, List<OtherCell>> others = run.otherCells().stream().collect(Collectors.groupingBy(OtherCell::place));
        String jvmArgs = Redaction.ofStored(run.host().get(Fact.JVM_ARGS));
        return SummaryWriter.rows(run).entrySet().stream()
                .map(row -> row(table, row.getValue(), jvmArgs, others.getOrDefault(row.getKey(), List.of())))
                .toList();
    }

    private SheetRow row(Table table, List<Object> values, String jvmArgs, List<OtherCell> others) {
        Map<String, String> cells = new LinkedHashMap<>(2 * values.size());
        for (int i = 0; i < values.size(); i++) {
            String key = SummaryColumn.ALL.get(i).name();
            String cell = CsvWriter.cell(key.equals(Fact.JVM_ARGS.key()) ? jvmArgs : values.get(i));
            if (!cell.isEmpty()) {
                cells.put(
                        key,
                        values.get(i) instanceof Double
                                ? cell.replace('.', decimalMark)
                                : texts.computeIfAbsent(cell, NewRows::storable));
            }
        }
        Map<String, String> headings = new HashMap<>();
        for (OtherCell other : others) {
            String heading = asText(other.heading());
            headings.put(Sheet.key(heading), heading);
            cells.putIfAbsent(Sheet.key(heading), asText(other.text()));
        }
        cells.values().removeIf(String::isEmpty);
        return table.newRow(Merge.fitted(cells, table), key -> headings.getOrDefault(key, key));
    }

    /** MediaWiki composes accents, and neither it nor XML keeps control characters. */
    private static String storable(String text) {
        return Normalizer.normalize(UNSTORABLE.matcher(text).replaceAll(" "), Normalizer.Form.NFC)
                .strip();
    }

    private static String asText(String cell) {
        String stored = storable(cell);
        return (FORMULA.matcher(stored).lookingAt() ? "'" : "") + stored;
    }
}

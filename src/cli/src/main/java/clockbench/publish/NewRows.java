package clockbench.publish;

import clockbench.csv.CsvWriter;
import clockbench.result.Run;
import clockbench.result.store.PodLog;
import clockbench.result.store.SummaryColumn;
import clockbench.result.store.SummaryReader;
import clockbench.result.store.SummaryWriter;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The runs to publish, as rows that every wiki stores unchanged, with the cells that only their own files have. */
final class NewRows {
    private static final Pattern UNSTORABLE = Pattern.compile("[\\x00-\\x08\\x0B-\\x1F\\uFFFE\\uFFFF]");
    private static final Pattern FORMULA =
            Pattern.compile("(?!-[\\d.,]+$)[\\p{C}\\p{Z}]*+[-=+@\\uFF1D\\uFF0B\\uFF0D\\uFF20]");

    private final List<SummaryText> originals;

    /**
     * A run as it will read from the wiki.
     *
     * @param rows each has the cells that are not empty, by their columns' keys
     */
    record Added(Run run, List<Map<String, String>> rows) {}

    NewRows(Publication publication) {
        originals = publication.originals().stream()
                .map(PodLog::tablesIn)
                .filter(SummaryText::hasOtherColumns)
                .map(SummaryText::new)
                .toList();
    }

    /** MediaWiki composes accents, and neither it nor XML keeps control characters. */
    private static String storable(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < ' ' || text.charAt(i) > '~') {
                return Normalizer.normalize(UNSTORABLE.matcher(text).replaceAll(" "), Normalizer.Form.NFC);
            }
        }
        return text;
    }

    /** Returns the headings of the other columns, by their keys. */
    Map<String, String> headings() {
        Map<String, String> headings = new HashMap<>();
        originals.forEach(original -> original.headings().forEach((key, heading) -> {
            if (!SummaryText.isOurs(key) && !heading.isBlank()) {
                headings.put(key, asText(heading));
            }
        }));
        return headings;
    }

    Added of(Run run, SummaryText destination) {
        Map<List<String>, Map<String, String>> rows = new LinkedHashMap<>();
        boolean altered = false;
        for (List<Object> values : SummaryWriter.rows(run)) {
            Map<String, String> row = new LinkedHashMap<>(2 * values.size());
            for (int i = 0; i < values.size(); i++) {
                String cell = CsvWriter.cell(values.get(i));
                String stored = storable(cell).strip();
                altered |= !stored.equals(cell);
                if (!stored.isEmpty()) {
                    row.put(SummaryColumn.ALL.get(i).name(), destination.spelt(stored));
                }
            }
            rows.put(SummaryText.place(row), row);
        }
        for (SummaryText original : originals) {
            for (Map<String, String> extra : original.rowsOf(run.id())) {
                Map<String, String> row = rows.getOrDefault(SummaryText.place(extra), new HashMap<>());
                extra.keySet().removeIf(SummaryText::isOurs);
                extra.forEach((key, cell) -> row.putIfAbsent(key, asText(cell)));
            }
        }
        return new Added(altered ? asStored(run) : run, List.copyOf(rows.values()));
    }

    private static Run asStored(Run run) {
        return SummaryReader.read("the runs to publish", storable(SummaryWriter.write(List.of(run))))
                .get(0);
    }

    private static String asText(String cell) {
        String stored = storable(cell).strip();
        return (FORMULA.matcher(stored).lookingAt() ? "'" : "") + stored;
    }
}

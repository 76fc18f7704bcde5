package clockbench.result.jmh;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import clockbench.csv.Sheet;
import clockbench.csv.SheetRow;
import clockbench.csv.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads JMH's CSV and SCSV. */
public final class JmhCsv {
    private static final String PARAMETER = "param:";

    private JmhCsv() {}

    public static List<JmhScore> read(List<SheetRow> rows) {
        rows.forEach(row -> row.offerDecimals(List.of("score", errorColumn(row))));
        // Secondary results, such as a profiler's or the percentiles, are named benchmark:label.
        Map<Table, List<JmhScore>> tables = rows.stream()
                .filter(row -> !row.required("benchmark").contains(":"))
                .collect(groupingBy(SheetRow::table, LinkedHashMap::new, mapping(JmhCsv::score, toList())));
        return tables.values().stream()
                .flatMap(scores -> JmhScore.withRepeatsPooled(scores).stream())
                .toList();
    }

    /** Its heading holds a percentage, spelt as the locale has it. */
    private static String errorColumn(SheetRow row) {
        return row.table().keys().stream()
                .filter(key -> key.startsWith("score_error"))
                .findFirst()
                .orElse("error");
    }

    private static JmhScore score(SheetRow row) {
        SortedMap<String, String> parameters = new TreeMap<>();
        for (String heading : row.table().header().names()) {
            String key = Sheet.key(heading);
            if (key.startsWith(PARAMETER) && !row.text(key).isEmpty()) {
                parameters.put(Sheet.key(heading.strip().substring(PARAMETER.length())), row.text(key));
            }
        }
        row.required("score");
        row.required("threads");
        int threads = Math.max(1, row.count("threads", 1));
        double score = row.number("score");
        double nanos = JmhUnit.parse(row.place(), row.required("unit")).nanos(row.place(), score, threads);
        double rounding = row.rounding("score");
        return new JmhScore(
                row.place(),
                row.text("benchmark"),
                RowNames.parameters(parameters),
                row.text("mode").toLowerCase(Locale.ROOT),
                threads,
                nanos,
                (Math.abs(row.number(errorColumn(row))) + rounding) / score,
                rounding / score,
                row.count("samples", 0),
                List.of());
    }
}

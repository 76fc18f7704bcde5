package clockbench.result.jmh;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import clockbench.csv.Sheet;
import clockbench.csv.SheetRow;
import clockbench.csv.Table;
import clockbench.error.BadInputException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Reads JMH's CSV and SCSV. */
public final class JmhCsv {
    private static final String PARAMETER = "param:";

    private JmhCsv() {}

    public static JmhFile read(String origin, List<SheetRow> rows) {
        rows.forEach(row -> row.offerDecimals(List.of("score", errorColumn(row))));
        Map<Table, List<JmhMetric>> tables = rows.stream()
                .collect(groupingBy(SheetRow::table, LinkedHashMap::new, mapping(JmhCsv::metric, toList())));
        return new JmhFile(
                origin,
                "",
                tables.values().stream()
                        .flatMap(metrics -> JmhScores.of(metrics).stream())
                        .toList());
    }

    /** The error's heading holds a percentage, spelt as the locale has it. */
    private static String errorColumn(SheetRow row) {
        return row.table().keys().stream()
                .filter(key -> key.startsWith("score_error"))
                .findFirst()
                .orElse("error");
    }

    /** A secondary result is named {@code benchmark:label}. */
    private static JmhMetric metric(SheetRow row) {
        String[] nameAndLabel = row.required("benchmark").split(":", 2);
        String label = nameAndLabel.length > 1 ? nameAndLabel[1] : "";
        row.required("threads");
        JmhBenchmark benchmark = new JmhBenchmark(
                nameAndLabel[0],
                true,
                parameters(row),
                row.text("mode").toLowerCase(Locale.ROOT),
                Math.max(1, row.count("threads", 1)),
                0,
                Map.of());
        try {
            row.required("score");
            double score = row.number("score");
            return new JmhMetric(
                    row.place(),
                    benchmark,
                    label,
                    score,
                    row.number(errorColumn(row)),
                    Double.isNaN(score) ? 0 : row.rounding("score"),
                    row.required("unit"),
                    row.count("samples", 0),
                    List.of());
        } catch (BadInputException e) {
            if (label.isEmpty()) {
                throw e;
            }
            return JmhMetric.withoutFigures(row.place(), benchmark, label);
        }
    }

    private static Map<String, String> parameters(SheetRow row) {
        Map<String, String> parameters = new TreeMap<>();
        for (String heading : row.table().header().names()) {
            String key = Sheet.key(heading);
            if (key.startsWith(PARAMETER) && !row.text(key).isEmpty()) {
                parameters.put(heading.strip().substring(PARAMETER.length()).strip(), row.text(key));
            }
        }
        return parameters;
    }
}

package clockbench.fleet;

import clockbench.csv.CsvWriter;
import clockbench.document.JsonOutput;
import clockbench.host.Fact;
import clockbench.judge.Comparison;
import clockbench.judge.RowComparison;
import clockbench.judge.Tolerance;
import clockbench.stats.Estimate;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Comparisons with one baseline, for scripts. */
public final class ComparisonData {
    private static final Estimate ABSENT = new Estimate(Double.NaN, Double.NaN, Double.NaN);

    private ComparisonData() {}

    /** Returns what a reader of the bare figures should know. */
    public static List<String> warnings(List<KindStanding> kinds) {
        return Stream.concat(
                        Stream.of(Tolerance.DRIFT),
                        nodes(kinds).stream().flatMap(node -> ComparisonReport.warnings(node).stream()))
                .distinct()
                .toList();
    }

    private static List<Standing> nodes(List<KindStanding> kinds) {
        return kinds.stream().flatMap(kind -> kind.nodes().stream()).toList();
    }

    public static String csv(List<KindStanding> kinds) {
        List<Map<String, Object>> records = records(kinds);
        CsvWriter csv = new CsvWriter().row(List.copyOf(records.get(0).keySet()));
        records.forEach(fields -> csv.row(List.copyOf(fields.values())));
        return csv.toString();
    }

    public static String json(List<KindStanding> kinds) {
        Comparison first = kinds.get(0).slowest().comparison();
        ObjectNode json = JsonOutput.object()
                .put("base", first.base().label())
                .put("margin", first.tolerance().margin())
                .put("floor_ns", first.tolerance().floorNanos());
        ArrayNode rows = json.putArray("rows");
        for (Map<String, Object> fields : records(kinds)) {
            ObjectNode row = rows.addObject();
            fields.forEach((key, value) ->
                    row.putPOJO(key, value instanceof Double number && !Double.isFinite(number) ? null : value));
        }
        ArrayNode candidates = json.putArray("candidates");
        for (KindStanding kind : kinds) {
            Comparison comparison = kind.slowest().comparison();
            ObjectNode candidate = candidates
                    .addObject()
                    .put("candidate", comparison.candidate().label())
                    .put("summary", VerdictWords.of(kind))
                    .put("verdict", comparison.conclusion().verdict().word())
                    .put("passes", kind.passes().json());
            ArrayNode differences = candidate.putArray("differences");
            comparison
                    .differences()
                    .forEach(d -> differences
                            .addObject()
                            .put("what", d.what())
                            .put("base", d.base())
                            .put("candidate", d.candidate()));
            warnings(List.of(kind)).forEach(candidate.putArray("warnings")::add);
        }
        return JsonOutput.text(json);
    }

    private static List<Map<String, Object>> records(List<KindStanding> kinds) {
        return nodes(kinds).stream()
                .map(Standing::comparison)
                .flatMap(comparison -> comparison.rows().stream().map(row -> fields(comparison, row)))
                .toList();
    }

    private static Map<String, Object> fields(Comparison comparison, RowComparison row) {
        Estimate ratio = row.isCommon() ? row.costs().ratio() : ABSENT;
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("base", comparison.base().label());
        fields.put("base_clocksource", comparison.base().clocksource());
        fields.put("candidate", comparison.candidate().label());
        fields.put("candidate_clocksource", comparison.candidate().clocksource());
        fields.put("benchmark", row.benchmark());
        fields.put("threads", row.threads());
        fields.put("all_cpus", row.allCpus());
        fields.put("base_ns", row.base().orElse(ABSENT).rounded().value());
        fields.put("candidate_ns", row.candidate().orElse(ABSENT).rounded().value());
        fields.put("ratio", ratio.value());
        fields.put("ratio_low", ratio.low());
        fields.put("ratio_high", ratio.high());
        fields.put("verdict", row.verdict().word());
        fields.put("note", row.note());
        fields.put("basis", row.costs().basis().word());
        fields.put("base_jdk", comparison.base().fact(Fact.JDK));
        fields.put("candidate_jdk", comparison.candidate().fact(Fact.JDK));
        fields.put("base_node", comparison.base().run().node());
        fields.put("candidate_node", comparison.candidate().run().node());
        return fields;
    }
}

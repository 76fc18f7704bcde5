package clockbench.fleet;

import clockbench.csv.CsvWriter;
import clockbench.document.JsonOutput;
import clockbench.host.Fact;
import clockbench.judge.RowCost;
import clockbench.judge.RunCosts;
import clockbench.judge.Tolerance;
import clockbench.stats.Estimate;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The result of {@code compare}, for scripts. */
public final class ComparisonData {
    private ComparisonData() {}

    /** Returns what a reader of the bare figures should know. */
    public static List<String> warnings(Standings standings) {
        return warnings(standings, standings.nodes());
    }

    private static List<String> warnings(Standings standings, List<Standing> nodes) {
        return Stream.of(
                        Stream.of(Tolerance.DRIFT),
                        nodes.stream().flatMap(node -> ComparisonReport.warnings(node).stream()),
                        ComparisonReport.leftOut(standings).stream())
                .flatMap(some -> some)
                .distinct()
                .toList();
    }

    public static String csv(Standings standings) {
        List<Map<String, Object>> records = records(standings);
        CsvWriter csv = new CsvWriter().row(List.copyOf(records.get(0).keySet()));
        records.forEach(fields -> csv.row(List.copyOf(fields.values())));
        return csv.toString();
    }

    public static String json(Standings standings) {
        Tolerance tolerance = standings.margins().toCompare();
        ObjectNode json = JsonOutput.object()
                .put("base", standings.baseline().name())
                .put("margin", tolerance.margin())
                .put("floor_ns", tolerance.floorNanos());
        ArrayNode rows = json.putArray("rows");
        for (Map<String, Object> fields : records(standings)) {
            ObjectNode row = rows.addObject();
            fields.forEach((key, value) ->
                    row.putPOJO(key, value instanceof Double number && !Double.isFinite(number) ? null : value));
        }
        ArrayNode candidates = json.putArray("candidates");
        for (KindStanding kind : standings.kinds()) {
            ObjectNode candidate = candidates
                    .addObject()
                    .put("candidate", kind.name())
                    .put("summary", VerdictWords.of(kind))
                    .put("verdict", kind.slowest().verdict().word())
                    .put("passes", kind.outcome().json());
            ArrayNode differences = candidate.putArray("differences");
            Differences.of(kind.slowest())
                    .forEach(difference -> differences
                            .addObject()
                            .put("what", difference.what())
                            .put("base", difference.base())
                            .put("candidate", difference.candidate()));
            warnings(standings, kind.nodes()).forEach(candidate.putArray("warnings")::add);
        }
        return JsonOutput.text(json);
    }

    private static List<Map<String, Object>> records(Standings standings) {
        return standings.nodes().stream()
                .flatMap(node -> node.rows().stream().map(row -> fields(node, row)))
                .toList();
    }

    private static Map<String, Object> fields(Standing standing, RowComparison row) {
        Estimate ratio = row.isCompared() ? row.costs().shown() : Estimate.NONE;
        RowCost baseRow = row.base();
        RowCost candidateRow = row.candidate();
        RunCosts base = baseRow != null
                ? baseRow.run()
                : standing.baseline().nodes().get(0).mainRun();
        RunCosts candidate =
                candidateRow != null ? candidateRow.run() : standing.node().mainRun();
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("base", standing.baseline().name());
        fields.put("base_clocksource", base.clocksourceName());
        fields.put("candidate", standing.node().kindName());
        fields.put("candidate_clocksource", candidate.clocksourceName());
        fields.put("benchmark", row.shown().row().benchmark());
        fields.put("threads", row.shown().row().threads());
        fields.put("all_cpus", row.key().threads() == RowKey.ALL_CPUS);
        fields.put(
                "base_ns",
                baseRow == null ? Double.NaN : Estimate.round(baseRow.nanos().value()));
        fields.put(
                "candidate_ns",
                candidateRow == null
                        ? Double.NaN
                        : Estimate.round(candidateRow.nanos().value()));
        fields.put("ratio", ratio.value());
        fields.put("ratio_low", ratio.low());
        fields.put("ratio_high", ratio.high());
        fields.put("verdict", row.verdict().word());
        fields.put("note", row.note());
        fields.put("basis", row.shown().basis().key());
        fields.put("base_jdk", base.fact(Fact.JDK));
        fields.put("candidate_jdk", candidate.fact(Fact.JDK));
        fields.put("base_node", base.run().node());
        fields.put("candidate_node", candidate.run().node());
        return fields;
    }
}

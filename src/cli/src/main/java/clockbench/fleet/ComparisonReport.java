package clockbench.fleet;

import clockbench.csv.CsvWriter;
import clockbench.doctor.DoctorReport;
import clockbench.document.Block;
import clockbench.document.Cell;
import clockbench.document.Column;
import clockbench.document.Document;
import clockbench.document.JsonOutput;
import clockbench.host.Clocksources;
import clockbench.host.Fact;
import clockbench.judge.ComparedMachine;
import clockbench.judge.Comparison;
import clockbench.judge.RowComparison;
import clockbench.judge.Tolerance;
import clockbench.judge.Unfairness;
import clockbench.stats.Estimate;
import clockbench.stats.Figures;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Comparisons with one base, for people and for scripts. */
public final class ComparisonReport {
    private static final Estimate ABSENT = new Estimate(Double.NaN, Double.NaN, Double.NaN);

    private static final List<Column<Comparison.Difference>> DIFFERENCES = List.of(
            Column.words("What differs", Comparison.Difference::what),
            Column.words("Base", difference -> DoctorReport.orUnknown(difference.base())),
            Column.words("Candidate", difference -> DoctorReport.orUnknown(difference.candidate())));

    private static final List<Column<RowComparison>> COLUMNS = List.of(
            Column.words("Benchmark", RowComparison::name),
            Column.wordCells("Verdict", row -> Cell.verdict(row.verdict().word().replace('_', ' '))),
            Column.figureCells(
                    "Candidate / base",
                    row -> row.isCommon() ? Cell.ratio("", row.costs().ratio()) : Cell.of("")),
            Column.figures(
                    "Base, ns",
                    row -> row.base().map(cost -> Figures.of(cost.value())).orElse("")),
            Column.figures(
                    "Candidate, ns",
                    row -> row.candidate().map(cost -> Figures.of(cost.value())).orElse("")),
            Column.words("Cost", row -> row.costs().basis().shown()));

    private static final List<Column<Standing>> NODES = List.of(
            Column.words("Node", node -> node.machine().member()),
            Column.wordCells(
                    "Verdict", node -> Cell.verdict(node.conclusion().verdict().word())),
            Column.figureCells("Candidate / base", node -> VerdictWords.ratio(node.conclusion())),
            Column.words(
                    "On",
                    node -> node.conclusion()
                            .compared()
                            .map(RowComparison::name)
                            .orElse("")));

    private ComparisonReport() {}

    /** Shows each kind's worst node in full, and its others in a line each. */
    public static Document document(List<KindStanding> kinds) {
        Comparison first = kinds.get(0).slowest().comparison();
        List<Block> blocks = new ArrayList<>(List.of(new Block.Paragraph(Tolerance.DRIFT
                + " A row is slower or faster only if it surely differs by more than "
                + first.tolerance().inWords() + ". "
                + VerdictWords.bases(kinds.stream().flatMap(kind -> kind.slowest().comparison().rows().stream())))));
        for (KindStanding kind : kinds) {
            Comparison comparison = kind.slowest().comparison();
            if (kind.nodes().size() > 1) {
                blocks.add(new Block.Heading(kind.kind().name() + ": " + VerdictWords.nodes(kind)));
                blocks.add(Column.table(NODES, kind.nodes()));
            }
            blocks.add(new Block.Heading(name(comparison.candidate())
                    + (comparison.base().equals(first.base()) ? "" : " against " + name(comparison.base()))));
            blocks.add(Column.table(DIFFERENCES, comparison.differences()));
            blocks.add(new Block.Bullets(warnings(kind.slowest())));
            blocks.add(Column.table(COLUMNS, comparison.rows()));
            blocks.add(new Block.Bullets(comparison.rows().stream()
                    .filter(row -> !row.note().isEmpty())
                    .map(row -> row.name() + ": " + row.note() + ".")
                    .toList()));
            blocks.add(new Block.Paragraph(VerdictWords.sentence(comparison)));
        }
        return new Document("Base: " + name(first.base()), blocks);
    }

    /** Returns what makes a node's comparison unfair, and which of its runs it leaves out. */
    public static List<String> warnings(Standing standing) {
        int history = standing.node().runs().size() - 1;
        return Stream.concat(
                        standing.comparison().caveats().stream().map(Unfairness::message),
                        Stream.of(standing.name() + " is judged by its run "
                                        + standing.latest().run().id() + ", and not by its "
                                        + Figures.count(history, "other run")
                                        + (standing.mayHideAProblem()
                                                ? ", though one from the same hour found a problem. If they are of several machines, give each its own node."
                                                : "."))
                                .filter(text -> history > 0))
                .toList();
    }

    private static String name(ComparedMachine side) {
        return side.name() + (side.clocksource().equals(Clocksources.UNKNOWN) ? "" : ", on " + side.clocksource());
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
                    .put(
                            "summary",
                            kind.nodes().size() == 1
                                    ? VerdictWords.sentence(comparison)
                                    : kind.kind().name() + ": " + VerdictWords.nodes(kind) + ".")
                    .put("verdict", comparison.conclusion().verdict().word());
            ArrayNode differences = candidate.putArray("differences");
            comparison
                    .differences()
                    .forEach(d -> differences
                            .addObject()
                            .put("what", d.what())
                            .put("base", d.base())
                            .put("candidate", d.candidate()));
            kind.nodes().stream()
                    .flatMap(node -> warnings(node).stream())
                    .distinct()
                    .forEach(candidate.putArray("warnings").add(Tolerance.DRIFT)::add);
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

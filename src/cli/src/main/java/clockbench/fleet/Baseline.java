package clockbench.fleet;

import clockbench.host.Fact;
import clockbench.judge.RowCost;
import clockbench.judge.RunCosts;
import clockbench.result.Row;
import clockbench.result.Run;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The machines that are being left. Their cost for a row is the median, over their nodes, of that row. */
public final class Baseline {
    private final String name;
    private final List<Node> nodes;
    private final List<String> benchmarks;
    private final Map<RowKey, List<RowCost>> rows = new LinkedHashMap<>();
    private final Map<List<String>, Map<RowKey, RowCost>> mediansByJvm = new HashMap<>();

    /** @param benchmarks the rows that a check requires; empty for the JDK's three clocks and all of a team's own */
    Baseline(String name, List<Node> nodes, List<String> benchmarks) {
        this.name = name;
        this.nodes = nodes;
        this.benchmarks = benchmarks;
        nodes.forEach(node -> node.rowsAsABaseline()
                .forEach((key, measured) ->
                        rows.computeIfAbsent(key, absent -> new ArrayList<>()).addAll(measured)));
    }

    /** Takes runs that share a label. */
    public static Baseline of(List<Run> runs, List<String> benchmarks) {
        return new Baseline(runs.get(0).label(), RowTable.of(runs).nodes(), benchmarks);
    }

    /** Returns every row, each from the baseline's JVM that is most like a candidate's among those that measured it. */
    Map<RowKey, RowCost> rowsFor(RunCosts jvm) {
        return mediansByJvm.computeIfAbsent(
                List.of(jvm.fact(Fact.JDK), jvm.run().givenOptions()), absent -> {
                    Map<RowKey, RowCost> medians = new LinkedHashMap<>();
                    rows.forEach((key, all) -> medians.put(key, median(all, jvm)));
                    return medians;
                });
    }

    /** Of two nodes in the middle it takes the faster, which forgives less. */
    private static RowCost median(List<RowCost> all, RunCosts jvm) {
        Comparator<RowCost> likeness =
                Comparator.comparing((RowCost row) -> !row.isMeasured()).thenComparing(RowCost::run, jvm.byLikeness());
        RowCost nearest = Collections.min(all, likeness);
        List<RowCost> alike =
                all.stream().filter(row -> likeness.compare(row, nearest) == 0).toList();
        // Where a node measured two builds of one Java release side by side, the candidate's own build stands for it.
        Set<String> withThisBuild = alike.stream()
                .filter(row -> row.run().hasSameBuildAs(jvm))
                .map(row -> row.run().run().measurementId())
                .collect(Collectors.toSet());
        List<RowCost> sorted = alike.stream()
                .filter(row -> row.run().hasSameBuildAs(jvm)
                        || !withThisBuild.contains(row.run().run().measurementId()))
                .sorted(Comparator.comparingDouble((RowCost row) -> row.nanos().value())
                        .thenComparing(row -> row.run().run().id()))
                .toList();
        return sorted.get((sorted.size() - 1) / 2);
    }

    /** Tells whether a check gives this row a verdict. */
    public boolean requires(RowCost row) {
        return benchmarks.isEmpty()
                ? row.isRequiredByDefault()
                : benchmarks.stream().anyMatch(typed -> names(typed, row.row()));
    }

    /** Tells whether a user's word means this row: its whole name, or its method with as much of its class as they like. */
    public static boolean names(String typed, String name) {
        return name.equalsIgnoreCase(typed)
                || Stream.of(name, name.replaceFirst("[\\[ ].*", ""), name.replaceFirst("[\\[ :].*", ""))
                        .anyMatch(spelling -> ("." + spelling).endsWith("." + typed));
    }

    public static boolean names(String typed, Row row) {
        return names(typed, row.benchmark())
                || (!typed.isEmpty() && names(typed, row.facts().fullName()));
    }

    /** Returns one measurement of each row that a check requires, and that the baseline has a cost for. */
    public List<RowCost> requiredRows() {
        return rows.values().stream()
                .map(all -> median(all, all.get(0).run()))
                .filter(row -> row.isMeasured() && requires(row))
                .toList();
    }

    /** Returns each required benchmark's lowest cost on any of its JVMs and numbers of threads, under its key for one thread. */
    Map<RowKey, Double> lowestCosts() {
        Map<RowKey, Double> lowest = new HashMap<>();
        nodes.forEach(node -> rowsFor(RunCosts.of(node.lastRun().run())).forEach((key, row) -> {
            if (row.isMeasured() && requires(row)) {
                lowest.merge(key.on(1), row.nanos().value(), Math::min);
            }
        }));
        return lowest;
    }

    public String name() {
        return name;
    }

    public List<Node> nodes() {
        return nodes;
    }
}

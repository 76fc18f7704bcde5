package clockbench.fleet;

import clockbench.doctor.Diagnosis;
import clockbench.doctor.Evidence;
import clockbench.judge.RowCost;
import clockbench.judge.RunCosts;
import clockbench.probe.Probe;
import clockbench.report.ReportedRun;
import clockbench.result.Clocksource;
import clockbench.result.Row;
import clockbench.result.Run;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One machine with one JVM: its part of the table of rows.
 *
 * <p>A later measurement replaces an earlier one of the same row, and no other. Runs that overlap in time are of two
 * machines with one name, so both count. The latest run says which clocksource the node is on.
 */
public final class Node {
    public static final String NAMESAKES =
            "Runs of one name that may have overlapped in time, or had other options, count as separate machines; delete any that is out of date.";

    private final String kindName;
    private final boolean isInAPool;
    private final List<DatedRun> runs;
    private final List<Node> jvmsOfThisMachine;
    private final RowKeys keys;

    /** Holds each run, by its id, under the clocksource that the node is on. A run that did not measure it is absent. */
    private final Map<String, RunCosts> usable = new HashMap<>();

    private final Map<RowKey, List<Measurement>> measurements = new LinkedHashMap<>();
    private @Nullable Map<RowKey, List<RowCost>> rows;
    private Map.@Nullable Entry<RunCosts, Diagnosis> diagnosed;

    private record Measurement(DatedRun run, Row row) {}

    /**
     * @param runs oldest first; never empty
     * @param jvmsOfThisMachine the nodes with this label and name, this one included
     * @param chosen a clocksource to take in place of the one that the node is on, or null
     */
    Node(
            String kindName,
            boolean isInAPool,
            List<DatedRun> runs,
            List<Node> jvmsOfThisMachine,
            RowKeys keys,
            @Nullable String chosen) {
        this.kindName = kindName;
        this.isInAPool = isInAPool;
        this.runs = runs;
        this.jvmsOfThisMachine = jvmsOfThisMachine;
        this.keys = keys;
        List<DatedRun> latest = DatedRun.notReplaced(runs, run -> run);
        String inUse = latest.get(latest.size() - 1).run().active().name();
        Set<String> latestIds = latest.stream().map(DatedRun::id).collect(Collectors.toSet());
        for (DatedRun dated : runs) {
            Run run = dated.run();
            boolean keepsItsOwn = isUnnamed() || latestIds.contains(dated.id());
            run.clocksource(chosen != null ? chosen : keepsItsOwn ? run.active().name() : inUse)
                    .ifPresent(clocksource -> {
                        usable.put(dated.id(), new RunCosts(name(), run, clocksource));
                        clocksource.rows().forEach(row -> add(dated, row));
                    });
        }
        // A row that was measured only under another clocksource stays in view, without a cost.
        Set<RowKey> underThisClocksource = Set.copyOf(measurements.keySet());
        for (DatedRun dated : runs) {
            for (Row row : usable.containsKey(dated.id())
                    ? List.<Row>of()
                    : dated.run().active().rows()) {
                if (!underThisClocksource.contains(keys.of(row, dated.run().host()))) {
                    add(dated, withoutCost(row, dated.run().active().name(), chosen != null ? chosen : inUse));
                }
            }
        }
    }

    private void add(DatedRun run, Row row) {
        measurements
                .computeIfAbsent(keys.of(row, run.run().host()), key -> new ArrayList<>(1))
                .add(new Measurement(run, row));
    }

    private static Row withoutCost(Row row, String then, String now) {
        String note = "it was measured under the clocksource " + then + ", and not under " + now;
        return new Row(
                row.benchmark(), row.threads(), null, row.forks(), null, note, null, null, null, null, row.facts());
    }

    /** Returns this node as it was measured under another clocksource. */
    Node on(String clocksource, String otherKindName) {
        return new Node(otherKindName, isInAPool, runs, jvmsOfThisMachine, keys, clocksource);
    }

    /** Returns this node on the clocksource that the doctor recommends for it, where that was measured. */
    public Optional<Node> onRecommendedClocksource() {
        return Optional.ofNullable(diagnosis().switchTo())
                .filter(name -> !name.equals(mainRun().clocksourceName()))
                .filter(name -> mainRun()
                        .run()
                        .clocksource(name)
                        .flatMap(Clocksource::fineRead)
                        .isPresent())
                .map(name -> on(name, kindName + " on " + name));
    }

    /** Returns what a check takes of each row. Where no node is named, that is every measurement: each may be another's. */
    public Map<RowKey, List<RowCost>> rows() {
        if (rows == null) {
            rows = pick(all -> isUnnamed() ? all : DatedRun.notReplaced(all, Measurement::run));
        }
        return rows;
    }

    /** Returns what a baseline takes of each row. A later failure does not replace a cost there, or the row would go unchecked. */
    Map<RowKey, List<RowCost>> rowsAsABaseline() {
        return pick(all -> {
            List<Measurement> measured =
                    all.stream().filter(one -> one.row().cost() != null).toList();
            return DatedRun.notReplaced(measured.isEmpty() ? all : measured, Measurement::run);
        });
    }

    private Map<RowKey, List<RowCost>> pick(UnaryOperator<List<Measurement>> choose) {
        Map<RowKey, List<RowCost>> picked = new LinkedHashMap<>();
        measurements.forEach((key, all) -> picked.put(
                key,
                choose.apply(all).stream()
                        .map(one -> costs(one.run()).cost(one.row()))
                        .toList()));
        return picked;
    }

    private RunCosts costs(DatedRun run) {
        RunCosts costs = usable.get(run.id());
        return costs != null ? costs : new RunCosts(name(), run.run(), run.run().active());
    }

    /** Returns the runs that pass a test, such as having probed the clock, and that no later such run replaced. */
    public List<RunCosts> latestThat(Predicate<RunCosts> test) {
        List<DatedRun> passing = runs.stream()
                .filter(run -> usable.containsKey(run.id()) && test.test(costs(run)))
                .toList();
        return DatedRun.notReplaced(passing, run -> run).stream()
                .map(this::costs)
                .toList();
    }

    /** Returns the runs whose finding a check takes from one probe. With none, it returns those that should have had it. */
    public List<RunCosts> probedFor(Probe probe) {
        Predicate<RunCosts> hasIt = run -> run.clocksource().probes().has(probe);
        List<RunCosts> probed =
                isUnnamed() ? runs.stream().map(this::costs).filter(hasIt).toList() : latestThat(hasIt);
        return probed.isEmpty() ? List.of(mainRun()) : probed;
    }

    /** Returns the runs, oldest first, that hold the latest measurement of some row. */
    public List<DatedRun> latestRunOfEachRow() {
        Set<String> ids = measurements.values().stream()
                .flatMap(all -> DatedRun.notReplaced(all, Measurement::run).stream())
                .map(one -> one.run().run().id())
                .collect(Collectors.toSet());
        return runs.stream().filter(run -> ids.contains(run.run().id())).toList();
    }

    /** Returns the run that says most about the node's clock, which the doctor's verdict is taken from. */
    public RunCosts mainRun() {
        return diagnosed().getKey();
    }

    public Diagnosis diagnosis() {
        return diagnosed().getValue();
    }

    private Map.Entry<RunCosts, Diagnosis> diagnosed() {
        if (diagnosed == null) {
            List<RunCosts> telling = Stream.of(
                            latestThat(run -> run.clocksource().active()
                                    && run.clocksource().fineRead().isPresent()),
                            latestThat(run -> run.clocksource().active()
                                    && run.clocksource().probes().has(Probe.READ_PATH)))
                    .flatMap(List::stream)
                    .collect(
                            Collectors.toMap(run -> run.run().id(), run -> run, (one, same) -> one, LinkedHashMap::new))
                    .values()
                    .stream()
                    .toList();
            List<Run> lastOfEachJvm =
                    jvmsOfThisMachine.stream().map(jvm -> jvm.lastRun().run()).toList();
            diagnosed = (telling.isEmpty() ? List.of(costs(lastRun())) : telling)
                    .stream()
                            .map(run -> Map.entry(
                                    run, Diagnosis.of(Evidence.of(run.run()).beside(lastOfEachJvm))))
                            .max(Comparator.comparingInt(entry -> ReportedRun.gravity(entry.getValue())))
                            .orElseThrow();
        }
        return diagnosed;
    }

    /** Leaves out the empty benchmark, which every run has, and which serves only its own run. */
    int replacedRows(boolean asABaseline) {
        return (asABaseline ? rowsAsABaseline() : rows())
                .entrySet().stream()
                        .filter(row -> !row.getValue().get(0).isEmptyBenchmark())
                        .mapToInt(row -> measurements
                                        .getOrDefault(row.getKey(), List.of())
                                        .size()
                                - row.getValue().size())
                        .sum();
    }

    Stream<String> otherClocksources() {
        return runs.stream()
                .flatMap(run -> run.run().clocksources().stream()
                        .filter(other -> !usable.containsKey(run.id())
                                || !other.name().equals(costs(run).clocksourceName()))
                        .map(Clocksource::name));
    }

    /** Tells whether some row counts twice, because runs of this name may have overlapped. */
    public boolean hasNamesakes() {
        return !isUnnamed()
                && rows().values().stream()
                        .anyMatch(same -> same.size() > 1 && !same.get(0).isEmptyBenchmark());
    }

    /** Returns the nodes that are this machine with each of its JVMs, this one included. */
    List<Node> jvmsOfThisMachine() {
        return jvmsOfThisMachine;
    }

    /** Tells whether any of this machine's JVMs has a row. A clock on one thread stands in for its row on all CPUs. */
    boolean hasOnAnyJvm(RowKey key) {
        return jvmsOfThisMachine.stream()
                .anyMatch(jvm -> jvm.measurements.containsKey(key)
                        || (key.isAClockOnAllCpus() && jvm.measurements.containsKey(key.on(1))));
    }

    public boolean isPreloaded() {
        return runs.get(0).run().isPreloaded();
    }

    /** Returns a sentence on what keeps the node from passing under any rule, or the empty string. */
    public String obstacle() {
        return jvmsOfThisMachine.stream().allMatch(Node::isPreloaded)
                ? "It was measured only with the preload library, which does not show the machine itself; add a run without it."
                : "";
    }

    /** Returns its history, oldest first. */
    public List<DatedRun> runs() {
        return runs;
    }

    DatedRun lastRun() {
        return runs.get(runs.size() - 1);
    }

    public boolean wentBack() {
        return probedFor(Probe.BACKWARD_STEPS).stream().anyMatch(RunCosts::wentBack);
    }

    RowKeys keys() {
        return keys;
    }

    private boolean isUnnamed() {
        return runs.get(0).run().node().isEmpty();
    }

    public String kindName() {
        return kindName;
    }

    /** Returns what tells it from the other nodes of its kind, or the empty string where there are none. */
    public String member() {
        return !isInAPool
                ? ""
                : isUnnamed() ? "an unnamed node" : lastRun().run().node();
    }

    public String name() {
        return isInAPool ? kindName + " (" + member() + ")" : kindName;
    }
}

package clockbench.fleet;

import clockbench.host.Clocksources;
import clockbench.host.Fact;
import clockbench.judge.Judge;
import clockbench.judge.Margins;
import clockbench.judge.RowCost;
import clockbench.judge.RunCosts;
import clockbench.judge.Verdict;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one of a node's current runs differs from the last one that was unlike it.
 *
 * @param cost the row that moved most; null where only the clocksource or the read path changed
 */
public record Change(
        Node node,
        DatedRun before,
        DatedRun latest,
        @Nullable RowComparison cost) {

    /** A change stays flagged for this many runs. Looking further back would find some noise in every long history. */
    private static final int RUNS_FLAGGED = 5;

    private static final List<Fact> CIRCUMSTANCES = List.of(
            Fact.KERNEL,
            Fact.JDK,
            Fact.JVM_ARGS,
            Fact.BLACKHOLE,
            Fact.BOOT_ARGS,
            Fact.INSTANCE_TYPE,
            Fact.HYPERVISOR,
            Fact.CPU,
            Fact.CPUS);

    /** Returns the change that made the node slowest, or any other. */
    public static Optional<Change> in(Node node) {
        return node.latestRunOfEachRow().stream()
                .flatMap(latest -> upTo(node, latest).stream())
                .max(Comparator.comparing((Change change) -> change.cost != null)
                        .thenComparingDouble(Change::ratio));
    }

    private static Optional<Change> upTo(Node node, DatedRun latest) {
        List<DatedRun> recent = runsBefore(node, latest, RUNS_FLAGGED);
        return IntStream.iterate(recent.size() - 1, i -> i >= 0, i -> i - 1)
                .mapToObj(i -> between(node, recent.get(i), latest))
                .filter(change -> change.cost() != null || !change.settings().isEmpty())
                .findFirst();
    }

    /** Returns at most so many of a node's runs before this one, oldest first, those of a JVM that it took over from included. */
    public static List<DatedRun> runsBefore(Node node, DatedRun latest, int count) {
        DatedRun first = node.runs().get(0);
        List<DatedRun> ofThePredecessor = node.jvmsOfThisMachine().stream()
                .filter(jvm ->
                        jvm.isPreloaded() == node.isPreloaded() && jvm.lastRun().startedBefore(first))
                .max(Comparator.comparing(Node::lastRun, DatedRun.BY_TIME))
                .map(Node::runs)
                .orElse(List.of());
        Stream<DatedRun> own = node.runs().stream()
                .filter(run -> !run.run().id().equals(latest.run().id()))
                .filter(run -> run.time() == null || latest.time() == null || run.endedBefore(latest));
        List<DatedRun> earlier = Stream.concat(ofThePredecessor.stream(), own).toList();
        return earlier.subList(Math.max(0, earlier.size() - count), earlier.size());
    }

    private static Change between(Node node, DatedRun before, DatedRun latest) {
        Map<RowKey, List<RowCost>> now = new LinkedHashMap<>();
        node.keys().of(RunCosts.of(latest.run())).forEach((key, row) -> now.put(key, List.of(row)));
        Map<RowKey, RowCost> then = node.keys().of(RunCosts.of(before.run()));
        then.values().removeIf(row -> !row.isRequiredByDefault());
        // A shared core has not been seen to double a cost, so that much counts even where the judge is undecided.
        List<RowComparison> moved = new RowJoin(then, now, RowCost::isRequiredByDefault, Margins.NONE)
                .rows((key, row) -> false).stream()
                        .filter(row -> row.verdict() == Verdict.SLOWER
                                || row.verdict() == Verdict.FASTER
                                || (row.verdict() == Verdict.INCONCLUSIVE && row.factor() > Judge.TWICE))
                        .toList();
        return new Change(node, before, latest, moved.isEmpty() ? null : RowComparison.mostTelling(moved));
    }

    /** Returns the latest cost over the earlier one, and 1 where no cost moved. */
    public double ratio() {
        return cost == null ? 1 : cost.ratio();
    }

    /** Returns the changes that matter by themselves. */
    public List<Differences.Difference> settings() {
        RunCosts from = RunCosts.of(before.run());
        RunCosts to = RunCosts.of(latest.run());
        return Stream.of(
                        Differences.of(
                                "clocksource",
                                from,
                                to,
                                run -> run.clocksourceName().equals(Clocksources.UNKNOWN) ? "" : run.clocksourceName()),
                        Differences.of("read path", from, to, RunCosts::readPath))
                .filter(Differences.Difference::isKnown)
                .toList();
    }

    /** Returns what else changed, which may be why. */
    public List<Differences.Difference> circumstances() {
        return CIRCUMSTANCES.stream()
                .map(fact -> Differences.of(fact, RunCosts.of(before.run()), RunCosts.of(latest.run())))
                .filter(Differences.Difference::isKnown)
                .toList();
    }
}

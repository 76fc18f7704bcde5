package clockbench.fleet;

import clockbench.bench.Catalogue;
import clockbench.host.Clocksources;
import clockbench.host.Fact;
import clockbench.judge.ComparedMachine;
import clockbench.judge.Comparison;
import clockbench.judge.Conclusion;
import clockbench.judge.RowComparison;
import clockbench.judge.Tolerance;
import clockbench.judge.Verdict;
import clockbench.probe.Probe;
import clockbench.result.Run;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a machine's latest run differs from the last one that was unlike it.
 *
 * @param cost the row that moved most; null where only the clocksource or the read path changed
 */
public record Change(
        DatedRun before, DatedRun latest, @Nullable RowComparison cost) {
    /** A change stays flagged for this many runs. Looking further back would find some noise in every long history. */
    private static final int RUNS_FLAGGED = 5;

    /** A shared core has not been seen to do more than this, so it counts even where there is no interval. */
    private static final double BEYOND_NOISE = 2;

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

    public static Optional<Change> in(Standing standing) {
        List<DatedRun> recent = standing.node().before(standing.latest(), RUNS_FLAGGED);
        return IntStream.iterate(recent.size() - 1, i -> i >= 0, i -> i - 1)
                .mapToObj(i -> between(recent.get(i), standing.latest()))
                .filter(change -> change.cost() != null || !change.settings().isEmpty())
                .findFirst();
    }

    /** Goes by the JDK's clocks where the runs have them, since those are what a clocksource moves. */
    private static Change between(DatedRun before, DatedRun latest) {
        List<RowComparison> common = Comparison.of(
                        ComparedMachine.of(before.run()), ComparedMachine.of(latest.run()), Tolerance.COMPARE)
                .common();
        List<RowComparison> clocks = common.stream()
                .filter(row -> Run.JDK_CLOCKS.contains(row.benchmark()))
                .toList();
        List<RowComparison> moved = (clocks.isEmpty() ? common : clocks)
                .stream()
                        .filter(row -> !row.benchmark().equals(Catalogue.BASELINE.method()) && moved(row))
                        .toList();
        return new Change(before, latest, moved.isEmpty() ? null : Conclusion.telling(moved));
    }

    private static boolean moved(RowComparison row) {
        return row.verdict() == Verdict.SLOWER
                || row.verdict() == Verdict.FASTER
                || (row.verdict() == Verdict.INCONCLUSIVE && row.factor() > BEYOND_NOISE);
    }

    /** Returns the latest cost over the earlier one, and 1 where no cost moved. */
    public double ratio() {
        return cost == null ? 1 : cost.ratio();
    }

    /** Returns the changes that matter by themselves. */
    public List<Comparison.Difference> settings() {
        return Stream.concat(
                        difference(
                                "clocksource",
                                run -> run.active().name().equals(Clocksources.UNKNOWN)
                                        ? ""
                                        : run.active().name()),
                        difference("read path", run -> run.active().probes().word(Probe.READ_PATH)))
                .toList();
    }

    /** Returns what else changed, which may be why. */
    public List<Comparison.Difference> circumstances() {
        return CIRCUMSTANCES.stream()
                .flatMap(fact -> difference(fact.title(), run -> run.host().get(fact)))
                .toList();
    }

    /** What one of the runs did not record is no difference. */
    private Stream<Comparison.Difference> difference(String what, Function<Run, String> value) {
        String from = value.apply(before.run());
        String to = value.apply(latest.run());
        return from.isEmpty() || to.isEmpty() || from.equals(to)
                ? Stream.empty()
                : Stream.of(new Comparison.Difference(what, from, to));
    }
}

package clockbench.gate;

import clockbench.judge.ComparedMachine;
import clockbench.judge.CostRatio;
import clockbench.judge.RowCost;
import clockbench.result.Run;
import clockbench.result.Warning;
import clockbench.stats.Estimate;
import clockbench.stats.Figures;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Whether a measurement is good enough to decide anything by. */
public final class Fitness {
    public static final String REMEDY = "write the baseline again while nothing else runs on its machine";

    /** Under one busy CPU of two, and over what a build tool's own threads take. */
    private static final int TOO_BUSY_PERCENT = 40;

    private Fitness() {}

    /** Returns why a run that was just measured must not become a baseline, as the end of a sentence. */
    public static Optional<String> whyNoBaseline(Run run) {
        ComparedMachine machine = ComparedMachine.of(run);
        return run.warnings().stream()
                .flatMap(warning -> warning instanceof Warning.Busy busy && busy.percent() >= TOO_BUSY_PERCENT
                        ? Stream.of("other work took " + busy.percent() + "% of the machine's CPU time")
                        : Stream.empty())
                .findFirst()
                .or(() -> machine.starvation().stream()
                        .mapToObj(times -> "other work slowed its run " + Figures.of(times) + " times")
                        .findFirst())
                .or(() -> machine.costs().entrySet().stream()
                        .filter(row -> machine.needs(row.getKey().benchmark())
                                && !row.getKey().allCpus())
                        .flatMap(row -> tooUncertain(
                                row.getKey().benchmark(), row.getValue().nanos())
                                .stream())
                        .findFirst());
    }

    /** Tells whether a gate that had measured these runs would have had no reason to go on. */
    public static boolean decides(Gate gate, List<Run> runs) {
        boolean ample = runs.stream()
                .allMatch(run ->
                        run.active().rows().stream().anyMatch(row -> row.forks().orElse(0) >= RowCost.AMPLE_FORKS));
        return gate.check(runs).stream()
                .noneMatch(check -> check.outcome() == Check.Outcome.OPEN
                        || (!ample
                                && (check.undecided()
                                        || (check.outcome() == Check.Outcome.FAIL && check.isOfACost()))));
    }

    /** Against such a row, a machine twice as slow would go undecided. */
    private static Optional<String> tooUncertain(String benchmark, Estimate cost) {
        return cost.high() > CostRatio.TOO_MUCH_DOUBT * cost.low()
                ? Optional.of(benchmark + " may cost anything from " + Figures.of(cost.low()) + " to "
                        + Figures.of(cost.high()) + " ns")
                : Optional.empty();
    }
}

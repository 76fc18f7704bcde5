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
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Whether a measurement is good enough to decide anything by. */
public final class Fitness {
    public static final String REMEDY = "write the baseline again while nothing else runs on its machine";
    /** A fork that met one state of the machine says little, so it takes this many to fail a machine or to be a baseline. */
    public static final int AMPLE_FORKS = 4;
    /** A row with a control and a mean knows what its forks met. */
    public static final int FEWEST_FORKS = 2;

    /** Against a row whose interval is this wide, a machine twice as slow would go undecided. */
    private static final double TOO_WIDE = 2;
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
                .or(() -> machine.costs().entrySet().stream()
                        .filter(row -> machine.needs(row.getKey().benchmark())
                                && !row.getKey().allCpus())
                        .flatMap(row ->
                                tooUncertain(row.getValue())
                                        .map(why -> "for " + row.getKey().benchmark() + ", " + why)
                                        .stream())
                        .findFirst());
    }

    /** Tells whether a gate that had measured these runs would have had no reason to go on. */
    public static boolean decides(Gate gate, List<Run> runs) {
        boolean ample = runs.stream()
                .allMatch(run ->
                        run.active().rows().stream().anyMatch(row -> row.forks().orElse(0) >= AMPLE_FORKS));
        return gate.check(runs).stream()
                .noneMatch(check -> check.outcome() == Check.Outcome.OPEN
                        || (!ample
                                && (check.undecided()
                                        || (check.outcome() == Check.Outcome.FAIL && check.isOfACost()))));
    }

    /** Continues a sentence about a run. */
    static Optional<String> tooThin(RowCost cost) {
        OptionalInt forks = cost.row().forks();
        int needed = cost.row().mean() != null && cost.control() != null ? FEWEST_FORKS : AMPLE_FORKS;
        if (forks.orElse(0) < needed) {
            return Optional.of("has " + (forks.isEmpty() ? "no per-fork data" : Figures.count(forks.getAsInt(), "fork"))
                    + " of it, and a check needs " + needed + "; use --rounds " + AMPLE_FORKS
                    + ", or JMH's -f 6 -rf json");
        }
        return cost.measured().hasInterval()
                ? Optional.empty()
                : Optional.of("has lost its interval; restore ci_low and ci_high from the original file");
    }

    static Optional<String> tooUncertain(RowCost base) {
        if (base.control() != null && base.control().isStarved()) {
            return Optional.of(
                    "other work slowed its run " + Figures.of(base.control().inflation()) + " times");
        }
        Estimate cost = CostRatio.alone(base).base();
        return cost.high() > TOO_WIDE * cost.low()
                ? Optional.of("its cost may be anywhere from " + Figures.of(cost.low()) + " to "
                        + Figures.of(cost.high()) + " ns")
                : Optional.empty();
    }
}

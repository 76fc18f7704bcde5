package clockbench.judge;

import clockbench.result.RowNotes;
import clockbench.stats.Estimate;
import clockbench.stats.Figures;
import java.util.Optional;
import java.util.OptionalInt;

/** Puts the judge's findings on one row into words: what it found, why it could not tell, and what would help. */
public record RowWords(Judge judge) {
    /** A smaller factor is not worth a reader's time. */
    private static final double NOTABLE = 1.25;

    private static final String BASELINE = "the baseline";
    private static final String CANDIDATE = "the candidate";

    /** Returns what a check says after the row's name, without a full stop. */
    public String finding() {
        CostRatio costs = judge.costs();
        String figures = ": " + costs.inWords();
        return switch (judge.outcome()) {
            case FAIL ->
                "is slower than the baseline by over " + judge.tolerance().inWords() + figures + aside();
            case WARN -> "is probably no slower than the baseline" + figures + "; " + doubt();
            case COULD_NOT_CHECK -> uncertainty() + "; " + doubt();
            case PASS, NOTE ->
                switch (judge.verdict()) {
                    case FASTER -> "is faster than the baseline" + figures;
                    case SAME ->
                        "is within " + judge.tolerance().eitherInWords() + " of the baseline" + figures + aside();
                    default -> "is no slower than the baseline" + figures;
                };
        };
    }

    /** Gives the range where the doubt lies in it. A best estimate of 0.86x beside "may be slower" would puzzle a reader. */
    private String uncertainty() {
        CostRatio costs = judge.costs();
        Estimate ratio = costs.shown();
        return ratio.hasInterval() && !judge.isClearlyNoSlower()
                ? "could take anything from " + Figures.of(ratio.low()) + " to " + Figures.of(ratio.high())
                        + " times the baseline's " + Figures.time(costs.baseNanos())
                : "took " + costs.inWords() + ", but was not checked";
    }

    /** Returns what {@code compare} says beside its verdict. It continues a sentence, and may be empty. */
    public String note() {
        if (judge.verdict() != Verdict.INCONCLUSIVE) {
            return aside().replaceFirst("^; ", "");
        }
        if (judge.isClearlyNoSlower()) {
            return judge.costs().ratio().value() < 1 ? "it is no slower, and may be faster" : "it is no slower";
        }
        return doubt() + aside();
    }

    /** Explains a figure that would surprise the reader. It is empty, or starts with a semicolon. */
    private String aside() {
        CostRatio costs = judge.costs();
        RowCost candidate = costs.candidate();
        double difference = costs.candidateNanos() - costs.baseNanos();
        if (judge.verdict() == Verdict.SAME) {
            double factor = Math.max(costs.ratio().value(), 1 / costs.ratio().value());
            return factor > 1 + judge.given().margin()
                    ? "; " + Figures.time(Math.abs(difference)) + (difference > 0 ? " slower" : " faster")
                            + ", and a difference under "
                            + Tolerance.plain(judge.tolerance().floorNanos())
                            + " ns does not count"
                    : "";
        }
        if (costs.base().row().facts().timedPerCall() || candidate.row().facts().timedPerCall()) {
            return "; " + RowNotes.TIMED_PER_CALL;
        }
        boolean isSlowOnlyAtTimes = judge.verdict() == Verdict.SLOWER
                && candidate.basis() == RowCost.Basis.FASTEST
                && costs.candidateNanos() > NOTABLE * candidate.row().fastestNanos();
        return isSlowOnlyAtTimes
                ? "; its fastest iteration took only "
                        + Figures.time(candidate.row().fastestNanos())
                        + ", but other work does not explain the slow ones"
                : "";
    }

    /** Says why a row is undecided, and what would decide it. */
    private String doubt() {
        RowCost base = judge.costs().base();
        RowCost candidate = judge.costs().candidate();
        return tooFewForks(BASELINE, base)
                .or(() -> tooFewForks(CANDIDATE, candidate))
                .or(() -> disturbance(CANDIDATE, candidate, base))
                .or(() -> disturbance(BASELINE, base, candidate))
                .orElseGet(() -> doubtOfUndisturbedRuns(base, candidate));
    }

    private static Optional<String> tooFewForks(String side, RowCost cost) {
        OptionalInt forks = cost.row().forks();
        if (forks.orElse(0) > cost.forks()) {
            return Optional.of(side + " has lost its interval; restore ci_low and ci_high from the original file");
        }
        return Optional.of(side + " has "
                        + (forks.isEmpty() ? "no per-fork data" : "only " + Figures.count(forks.getAsInt(), "fork"))
                        + " of it; measure it again with --rounds " + RowCost.AMPLE_FORKS + ", or JMH's -f 6 -rf json")
                .filter(words -> cost.hasTooFewForks());
    }

    private static Optional<String> disturbance(String side, RowCost cost, RowCost other) {
        String again = side.equals(BASELINE) ? "; write the baseline again" : "; measure it again";
        if (CostRatio.isUndisturbedBeside(cost, other)) {
            return Optional.empty();
        }
        if (cost.hasUnmeasuredWaits()) {
            return Optional.of(
                    cost.run().run().wasBusy()
                            ? "other work kept the machine busy during " + side + "'s run" + again
                                    + " on an idle machine"
                            : "a CPU quota paused " + side + "'s run" + again + " with a higher CPU limit");
        }
        if (!cost.row().facts().steady()) {
            return Optional.of(
                    "it had not reached a steady state in " + side + "'s run" + again + " with a longer warm-up");
        }
        if (cost.empty().equals(EmptyBenchmark.NONE)) {
            return Optional.of(
                    side + "'s run has no empty benchmark to show whether its slow moments were its own" + again);
        }
        double slowdown = Math.max(cost.inflation(), cost.empty().slowdownComparedWith(other.empty()));
        return Optional.of(
                cost.row().own() == null && cost.inflation() > EmptyBenchmark.MOST_FROM_A_SHARED_CORE
                        ? slowedBy(slowdown, side) + again + " on an idle machine"
                        : sharedCore(slowdown, side));
    }

    private String doubtOfUndisturbedRuns(RowCost base, RowCost candidate) {
        if (base.basis() != candidate.basis()) {
            return (base.basis() == RowCost.Basis.MEDIAN ? BASELINE : CANDIDATE)
                    + "'s run did not record its mean, so pauses cannot be compared; measure it again";
        }
        boolean baseIsWider = width(base.range()) > width(candidate.range());
        RowCost wider = baseIsWider ? base : candidate;
        String side = baseIsWider ? BASELINE : CANDIDATE;
        boolean onlyTheFastestIsSlower = base.row().fastest() != null
                && judge.tolerance()
                        .isExceeded(base.row().fastestNanos(), candidate.row().fastestNanos())
                && !judge.tolerance()
                        .isExceeded(base.range().value(), candidate.range().value());
        if (onlyTheFastestIsSlower && judge.seemsSlower()) {
            return "its mean is close, but its fastest iteration took "
                    + Figures.time(candidate.row().fastestNanos())
                    + " against " + Figures.time(base.row().fastestNanos())
                    + (wider.inflation() > NOTABLE
                            ? "; " + sharedCore(wider.inflation(), side)
                            : "; measure both again");
        }
        return largestDoubt(wider, side);
    }

    /** Names what widened a row's range most, since the remedy for a smaller cause would not decide it. */
    private String largestDoubt(RowCost cost, String side) {
        double worthNaming = 1 + judge.given().margin() / 2;
        double fromTheCore = cost.inflation() > NOTABLE ? cost.inflation() : 1;
        double nanos = cost.range().value();
        double fromStandingStill = nanos / Math.max(0, nanos - cost.doubtfulNanos());
        // Other work makes forks disagree too, and then neither more forks nor a longer warm-up would help.
        if (width(cost.acrossForks()) > Math.max(NOTABLE, fromTheCore * fromStandingStill)) {
            return side + "'s forks disagree, from "
                    + Figures.time(cost.acrossForks().low()) + " to "
                    + Figures.time(cost.acrossForks().high())
                    + "; measure it again with more --rounds or a longer warm-up";
        }
        if (fromStandingStill > Math.max(worthNaming, fromTheCore)) {
            return "in " + side + "'s run it stood still while the garbage collector, or another of its threads, waited"
                    + " for a CPU; judge a commit with gate --against, or measure it again on a less busy machine";
        }
        return fromTheCore > 1 && width(cost.range()) > worthNaming
                ? sharedCore(fromTheCore, side)
                : "it is too near the margin to call; more --rounds may settle it";
    }

    private static String slowedBy(double times, String side) {
        return "even an empty benchmark took " + Figures.of(times) + " times as long as it should in " + side
                + "'s run";
    }

    /** The wait for a CPU does not show a core that is shared, and stopping the machine's own work does not free it. */
    private static String sharedCore(double times, String side) {
        return slowedBy(times, side) + ", so its processor core was shared, most likely with another virtual machine;"
                + " judge a commit with gate --against, or a machine on a dedicated core";
    }

    private static double width(Estimate estimate) {
        return estimate.high() / estimate.low();
    }
}

package clockbench.judge;

import clockbench.result.RowNotes;
import clockbench.stats.Estimate;
import clockbench.stats.Figures;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says what a row's verdict is, why, where the figures alone do not, and what would settle one that got none. */
record RowWords(RowComparison row) {
    /** A smaller gap is not worth a reader's time. */
    private static final double NOTABLE = 1.25;

    private static final String BASELINE = "the baseline";
    private static final String CANDIDATE = "the candidate";

    /** Returns a check's sentence on the row, without a full stop. */
    String sentence(Passes passes) {
        if (row.verdict() == Verdict.CANDIDATE_ONLY) {
            return row.name() + " was not checked: the baseline does not have it";
        }
        if (row.verdict() == Verdict.BASE_ONLY) {
            return row.name() + " was not checked: "
                    + (row.whySkipped().isEmpty() ? "the baseline has it, and this run does not" : note())
                    + (passes == Passes.YES
                            ? "; its row on one thread was checked"
                            : "; measure it, or name the rows to check with --benchmarks");
        }
        String figures = Figures.of(row.costs().candidate().value()) + " ns against "
                + Figures.of(row.costs().base().value()) + ", "
                + (row.verdict() == Verdict.INCONCLUSIVE
                        ? Figures.ratio(row.costs().ratio())
                        : Figures.of(row.ratio()) + "x");
        Optional<String> thin = tooThin(BASELINE, row.baseCost()).or(() -> tooThin(CANDIDATE, row.candidateCost()));
        if (thin.isPresent()) {
            return row.name() + " was not checked: " + thin.get() + ". As far as they go, the figures are " + figures;
        }
        String note = row.mayBeSlower() ? note() : underTheFloor();
        return row.name() + finding(passes) + ": " + figures + (note.isEmpty() ? "" : "; " + note);
    }

    private String finding(Passes passes) {
        if (passes == Passes.NO) {
            return " is slower than the baseline by over " + row.tolerance().inWords();
        }
        if (row.mayBeSlower()) {
            return passes == Passes.YES
                    ? " is probably no slower than the baseline"
                    : " may be slower than the baseline";
        }
        return switch (row.verdict()) {
            case FASTER -> " is faster than the baseline";
            case SAME -> " is within " + row.tolerance().eitherInWords() + " of the baseline";
            default -> " is no slower than the baseline";
        };
    }

    private static Optional<String> tooThin(String side, RowCost cost) {
        if (!cost.isThin()) {
            return Optional.empty();
        }
        OptionalInt forks = cost.row().forks();
        int needed = cost.forksNeeded();
        return Optional.of(
                forks.orElse(0) >= needed
                        ? side + " has lost its interval; restore ci_low and ci_high from the original file"
                        : side + " has "
                                + (forks.isEmpty() ? "no per-fork data" : Figures.count(forks.getAsInt(), "fork"))
                                + " of it, and a check needs " + needed + "; use --rounds " + RowCost.AMPLE_FORKS
                                + ", or JMH's -f 6 -rf json");
    }

    String note() {
        if (!row.isCommon()) {
            return row.whySkipped().isEmpty() ? "" : "the candidate skipped it: " + row.whySkipped();
        }
        return Stream.of(
                        row.verdict() == Verdict.INCONCLUSIVE ? whyUndecided() : underTheFloor(), gap(), timedPerCall())
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining("; "));
    }

    private String timedPerCall() {
        return row.verdict() != Verdict.SAME
                        && Stream.of(row.baseCost(), row.candidateCost())
                                .anyMatch(cost -> cost.row().note().contains(RowNotes.TIMED_PER_CALL))
                ? RowNotes.TIMED_PER_CALL
                : "";
    }

    private String underTheFloor() {
        double difference = row.costs().candidate().value() - row.costs().base().value();
        return row.verdict() == Verdict.SAME
                        && row.factor() > 1 + row.tolerance().margin()
                ? Figures.of(Math.abs(difference)) + " ns " + (difference > 0 ? "slower" : "faster")
                        + ", and a difference under "
                        + Tolerance.plain(row.tolerance().floorNanos())
                        + " ns does not count"
                : "";
    }

    private String whyUndecided() {
        CostRatio costs = row.costs();
        RowCost base = row.baseCost();
        RowCost candidate = row.candidateCost();
        if (!costs.ratio().hasInterval()) {
            return (row.factor() <= 1 + row.tolerance().margin()
                            ? "it looks much the same"
                            : row.ratio() > 1 ? "it looks slower" : "it looks faster")
                    + ", but " + (costs.base().hasInterval() ? CANDIDATE : BASELINE)
                    + " has a single figure, with nothing to say how far it varies; measure it again with --rounds 4, or JMH's -f 6 -rf json";
        }
        if (!row.mayBeSlower()) {
            return row.ratio() < 1 ? "it is no slower, and may be faster" : "it is no slower";
        }
        if (!candidate.isFairBeside(base)) {
            return whyUnfair(CANDIDATE, candidate, base) + "; measure it again" + when(candidate);
        }
        if (!base.isFairBeside(candidate)) {
            return whyUnfair(BASELINE, base, candidate) + "; write the baseline again" + when(base);
        }
        if (base.basis() != candidate.basis()) {
            return (base.basis() == CostRatio.Basis.TYPICAL ? BASELINE : CANDIDATE)
                    + "'s run did not record its mean, so pauses cannot be compared; measure it again";
        }
        if (row.passes() == Passes.UNKNOWN
                && candidate.basis() == CostRatio.Basis.MEAN
                && base.row().quiet() != null
                && row.judge().breaks(base.row().fastestNanos(), candidate.row().fastestNanos())
                && row.ratio() <= 1 + row.tolerance().margin()) {
            return "its mean is close, but even its fastest iteration took "
                    + Figures.of(candidate.row().fastestNanos()) + " ns against "
                    + Figures.of(base.row().fastestNanos()) + "; measure both again on idle machines";
        }
        boolean baseIsWider = width(costs.base()) > width(costs.candidate());
        RowCost wider = baseIsWider ? base : candidate;
        String side = baseIsWider ? BASELINE : CANDIDATE;
        if (width(wider.measured()) > Math.max(NOTABLE, wider.inflation())) {
            return side + "'s forks disagree, from "
                    + Figures.of(wider.measured().low()) + " to "
                    + Figures.of(wider.measured().high())
                    + " ns; measure it again with more --rounds or a longer warm-up";
        }
        return wider.inflation() > NOTABLE
                        && width(wider.nanos()) > 1 + row.tolerance().margin() / 2
                ? "other work slowed " + side + "'s run; measure it again on an idle machine"
                : "it is too near the margin to call; more --rounds may settle it";
    }

    private static String whyUnfair(String side, RowCost cost, RowCost other) {
        double neverAlone = cost.control().neverAloneBeside(other.control());
        return switch (cost.disturbance()) {
            case QUOTA -> "a CPU quota paused " + side + "'s run";
            case UNSTEADY -> "it had not reached a steady state in " + side + "'s run";
            case BUSY -> "other work kept the machine busy during " + side + "'s run";
            case NO_CONTROL -> side + "'s run has no empty benchmark to show whether its slow moments were its own";
            case NONE ->
                "even an empty benchmark took " + Figures.of(Math.max(neverAlone, cost.inflation()))
                        + " times as long as it should in " + side + "'s run";
        };
    }

    private static String when(RowCost cost) {
        return switch (cost.disturbance()) {
            case QUOTA -> " with a higher CPU limit";
            case NO_CONTROL -> "";
            case UNSTEADY -> " with a longer warm-up";
            case BUSY, NONE -> " on an idle machine";
        };
    }

    /** A clock whose cost is far above its fastest turn is slow only at times, which has other causes. */
    private String gap() {
        RowCost candidate = row.candidateCost();
        return row.verdict() == Verdict.SLOWER
                        && candidate.basis() == CostRatio.Basis.QUIET
                        && candidate.nanos().value() > NOTABLE * candidate.row().fastestNanos()
                ? "its fastest iteration took only "
                        + Figures.of(candidate.row().fastestNanos())
                        + " ns, but other work does not explain the slow ones"
                : "";
    }

    private static double width(Estimate estimate) {
        return estimate.high() / estimate.low();
    }
}

package clockbench.judge;

/** Gives the verdicts on one row. {@code docs/method.md} works an example through these steps. */
public record Judge(CostRatio costs, Tolerance given) {
    /**
     * A range that reaches twice the baseline is never a small doubt. With few forks it takes the same factor to fail,
     * because unchanged code has differed by 1.47 times between such runs.
     */
    public static final double TWICE = 2;

    /** Returns what {@code check} says. A row that is undecided does not pass, unless its doubt is small. */
    public Outcome outcome() {
        RowCost base = costs.base();
        RowCost candidate = costs.candidate();
        if (base.hasTooFewForks() || candidate.hasTooFewForks()) {
            boolean canPass = Math.min(base.forks(), candidate.forks()) >= RowCost.FEWEST_FORKS;
            return isClearlyTwiceAsSlow()
                    ? Outcome.FAIL
                    : canPass && isClearlyNoSlower() ? Outcome.PASS : Outcome.COULD_NOT_CHECK;
        }
        if (isClearlySlower()) {
            return Outcome.FAIL;
        }
        if (isClearlyNoSlower()) {
            return Outcome.PASS;
        }
        boolean doubtIsSmall =
                costs.ratio().high() < TWICE && CostRatio.isUndisturbedBeside(base, candidate) && !seemsSlower();
        return doubtIsSmall ? Outcome.WARN : Outcome.COULD_NOT_CHECK;
    }

    /** Returns what {@code compare} says. It asks the same questions both ways round, so swapping the sides swaps it. */
    public Verdict verdict() {
        Judge swapped = new Judge(CostRatio.of(/* base= */ costs.candidate(), /* candidate= */ costs.base()), given);
        if (isClearlySlower()) {
            return Verdict.SLOWER;
        }
        if (swapped.isClearlySlower()) {
            return Verdict.FASTER;
        }
        return isClearlyNoSlower() && swapped.isClearlyNoSlower() ? Verdict.SAME : Verdict.INCONCLUSIVE;
    }

    public Tolerance tolerance() {
        return given.of(costs.base());
    }

    /** Tells whether even the lowest ratio exceeds the margin, and the costs differ by more than the floor. */
    private boolean isClearlySlower() {
        return costs.ratio().low() > 1 + given.margin()
                && tolerance().isExceeded(costs.baseNanos(), costs.candidateNanos())
                && (costs.hasInterval() || costs.ratio().low() >= TWICE);
    }

    private boolean isClearlyTwiceAsSlow() {
        return isClearlySlower() && costs.ratio().low() >= TWICE;
    }

    /** Tells whether even the highest ratio keeps the margin, or even the largest difference keeps the floor. */
    public boolean isClearlyNoSlower() {
        double largestDifference =
                CostRatio.rangeBeside(costs.candidate(), costs.base()).high()
                        - CostRatio.rangeBeside(costs.base(), costs.candidate()).low();
        return costs.hasInterval()
                && (costs.ratio().high() <= 1 + given.margin()
                        || largestDifference <= tolerance().floorNanos());
    }

    /** Tells whether the best estimates exceed the tolerance, once the candidate's extra inflation is taken off. */
    public boolean seemsSlower() {
        RowCost base = costs.base();
        RowCost candidate = costs.candidate();
        double extraInflation = Math.max(1, CostRatio.relativeInflation(base, candidate));
        // One long pause can inflate the empty benchmark's mean, so the row's fastest and median iterations must agree.
        double medianLessInflation = candidate.row().median().value()
                / (EmptyBenchmark.ALLOWANCE * candidate.empty().medianInflation());
        double costWithoutPauses = candidate.basis() == RowCost.Basis.FASTEST
                ? candidate.range().high()
                : Math.max(candidate.row().fastestNanos(), medianLessInflation);
        return tolerance().isExceeded(costs.baseNanos(), costs.candidateNanos() / extraInflation)
                || tolerance().isExceeded(CostRatio.bestOfBaseline(base, candidate), costWithoutPauses);
    }

    /** Tells whether the row is undecided for a reason that more forks of the candidate could remove. */
    public boolean needsMoreForks() {
        RowCost base = costs.base();
        if (base.hasTooFewForks() || costs.candidate().hasTooFewForks()) {
            return !base.hasTooFewForks();
        }
        boolean liesAtTheMargin = tolerance().isExceeded(base.range().low(), costs.candidateNanos()) && !seemsSlower();
        return !isClearlySlower()
                && !isClearlyNoSlower()
                && !liesAtTheMargin
                && CostRatio.isUndisturbedBeside(base, costs.candidate());
    }
}

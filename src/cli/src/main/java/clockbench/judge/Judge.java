package clockbench.judge;

import clockbench.judge.CostRatio.Basis;
import clockbench.stats.Estimate;

/** Turns two rows' costs into a verdict. Each cost comes from its own run, as {@link RowCost} gives it. */
record Judge(RowCost base, RowCost candidate, Tolerance tolerance) {
    CostRatio costs() {
        Estimate from = beside(base, candidate);
        Estimate to = beside(candidate, base);
        // What slowed both controls alike cancels, but only to pass, and never for the fastest turn.
        double least = Math.max(from.low(), base.measured().low() * Math.min(1, neighbours()));
        double high = Math.max(to.high() / least, candidate.row().fastestNanos() / bestOf(from));
        Estimate ratio = new Estimate(to.value() / from.value(), to.low() / from.high(), high);
        return new CostRatio(candidate.basis(), from, to, ratio);
    }

    /** Files that record different figures have only the median in common. */
    private static Estimate beside(RowCost cost, RowCost other) {
        Estimate own = cost.nanos();
        Estimate shared = cost.basis() == other.basis() ? own : cost.row().median();
        double low = Math.min(own.low(), shared.low()) / cost.control().neverAloneBeside(other.control());
        return new Estimate(own.value(), low, Math.max(own.high(), shared.high()));
    }

    /** Returns the candidate's inflation over the base's, or 0 where that tells nothing. A clock's cost allows for it already. */
    private double neighbours() {
        boolean means = base.basis() == Basis.MEAN && candidate.basis() == Basis.MEAN;
        boolean fair = base.isFairBeside(candidate) && candidate.isFairBeside(base);
        return means && fair ? candidate.inflation() / base.inflation() : 0;
    }

    /** Returns what the candidate's fastest turn is held to. One lucky fork of the base would let nothing pass again. */
    private double bestOf(Estimate from) {
        double repeated = Math.min(base.row().repeatedNanos(), base.measured().low());
        return neighbours() > 0 && repeated > from.low() ? repeated : from.low();
    }

    Verdict verdict() {
        Judge swapped = new Judge(/* base= */ candidate, /* candidate= */ base, tolerance);
        if (isClearlySlower() || swapped.isClearlySlower()) {
            return isClearlySlower() ? Verdict.SLOWER : Verdict.FASTER;
        }
        return isClearlyNoSlower() && swapped.isClearlyNoSlower() ? Verdict.SAME : Verdict.INCONCLUSIVE;
    }

    /** Says what a check makes of the row. Undecided is no pass, unless its doubt is small. */
    Passes passes() {
        if (base.isThin() || candidate.isThin()) {
            return Passes.UNKNOWN;
        }
        boolean narrow = costs().ratio().high() < CostRatio.TOO_MUCH_DOUBT;
        boolean smallDoubt = narrow && base.isFairBeside(candidate) && !seemsSlower(Math.max(1, neighbours()));
        return isClearlySlower() ? Passes.NO : isClearlyNoSlower() || smallDoubt ? Passes.YES : Passes.UNKNOWN;
    }

    private boolean isClearlySlower() {
        return costs().ratio().low() > 1 + tolerance.margin()
                && breaks(base.nanos().value(), candidate.nanos().value());
    }

    /** Tells whether the whole interval stays within the margin, or within the floor. No interval does neither. */
    boolean isClearlyNoSlower() {
        CostRatio costs = costs();
        return costs.ratio().high() <= 1 + tolerance.margin()
                || costs.candidate().high() - costs.base().low() <= tolerance.floorNanos();
    }

    /** Goes by the best estimate, less a factor that is put down to neighbours, and by the cost that they cannot explain. */
    boolean seemsSlower(double excused) {
        return breaks(base.nanos().value(), candidate.nanos().value() / excused)
                || breaks(bestOf(beside(base, candidate)), candidate.inexcusable());
    }

    boolean breaks(double from, double to) {
        return to > from * (1 + tolerance.margin()) && to - from > tolerance.floorNanos();
    }
}

package clockbench.judge;

import clockbench.judge.CostRatio.Basis;
import clockbench.stats.Estimate;

/** Turns two rows' costs into a verdict. Each cost comes from its own run, as {@link RowCost} gives it. */
record Judge(RowCost base, RowCost candidate, Tolerance tolerance) {
    static CostRatio costs(RowCost base, RowCost candidate) {
        Estimate from = beside(base, candidate);
        Estimate to = beside(candidate, base);
        double high = to.high() / from.low();
        if (high < CostRatio.TOO_MUCH_DOUBT && controlsApply(base, candidate)) {
            // What slowed both controls alike cancels, but only to pass, and never for the fastest turn.
            double alike = base.measured().low() * Math.min(1, candidate.inflation() / base.inflation());
            high = Math.max(to.high() / Math.max(from.low(), alike), candidate.fastest() / from.low());
        }
        Estimate ratio = new Estimate(to.value() / from.value(), to.low() / from.high(), high);
        return new CostRatio(candidate.basis(), from, to, ratio);
    }

    /** Files that record different figures have only the median in common. */
    private static Estimate beside(RowCost row, RowCost other) {
        Estimate own = row.nanos();
        Estimate shared = row.basis() == other.basis() ? own : row.median();
        double low = Math.min(own.low(), shared.low()) / row.control().neverAloneBeside(other.control());
        return new Estimate(own.value(), low, Math.max(own.high(), shared.high()));
    }

    /** A clock's cost has been set against its control already. */
    private static boolean controlsApply(RowCost base, RowCost candidate) {
        boolean means = base.basis() == Basis.MEAN && candidate.basis() == Basis.MEAN;
        return means && base.isFairBeside(candidate) && candidate.isFairBeside(base);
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
        double neighbours = controlsApply(base, candidate) ? Math.max(1, candidate.inflation() / base.inflation()) : 1;
        boolean narrow = costs(base, candidate).ratio().high() < CostRatio.TOO_MUCH_DOUBT;
        boolean smallDoubt = narrow && base.isFairBeside(candidate) && !seemsSlower(neighbours);
        return isClearlySlower() ? Passes.NO : isClearlyNoSlower() || smallDoubt ? Passes.YES : Passes.UNKNOWN;
    }

    private boolean isClearlySlower() {
        CostRatio costs = costs(base, candidate);
        return costs.ratio().low() > 1 + tolerance.margin()
                && breaks(costs.base().value(), costs.candidate().value());
    }

    /** Tells whether the whole interval stays within the margin, or within the floor. No interval does neither. */
    boolean isClearlyNoSlower() {
        CostRatio costs = costs(base, candidate);
        return costs.ratio().high() <= 1 + tolerance.margin()
                || costs.candidate().high() - costs.base().low() <= tolerance.floorNanos();
    }

    /** Goes by the best estimate, less a factor that is put down to neighbours, and by the cost that they cannot explain. */
    boolean seemsSlower(double neighbours) {
        CostRatio costs = costs(base, candidate);
        return breaks(costs.base().value(), costs.candidate().value() / neighbours)
                || breaks(costs.base().low(), candidate.inexcusable());
    }

    boolean breaks(double from, double to) {
        return to > from * (1 + tolerance.margin()) && to - from > tolerance.floorNanos();
    }
}

package clockbench.judge;

import clockbench.stats.Estimate;
import java.util.Optional;

/**
 * One benchmark on two machines.
 *
 * @param key says whether it ran on all CPUs
 * @param baseCost the candidate's, where the base lacks the row; and the other way round
 * @param tolerance this row's, which has no floor for a team's own code
 * @param whySkipped what the candidate said of a row that it skipped, or nothing
 */
public record RowComparison(
        RowKey key,
        RowCost baseCost,
        RowCost candidateCost,
        Tolerance tolerance,
        CostRatio costs,
        Verdict verdict,
        String whySkipped) {
    /** A fork that met one state of the machine says little, so it takes this many where nothing shows what it met. */
    public static final int AMPLE_FORKS = 4;
    /** A row with a control and a mean knows what its forks met. */
    public static final int FEWEST_FORKS = 2;

    static RowComparison of(RowKey key, RowCost base, RowCost candidate, Tolerance given) {
        Tolerance tolerance = given.of(base);
        CostRatio costs = CostRatio.of(base, candidate);
        CostRatio back = CostRatio.of(candidate, base);
        Verdict verdict =
                tolerance.isClearlyKept(costs) && tolerance.isClearlyKept(back) ? Verdict.SAME : Verdict.INCONCLUSIVE;
        verdict = tolerance.isClearlyBroken(costs)
                ? Verdict.SLOWER
                : tolerance.isClearlyBroken(back) ? Verdict.FASTER : verdict;
        return new RowComparison(key, base, candidate, tolerance, costs, verdict, "");
    }

    static RowComparison ofOneSide(RowKey key, RowCost cost, Verdict verdict, String whySkipped) {
        return new RowComparison(key, cost, cost, Tolerance.COMPARE, CostRatio.of(cost, cost), verdict, whySkipped);
    }

    /** Is false where the candidate is clearly no slower, and where only the candidate has the row. */
    public boolean mayBeSlower() {
        return isCommon() ? !tolerance.isClearlyKept(costs) : verdict == Verdict.BASE_ONLY;
    }

    /** Tells whether a check has nothing to warn of. */
    public boolean isClearlyNoSlower() {
        return isCommon() && !mayBeSlower() && passes() == Passes.YES;
    }

    /** Says what a check makes of a row that both measured. Undecided is no pass, unless its doubt is small. */
    Passes passes() {
        if (isThin(baseCost) || isThin(candidateCost)) {
            return Passes.UNKNOWN;
        }
        boolean explains = costs.basis() == CostRatio.Basis.MEAN && candidateCost.isFairBeside(baseCost);
        double neighbours = explains ? Math.max(1, candidateCost.inflation() / baseCost.inflation()) : 1;
        boolean smallDoubt = costs.ratio().high() < CostRatio.TOO_MUCH_DOUBT
                && baseCost.isFairBeside(candidateCost)
                && !seemsSlower(neighbours);
        return verdict == Verdict.SLOWER ? Passes.NO : !mayBeSlower() || smallDoubt ? Passes.YES : Passes.UNKNOWN;
    }

    /** Tells whether the best estimate, less a factor put down to neighbours, breaks the margin; or a cost that they cannot explain. */
    boolean seemsSlower(double neighbours) {
        return tolerance.isBroken(costs.base().value(), costs.candidate().value() / neighbours)
                || tolerance.isBroken(costs.base().low(), candidateCost.inexcusable());
    }

    static boolean isThin(RowCost cost) {
        return cost.row().forks().orElse(0) < forksNeeded(cost)
                || !cost.measured().hasInterval();
    }

    static int forksNeeded(RowCost cost) {
        return cost.row().mean() == null || cost.control().equals(Control.NONE) ? AMPLE_FORKS : FEWEST_FORKS;
    }

    /** Tells whether a row is undecided for a reason that more forks of the candidate could remove. */
    public boolean needsMoreForks() {
        if (!isCommon() || isThin(baseCost) || isThin(candidateCost)) {
            return isCommon() && !isThin(baseCost);
        }
        return verdict == Verdict.INCONCLUSIVE
                && mayBeSlower()
                && baseCost.isFairBeside(candidateCost)
                && (seemsSlower(1)
                        || !tolerance.isBroken(
                                costs.base().low(), costs.candidate().value()));
    }

    /** Continues a sentence about the row; may be empty. */
    public String note() {
        return new RowWords(this).note();
    }

    public String benchmark() {
        return key.benchmark();
    }

    /** Returns the candidate's count, or the base's where only the base has the row. */
    public int threads() {
        return candidateCost.row().threads();
    }

    public boolean allCpus() {
        return key.allCpus();
    }

    public boolean isCommon() {
        return verdict != Verdict.BASE_ONLY && verdict != Verdict.CANDIDATE_ONLY;
    }

    public Optional<Estimate> base() {
        return verdict == Verdict.CANDIDATE_ONLY ? Optional.empty() : Optional.of(baseCost.nanos());
    }

    public Optional<Estimate> candidate() {
        return verdict == Verdict.BASE_ONLY ? Optional.empty() : Optional.of(candidateCost.nanos());
    }

    /** Returns the candidate's time over the base's, or NaN where a side lacks the row. */
    public double ratio() {
        return isCommon() ? costs.ratio().value() : Double.NaN;
    }

    /** Returns how many times slower the slower side is. */
    public double factor() {
        return Math.max(ratio(), 1 / ratio());
    }

    /** Returns the row's name in a sentence. */
    public String name() {
        return benchmark() + (allCpus() ? " on all CPUs" : threads() == 1 ? "" : " on " + threads() + " threads");
    }
}

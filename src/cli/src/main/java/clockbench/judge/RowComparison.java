package clockbench.judge;

import clockbench.result.Task;
import clockbench.stats.Estimate;
import java.util.Optional;

/**
 * One benchmark on two machines.
 *
 * @param key says whether it ran on all CPUs
 * @param baseCost the candidate's, where the base lacks the row; and the other way round
 * @param tolerance this row's, which has no floor for a team's own code
 * @param passes what a check makes of this row by itself; {@link Comparison#passes(RowComparison)} has the last word
 * @param whySkipped what the candidate said of a row that it skipped, or nothing
 */
public record RowComparison(
        RowKey key,
        RowCost baseCost,
        RowCost candidateCost,
        Tolerance tolerance,
        CostRatio costs,
        Verdict verdict,
        Passes passes,
        String whySkipped) {
    static RowComparison of(RowKey key, RowCost base, RowCost candidate, Tolerance given) {
        Judge judge = new Judge(base, candidate, given.of(base));
        return new RowComparison(
                key, base, candidate, judge.tolerance(), judge.costs(), judge.verdict(), judge.passes(), "");
    }

    static RowComparison ofOneSide(RowKey key, RowCost cost, Verdict verdict, String whySkipped) {
        Passes passes = verdict == Verdict.BASE_ONLY ? Passes.UNKNOWN : Passes.YES;
        return new RowComparison(
                key, cost, cost, Tolerance.COMPARE, CostRatio.of(cost, cost), verdict, passes, whySkipped);
    }

    Judge judge() {
        return new Judge(baseCost, candidateCost, tolerance);
    }

    /** Is false where the candidate is clearly no slower, and where only the candidate has the row. */
    public boolean mayBeSlower() {
        return isCommon() ? !judge().isClearlyNoSlower() : verdict == Verdict.BASE_ONLY;
    }

    /** Tells whether a check has nothing to warn of. */
    public boolean isClearlyNoSlower() {
        return isCommon() && !mayBeSlower() && passes == Passes.YES;
    }

    /** Tells whether a row is undecided for a reason that more forks of the candidate could remove. */
    public boolean needsMoreForks() {
        if (!isCommon() || baseCost.isThin()) {
            return false;
        }
        boolean nearTheMargin =
                judge().breaks(costs.base().low(), costs.candidate().value()) && !judge().seemsSlower(1);
        boolean undecided = verdict == Verdict.INCONCLUSIVE && mayBeSlower();
        return candidateCost.isThin() || (undecided && !nearTheMargin && baseCost.isFairBeside(candidateCost));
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

    public Task task() {
        return new Task(benchmark(), threads());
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

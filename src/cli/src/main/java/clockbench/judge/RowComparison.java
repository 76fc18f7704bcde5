package clockbench.judge;

import clockbench.stats.Estimate;
import java.util.Optional;

/**
 * One benchmark on two machines.
 *
 * @param key says whether it ran on all CPUs
 * @param threads the candidate's count, or the base's where only the base has the row
 * @param costs of the one side against itself, where the other lacks the row
 * @param mayBeSlower false where the candidate is surely no slower, and where only the candidate has the row
 * @param note continues a sentence about the row; may be empty
 */
public record RowComparison(
        RowKey key, int threads, CostRatio costs, Verdict verdict, boolean mayBeSlower, String note) {
    static RowComparison of(RowKey key, RowCost base, RowCost candidate, Tolerance tolerance) {
        CostRatio costs = CostRatio.of(base, candidate);
        Verdict verdict = tolerance.judge(costs);
        return new RowComparison(
                key,
                candidate.row().threads(),
                costs,
                verdict,
                !tolerance.isSurelyKept(costs),
                new RowNote(base, candidate, costs, tolerance).about(verdict));
    }

    /** @param whyNot what the candidate said of the row that it skipped, or nothing */
    static RowComparison ofBaseOnly(RowKey key, RowCost base, String whyNot) {
        return new RowComparison(
                key,
                base.row().threads(),
                CostRatio.alone(base),
                Verdict.BASE_ONLY,
                true,
                whyNot.isEmpty() ? "" : "the candidate skipped it: " + whyNot);
    }

    static RowComparison ofCandidateOnly(RowKey key, RowCost candidate) {
        return new RowComparison(
                key, candidate.row().threads(), CostRatio.alone(candidate), Verdict.CANDIDATE_ONLY, false, "");
    }

    public String benchmark() {
        return key.benchmark();
    }

    public boolean allCpus() {
        return key.allCpus();
    }

    public boolean isCommon() {
        return verdict != Verdict.BASE_ONLY && verdict != Verdict.CANDIDATE_ONLY;
    }

    public Optional<Estimate> base() {
        return verdict == Verdict.CANDIDATE_ONLY ? Optional.empty() : Optional.of(costs.base());
    }

    public Optional<Estimate> candidate() {
        return verdict == Verdict.BASE_ONLY ? Optional.empty() : Optional.of(costs.candidate());
    }

    /** Returns the candidate's time over the base's, or NaN where a side lacks the row. */
    public double ratio() {
        return isCommon() ? costs.ratio().value() : Double.NaN;
    }

    /** Returns how many times dearer the dearer side is. */
    public double factor() {
        return Math.max(ratio(), 1 / ratio());
    }

    /** Returns the row's name in a sentence. */
    public String name() {
        return benchmark() + (allCpus() ? " on all CPUs" : threads == 1 ? "" : " on " + threads + " threads");
    }
}

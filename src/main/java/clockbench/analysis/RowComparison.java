package clockbench.analysis;

import clockbench.result.Estimate;
import clockbench.result.Task;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One benchmark on two machines.
 *
 * @param threads the candidate's count, or the base's where only the base has the row
 * @param ratio the candidate's time over the base's; null where a side lacks the row
 * @param forks the smaller side's count
 */
public record RowComparison(
        String benchmark,
        int threads,
        boolean allCpus,
        @Nullable Estimate base,
        @Nullable Estimate candidate,
        @Nullable Estimate ratio,
        Verdict verdict,
        int forks,
        String note) {
    private static final int USUAL_ROUNDS = 6;
    private static final List<Integer> SAMPLE_SIZES = List.of(3, 4, 6, 8, 10, 12, 16, 20, 30, 40, 60, 100);

    public enum Verdict {
        SLOWER,
        FASTER,
        SAME,
        INCONCLUSIVE,
        BASE_ONLY,
        CANDIDATE_ONLY;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** {@code pooled} says that a side's samples are runs rather than rounds. */
    static RowComparison of(Task task, Side.Cell base, Side.Cell candidate, Tolerance tolerance, boolean pooled) {
        Estimate ratio = candidate.cost().over(base.cost()).estimate();
        double difference =
                Math.exp(candidate.cost().mean()) - Math.exp(base.cost().mean());
        Verdict verdict = tolerance.judge(ratio, difference);
        int forks = Math.min(base.forks(), candidate.forks());
        String note = "";
        if (verdict == Verdict.INCONCLUSIVE) {
            note = forks == 0
                    ? "needs per-fork data: " + USUAL_ROUNDS + " forks and -rf json"
                    : whatWouldDecide(base.cost(), candidate.cost(), difference, tolerance, pooled ? "runs" : "rounds");
        }
        return new RowComparison(
                task.benchmark(),
                candidate.threads(),
                task.threads() == Side.ALL_CPUS,
                base.cost().estimate(),
                candidate.cost().estimate(),
                ratio,
                verdict,
                forks,
                note);
    }

    static RowComparison oneSided(Task task, Side.Cell cell, boolean onBase) {
        Estimate cost = cell.cost().estimate();
        return new RowComparison(
                task.benchmark(),
                cell.threads(),
                task.threads() == Side.ALL_CPUS,
                onBase ? cost : null,
                onBase ? null : cost,
                null,
                onBase ? Verdict.BASE_ONLY : Verdict.CANDIDATE_ONLY,
                cell.forks(),
                "");
    }

    private static String whatWouldDecide(
            LogMean base, LogMean candidate, double difference, Tolerance tolerance, String unit) {
        if (Double.isNaN(base.error() + candidate.error())) {
            return "one side has no interval; " + USUAL_ROUNDS + " rounds would do";
        }
        return SAMPLE_SIZES.stream()
                .filter(n -> n > Math.min(base.freedom(), candidate.freedom()) + 1)
                .filter(n -> tolerance.judge(
                                candidate
                                        .withSamples(n)
                                        .over(base.withSamples(n))
                                        .estimate(),
                                difference)
                        != Verdict.INCONCLUSIVE)
                .findFirst()
                .map(n -> "about " + n + " " + unit + " a side would do")
                .orElse("too near the margin for 100 " + unit + " to decide");
    }

    /** Returns the row's name in a sentence. */
    public String name() {
        return benchmark + (allCpus ? " on all CPUs" : threads == 1 ? "" : " on " + threads + " threads");
    }
}

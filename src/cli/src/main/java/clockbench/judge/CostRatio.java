package clockbench.judge;

import clockbench.result.Run;
import clockbench.stats.Estimate;
import clockbench.stats.Figures;
import java.util.Optional;

/**
 * A candidate's cost over a baseline's, from two separate runs.
 *
 * @param ratio its bounds set one cost's lower bound against the other's upper bound
 */
public record CostRatio(RowCost base, RowCost candidate, Estimate ratio) {

    public static CostRatio of(RowCost base, RowCost candidate) {
        Estimate from = rangeBeside(base, candidate);
        Estimate to = rangeBeside(candidate, base);
        double lowest = to.low() / from.high();
        // Inflation that both runs share cancels. It may help a row to pass, but never to fail.
        double shareThatCancels = Math.min(1, relativeInflation(base, candidate));
        double highestByMeans =
                to.high() / Math.max(from.low(), base.acrossForks().low() * shareThatCancels);
        // Nothing cancels for the fastest iteration, or a busy baseline would excuse slower code.
        double highestByFastest = candidate.row().fastestNanos() / bestOfBaseline(base, candidate);
        return new CostRatio(
                base,
                candidate,
                new Estimate(to.value() / from.value(), lowest, Math.max(highestByMeans, highestByFastest)));
    }

    /** Returns a row's range, widened by the doubts that only the other run can raise. */
    static Estimate rangeBeside(RowCost row, RowCost other) {
        Estimate range = row.range();
        // Runs that recorded different figures have only the median in common.
        boolean needsMedian = row.basis() != other.basis() && row.row().median().hasInterval();
        Estimate common = needsMedian ? row.row().median() : range;
        return new Estimate(
                range.value(),
                Math.min(range.low(), common.low()) / row.empty().slowdownComparedWith(other.empty()),
                Math.max(range.high(), common.high()));
    }

    /** Returns the candidate's inflation over the baseline's, or 0, which cancels nothing, unless both are undisturbed means. */
    static double relativeInflation(RowCost base, RowCost candidate) {
        boolean areMeans = base.basis() == RowCost.Basis.MEAN && candidate.basis() == RowCost.Basis.MEAN;
        return areMeans && isUndisturbedBeside(base, candidate) && isUndisturbedBeside(candidate, base)
                ? candidate.inflation() / base.inflation()
                : 0;
    }

    static boolean isUndisturbedBeside(RowCost row, RowCost other) {
        return row.isUndisturbed() && row.empty().slowdownComparedWith(other.empty()) == 1;
    }

    /**
     * Returns the cost with which the candidate's fastest iteration is compared: the baseline's lower bound, or the fastest
     * iteration that two of its forks reached. The JIT may compile one fork better than any other, and no later run
     * would match that one.
     */
    static double bestOfBaseline(RowCost base, RowCost candidate) {
        double lowerBound = rangeBeside(base, candidate).low();
        double repeated =
                Math.min(base.row().repeatedNanos(), base.acrossForks().low());
        return relativeInflation(base, candidate) > 0 && repeated > lowerBound ? repeated : lowerBound;
    }

    /** Sets a benchmark in one run beside a benchmark in another, both on one thread. */
    public static Optional<CostRatio> between(RunCosts from, String fromBenchmark, RunCosts to, String toBenchmark) {
        return from.onOneThread(fromBenchmark)
                .flatMap(base -> to.onOneThread(toBenchmark).map(candidate -> of(base, candidate)));
    }

    /** Sets a read of the time in one run beside one in another, by the first of the JDK's clocks that both measured. */
    public static Optional<CostRatio> ofARead(RunCosts from, RunCosts to) {
        return Run.JDK_CLOCKS.stream()
                .flatMap(clock -> between(from, clock, to, clock).stream())
                .findFirst();
    }

    public RowCost.Basis basis() {
        return candidate.basis();
    }

    public double baseNanos() {
        return base.range().value();
    }

    public double candidateNanos() {
        return candidate.range().value();
    }

    public boolean hasInterval() {
        return base.hasInterval() && candidate.hasInterval();
    }

    /** Returns the ratio as it is shown: without a range where a side had only one fork. */
    public Estimate shown() {
        return hasInterval() ? ratio : new Estimate(ratio.value(), Double.NaN, Double.NaN);
    }

    /** Returns such as "830 ns against 25.0 ns (33.2x)". */
    public String inWords() {
        return Figures.time(candidateNanos()) + " against " + Figures.time(baseNanos()) + " ("
                + Figures.of(ratio.value()) + "x)";
    }
}

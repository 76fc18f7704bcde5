package clockbench.result;

import clockbench.stats.Estimate;
import clockbench.stats.Quantiles;
import java.util.Collections;
import java.util.List;

/**
 * What a read costs with the core to itself. Other work can only add time, so this belongs to the instance type, and
 * carries over from run to run.
 *
 * @param error the share by which this may overstate the true cost, which it cannot understate; NaN where it is unknown
 * @param repeatedNanos the fastest iteration that two forks reached, since one may be compiled better than any other; NaN
 *     for our own benchmarks, whose forks are alike
 */
public record FastestIteration(double nanos, double error, double repeatedNanos) {
    /**
     * Takes each fork's fastest iteration. The fastest of all is the floor only if some iteration had the core to itself throughout.
     * Two things speak against that, and both go into the error: forks that disagree about their fastest, and a median
     * cost far above it. The second grows with the row's own slowness, so the error is for readers, and no verdict uses it.
     */
    static FastestIteration of(List<Double> fastestOfEachFork, double medianNanos, boolean isOurs) {
        double fastest = Collections.min(fastestOfEachFork);
        double disagreement = Quantiles.median(fastestOfEachFork) / fastest - 1;
        double excess = medianNanos / fastest - 1;
        double error = fastestOfEachFork.size() < 2 ? Double.NaN : disagreement + excess / 4;
        // Of two forks, either may be the odd one.
        double repeated = isOurs || fastestOfEachFork.size() < 3
                ? Double.NaN
                : fastestOfEachFork.stream().sorted().toList().get(1);
        return new FastestIteration(Estimate.round(fastest), Estimate.round(error), Estimate.round(repeated));
    }
}

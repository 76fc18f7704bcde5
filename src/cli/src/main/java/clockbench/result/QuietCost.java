package clockbench.result;

import clockbench.stats.Estimate;
import clockbench.stats.Quantiles;
import java.util.Collections;
import java.util.List;

/**
 * What a read costs with the core to itself. A neighbour can only add time, so this belongs to the instance type, and
 * carries over from run to run.
 *
 * @param error the share by which this may overstate the true cost, which it cannot understate; NaN where it is unknown
 * @param repeatedNanos the fastest turn that two forks reached, since one may be compiled better than any other; NaN
 *     for our own benchmarks, whose forks are alike
 */
public record QuietCost(double nanos, double error, double repeatedNanos) {
    /**
     * Takes each fork's fastest turn. The fastest of all is the floor only if some turn had the core to itself throughout.
     * Two things speak against that, and both go into the error: forks that disagree about their fastest, and a typical
     * cost far above it. The second grows with the row's own slowness, so the error is for readers, and no verdict uses it.
     */
    static QuietCost of(List<Double> fastestTurns, double typicalNanos, boolean isOurs) {
        double fastest = Collections.min(fastestTurns);
        double disagreement = Quantiles.median(fastestTurns) / fastest - 1;
        double excess = typicalNanos / fastest - 1;
        double error = fastestTurns.size() < 2 ? Double.NaN : disagreement + excess / 4;
        // Of two forks, either may be the odd one.
        double repeated = isOurs || fastestTurns.size() < 3
                ? Double.NaN
                : fastestTurns.stream().sorted().toList().get(1);
        return new QuietCost(Estimate.round(fastest), Estimate.round(error), Estimate.round(repeated));
    }
}

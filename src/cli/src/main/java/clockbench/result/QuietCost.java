package clockbench.result;

import clockbench.stats.Estimate;
import java.util.List;

/**
 * What a read costs with the core to itself. A neighbour can only add time, so this belongs to the instance type, and
 * carries over from run to run.
 *
 * @param error the share by which this may overstate the true cost, which it cannot understate; NaN with one fork
 */
public record QuietCost(double nanos, double error) {
    /** Takes each fork's fastest turn. The nearer the next fork came to the fastest, the likelier that it is the floor. */
    static QuietCost of(List<Double> fastestTurns) {
        List<Double> sorted = fastestTurns.stream().sorted().toList();
        double error = sorted.size() < 2 ? Double.NaN : sorted.get(1) / sorted.get(0) - 1;
        return new QuietCost(Estimate.round(sorted.get(0)), Estimate.round(error));
    }

    public Estimate estimate() {
        return new Estimate(nanos, nanos / (1 + error), Double.isNaN(error) ? Double.NaN : nanos);
    }
}

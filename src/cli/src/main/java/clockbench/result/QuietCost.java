package clockbench.result;

import clockbench.stats.Estimate;

/**
 * What a read costs with the core to itself. A neighbour can only add time, so this belongs to the instance type, and
 * carries over from run to run.
 *
 * @param error the share by which this may overstate the true cost, which it cannot understate; NaN with one fork
 */
public record QuietCost(double nanos, double error) {
    public Estimate estimate() {
        return new Estimate(nanos, nanos / (1 + error), Double.isNaN(error) ? Double.NaN : nanos);
    }
}

package clockbench.stats;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/**
 * The mean of some logarithms, with its standard error. Costs are compared as ratios, and noise multiplies them, so all
 * the statistics are done on logarithms.
 *
 * @param error NaN where there was one sample
 * @param freedom the degrees of freedom of the error
 */
public record LogMean(double mean, double error, double freedom) {
    private static final Map<List<Double>, Double> QUANTILES = new ConcurrentHashMap<>();

    public static LogMean of(Collection<Double> values) {
        SummaryStatistics logs = new SummaryStatistics();
        values.forEach(value -> logs.addValue(Math.log(value)));
        double n = values.size();
        return new LogMean(logs.getMean(), n < 2 ? Double.NaN : logs.getStandardDeviation() / Math.sqrt(n), n - 1);
    }

    /** Takes JMH's error, which is half of a 99.9% interval, as a share of the score. */
    public static LogMean ofJmhError(double score, double relativeError, int samples) {
        return new LogMean(Math.log(score), relativeError / quantile(0.9995, samples - 1.0), samples - 1.0);
    }

    /** Returns the geometric mean with its 95% t interval. */
    public Estimate estimate() {
        return estimate(0.95);
    }

    /** Takes the interval's confidence, such as 0.99. */
    public Estimate estimate(double confidence) {
        double halfWidth = error * quantile((1 + confidence) / 2, freedom);
        return new Estimate(Math.exp(mean), Math.exp(mean - halfWidth), Math.exp(mean + halfWidth));
    }

    /** Solving for a quantile is slow, and a fleet's rows ask for the same few. */
    private static double quantile(double probability, double freedom) {
        return QUANTILES.computeIfAbsent(List.of(probability, freedom), key -> solve(probability, freedom));
    }

    private static double solve(double probability, double freedom) {
        // No random generator: the default one is slow to make, and nothing is sampled.
        return freedom > 0 ? new TDistribution(null, freedom).inverseCumulativeProbability(probability) : Double.NaN;
    }
}

package clockbench.stats;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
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
    /** Stands for the freedom of an interval whose sample size is unknown, which is then used as it stands. */
    private static final double AMPLE = 1_000;

    private static final Map<List<Double>, Double> QUANTILES = new ConcurrentHashMap<>();

    public static LogMean of(Collection<Double> values) {
        SummaryStatistics logs = new SummaryStatistics();
        values.forEach(value -> logs.addValue(Math.log(value)));
        double n = values.size();
        return new LogMean(logs.getMean(), n < 2 ? Double.NaN : logs.getStandardDeviation() / Math.sqrt(n), n - 1);
    }

    /** Undoes {@link #estimate}, so that a summary alone is enough for a comparison. */
    public static LogMean of(Estimate estimate, OptionalInt samples) {
        double freedom = samples.isPresent() ? samples.getAsInt() - 1 : AMPLE;
        double halfWidth = Math.log(estimate.high() / estimate.low()) / 2;
        return new LogMean(Math.log(estimate.value()), halfWidth / quantile(0.975, freedom), freedom);
    }

    /** Takes JMH's error, which is half of a 99.9% interval, as a share of the score. */
    public static LogMean ofJmhError(double score, double relativeError, int samples) {
        return new LogMean(Math.log(score), relativeError / quantile(0.9995, samples - 1.0), samples - 1.0);
    }

    /** Returns the geometric mean with its 95% t interval. */
    public Estimate estimate() {
        double halfWidth = error * quantile(0.975, freedom);
        return new Estimate(Math.exp(mean), Math.exp(mean - halfWidth), Math.exp(mean + halfWidth));
    }

    /** Returns the logarithm of this over an independent other, by Welch's method. */
    public LogMean over(LogMean other) {
        double variance = error * error + other.error * other.error;
        double welch = variance * variance / (Math.pow(error, 4) / freedom + Math.pow(other.error, 4) / other.freedom);
        return new LogMean(mean - other.mean, Math.sqrt(variance), variance == 0 ? freedom + other.freedom : welch);
    }

    /** Returns what this would be with {@code n} samples of the same spread. */
    public LogMean withSamples(int n) {
        return freedom == AMPLE ? this : new LogMean(mean, error * Math.sqrt((freedom + 1) / n), n - 1.0);
    }

    /** Solving for a quantile is slow, and a fleet's rows ask for the same few. Welch's freedoms never repeat. */
    private static double quantile(double probability, double freedom) {
        return freedom % 1 == 0
                ? QUANTILES.computeIfAbsent(List.of(probability, freedom), key -> solve(probability, freedom))
                : solve(probability, freedom);
    }

    private static double solve(double probability, double freedom) {
        // No random generator: the default one is dear to make, and nothing is sampled.
        return freedom > 0 ? new TDistribution(null, freedom).inverseCumulativeProbability(probability) : Double.NaN;
    }
}

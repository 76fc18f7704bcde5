package clockbench.result;

import org.jspecify.annotations.Nullable;

/**
 * What one fork measured under one clocksource. Each figure is NaN where there is none.
 *
 * @param nanos the median of its iterations
 * @param fastestNanos its fastest iteration; a fork of single shots has none
 * @param meanNanos all the time of its iterations over all their operations
 * @param ratio the median, over its paired iterations, of the cost over that under the active clocksource
 * @param jvmRatio likewise, over that in the run's first JVM
 * @param own the costs less the wait for a CPU; null where that wait was not recorded
 */
public record ForkFigures(
        double nanos,
        double fastestNanos,
        double meanNanos,
        double ratio,
        double jvmRatio,
        @Nullable ForkOwnTime own) {
    public static final ForkFigures NONE = new ForkFigures(Double.NaN, Double.NaN, Double.NaN, Double.NaN, Double.NaN);

    /** Makes the figures of a fork whose wait for a CPU is not known. */
    public ForkFigures(double nanos, double fastestNanos, double meanNanos, double ratio, double jvmRatio) {
        this(nanos, fastestNanos, meanNanos, ratio, jvmRatio, null);
    }

    /** Adds the own time. Where it is summed over threads in another way than JMH's, it is kept to the measured cost. */
    public ForkFigures with(@Nullable ForkOwnTime time) {
        if (time == null || Double.isNaN(nanos)) {
            return this;
        }
        double mean = Math.min(time.meanNanos(), meanNanos);
        double median = Math.min(time.medianNanos(), nanos);
        double fastest = Math.min(time.fastestNanos(), Double.isNaN(fastestNanos) ? median : fastestNanos);
        ForkOwnTime kept = new ForkOwnTime(
                Math.min(fastest, mean),
                median,
                mean,
                Math.min(time.asleepNanos(), mean),
                Math.min(time.doubtfulNanos(), mean));
        return new ForkFigures(nanos, fastestNanos, meanNanos, ratio, jvmRatio, kept);
    }
}

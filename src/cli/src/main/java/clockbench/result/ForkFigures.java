package clockbench.result;

/**
 * What one fork measured under one clocksource. Each figure is NaN where there is none.
 *
 * @param nanos the median of its turns
 * @param fastestNanos its fastest turn; a fork that did not take turns has none
 * @param meanNanos all the time of its turns over all their operations
 * @param ratio the median, over its paired turns, of the cost over that under the active clocksource
 * @param jvmRatio likewise, over that in the run's first JVM
 */
public record ForkFigures(double nanos, double fastestNanos, double meanNanos, double ratio, double jvmRatio) {
    public static final ForkFigures NONE = new ForkFigures(Double.NaN, Double.NaN, Double.NaN, Double.NaN, Double.NaN);
}

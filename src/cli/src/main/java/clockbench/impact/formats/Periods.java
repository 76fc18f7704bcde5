package clockbench.impact.formats;

import clockbench.impact.share.BlindSpot;
import clockbench.impact.share.ClockShare;
import org.apache.commons.math3.util.ArithmeticUtils;

/** Tells counts of samples from periods, such as the cycles or nanoseconds that each sample stands for. */
final class Periods {
    /** At 100 samples a second, the average stack would need a quarter of an hour of CPU to count this many. */
    private static final double MAX_MEAN_SAMPLES = 100_000;

    /** Several counts of samples are never all multiples of a number this large. */
    private static final double MIN_FIXED_PERIOD = 10_000;

    private long stacks;
    private double total;
    private long commonDivisor;

    void add(double count) {
        stacks++;
        total += count;
        commonDivisor = ArithmeticUtils.gcd(commonDivisor, (long) count);
    }

    /** @param known whether the profile says itself that it does not count samples */
    void noteIn(ClockShare share, boolean known) {
        boolean fixed = commonDivisor >= MIN_FIXED_PERIOD;
        if (known || (fixed && stacks > 2) || total / stacks > MAX_MEAN_SAMPLES) {
            share.samplesAreAtLeast(fixed ? total / commonDivisor : (double) stacks, BlindSpot.PERIODS);
        }
    }

    /** Returns what one sample counts for: 1, or the fixed period. */
    double unit() {
        return commonDivisor >= MIN_FIXED_PERIOD && stacks > 2 ? commonDivisor : 1;
    }
}

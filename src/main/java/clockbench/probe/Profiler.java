package clockbench.probe;

import java.time.Duration;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongSupplier;
import org.HdrHistogram.Histogram;

/**
 * Reads a clock back to back, and keeps its smallest step and the time of every read.
 *
 * <p>The stopwatch is the CPU's counter where the shim is loaded, since a clock cannot time itself: a coarse one would
 * show zeros. The stopwatch's own median is taken off, so figures within its step, some ten nanoseconds, mean little.
 */
final class Profiler {
    private static final int BATCH = 512;

    private final LongSupplier stopwatch;
    private final double nanosPerTick;
    private final long[] ticks = new long[BATCH + 1];
    private final long[] readings = new long[BATCH + 1];

    Profiler(LongSupplier stopwatch, double nanosPerTick) {
        this.stopwatch = stopwatch;
        this.nanosPerTick = nanosPerTick;
    }

    ClockProfile profile(ProbedClock clock, Duration period) {
        Histogram times = new Histogram(3);
        record(clock.read(), times, period.dividedBy(2)); // Warm-up: the loop is recompiled for each new clock.
        times.reset();
        record(() -> 0, times, period.dividedBy(8));
        long overhead = times.getValueAtPercentile(50);
        times.reset();
        long step = record(clock.read(), times, period);
        DoubleUnaryOperator at = percentile ->
                Math.max(1, Math.rint((times.getValueAtPercentile(percentile) - overhead) * nanosPerTick));
        return new ClockProfile(
                step == Long.MAX_VALUE ? Double.NaN : (double) step * clock.unitNanos(),
                (double) clock.resolutionNanos(),
                at.applyAsDouble(50),
                at.applyAsDouble(99),
                at.applyAsDouble(99.9),
                at.applyAsDouble(99.99),
                at.applyAsDouble(100));
    }

    /** Returns the smallest forward step. The bookkeeping is done between batches, outside what is timed. */
    private long record(LongSupplier read, Histogram times, Duration period) {
        long step = Long.MAX_VALUE;
        long end = System.nanoTime() + period.toNanos();
        do {
            fill(read);
            for (int i = 1; i <= BATCH; i++) {
                times.recordValue(Math.max(0, ticks[i] - ticks[i - 1]));
                if (readings[i] > readings[i - 1]) {
                    step = Math.min(step, readings[i] - readings[i - 1]);
                }
            }
        } while (System.nanoTime() < end);
        return step;
    }

    private void fill(LongSupplier read) {
        for (int i = 0; i <= BATCH; i++) {
            readings[i] = read.getAsLong();
            ticks[i] = stopwatch.getAsLong();
        }
    }
}

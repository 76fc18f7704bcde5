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
        long step = smallestStep(clock.read(), period.dividedBy(2));
        Histogram times = new Histogram(3);
        record(clock.read(), times, period.dividedBy(2)); // Warm-up: the loop is recompiled for each new clock.
        times.reset();
        record(() -> 0, times, period.dividedBy(8));
        long overhead = times.getValueAtPercentile(50);
        times.reset();
        record(clock.read(), times, period);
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

    /** Without the stopwatch in between, which would add its own cost to the step. */
    private static long smallestStep(LongSupplier read, Duration period) {
        long step = Long.MAX_VALUE;
        long end = System.nanoTime() + period.toNanos();
        do {
            step = Math.min(step, smallestStepInBatch(read));
        } while (System.nanoTime() < end);
        return step;
    }

    private static long smallestStepInBatch(LongSupplier read) {
        long step = Long.MAX_VALUE;
        long last = read.getAsLong();
        for (int i = 0; i < 8 * BATCH; i++) {
            long now = read.getAsLong();
            if (now > last) {
                step = Math.min(step, now - last);
            }
            last = now;
        }
        return step;
    }

    /** The bookkeeping is done between batches, outside what is timed. */
    private void record(LongSupplier read, Histogram times, Duration period) {
        long end = System.nanoTime() + period.toNanos();
        do {
            fill(read);
            for (int i = 1; i <= BATCH; i++) {
                times.recordValue(Math.max(0, ticks[i] - ticks[i - 1]));
            }
        } while (System.nanoTime() < end);
    }

    /** The readings are stored so that the JIT cannot drop the reads. */
    private void fill(LongSupplier read) {
        for (int i = 0; i <= BATCH; i++) {
            readings[i] = read.getAsLong();
            ticks[i] = stopwatch.getAsLong();
        }
    }
}

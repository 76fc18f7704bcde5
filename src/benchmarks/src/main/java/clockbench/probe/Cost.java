package clockbench.probe;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/** A quick cost of one read, from the fastest of many batches: other work can only make a batch slower. */
final class Cost {
    private static final int BATCH = 200;

    /** On an emulator, one compilation can outlast the whole period. */
    private static final int MIN_BATCHES = 20;

    /** Takes the readings, so that the JIT cannot drop the reads. */
    private static final AtomicLong SINK = new AtomicLong();

    private Cost() {}

    static double nanos(LongSupplier read, Duration period) {
        double fastest = Double.MAX_VALUE;
        long end = System.nanoTime() + period.toNanos();
        for (int batch = 0; batch < MIN_BATCHES || System.nanoTime() < end; batch++) {
            fastest = Math.min(fastest, batchNanos(read));
        }
        return fastest;
    }

    /** Runs from one change of the clock to a later one, so that a clocksource as coarse as jiffies can time it too. */
    private static double batchNanos(LongSupplier read) {
        long before = System.nanoTime();
        long start = System.nanoTime();
        while (start == before) {
            start = System.nanoTime();
        }
        long sum = 0;
        long reads = 0;
        long elapsed = 0;
        while (elapsed <= 0) {
            for (int i = 0; i < BATCH; i++) {
                sum += read.getAsLong();
            }
            reads += BATCH;
            elapsed = System.nanoTime() - start;
        }
        SINK.set(sum);
        return (double) elapsed / reads;
    }
}

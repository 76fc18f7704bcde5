package clockbench.probe;

import java.util.Arrays;
import java.util.function.LongSupplier;

/** How far a clock's readings lie outside the reference's readings just before and after. A pause only widens that. */
final class Agreement {
    private static final int READS = 10_000;

    final long mostNanos;
    final long worstNanos;

    private Agreement(long mostNanos, long worstNanos) {
        this.mostNanos = mostNanos;
        this.worstNanos = worstNanos;
    }

    /** {@link #mostNanos} is the 99th percentile. */
    static Agreement of(LongSupplier clock, LongSupplier reference) {
        long[] errors = new long[READS];
        long before = reference.getAsLong();
        for (int i = 0; i < READS; i++) {
            long reading = clock.getAsLong();
            long after = reference.getAsLong();
            errors[i] = Math.max(0, Math.max(before - reading, reading - after));
            before = after;
        }
        Arrays.sort(errors);
        return new Agreement(errors[READS * 99 / 100], errors[READS - 1]);
    }
}

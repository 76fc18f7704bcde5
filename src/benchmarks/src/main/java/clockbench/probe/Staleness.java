package clockbench.probe;

import java.time.Duration;
import java.util.function.LongSupplier;

/** How far a coarse clock lags a fine one. */
final class Staleness {
    private Staleness() {}

    /** The fine clock is read first, so being descheduled between the two reads can only hide lag, never invent it. */
    static long largestLagNanos(LongSupplier coarse, LongSupplier fine, Duration period) {
        long largest = 0;
        long end = fine.getAsLong() + period.toNanos();
        long now;
        do {
            now = fine.getAsLong();
            largest = Math.max(largest, now - coarse.getAsLong());
        } while (now < end);
        return largest;
    }
}

package clockbench.clock;

/** Elapsed time, readable from any thread. It never goes back within a thread, and ignores steps of the wall clock. */
public interface MonotonicClock extends DescribedClock {
    /** Returns nanoseconds since the origin of {@link System#nanoTime}. Successive readings may be equal. */
    long monotonicNanos();

    /** Returns the time since an earlier reading of this clock: never negative, whichever thread took that reading. */
    default long nanosSince(long startNanos) {
        return Math.max(0, monotonicNanos() - startNanos);
    }
}

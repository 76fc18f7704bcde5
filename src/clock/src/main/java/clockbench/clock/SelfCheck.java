package clockbench.clock;

import java.util.function.LongSupplier;

/** Refuses a clock whose readings do not lie between two of the JDK's. */
final class SelfCheck {
    /** Far more than two ticks: this looks for a wrong clock, and a stalled machine is not one. */
    private static final long COARSE_LAG_NANOS = ClockPair.NANOS_PER_SECOND;

    private static final long UNORDERED_SLACK_NANOS = 1_000;

    /** The wall clock may be stepped during a try. */
    private static final int TRIES = 3;

    private SelfCheck() {}

    static <C extends ClockPair> C coarse(C clock) {
        return check(clock, COARSE_LAG_NANOS);
    }

    static <C extends ClockPair> C fine(C clock) {
        return check(clock, UNORDERED_SLACK_NANOS);
    }

    private static <C extends ClockPair> C check(C clock, long lagNanos) {
        for (int i = 0; i < TRIES; i++) {
            if (brackets(JdkClock.WALL::epochNanos, JdkClock.WALL_RESOLUTION_NANOS, clock::epochNanos, lagNanos)
                    && brackets(System::nanoTime, 1, clock::monotonicNanos, lagNanos)) {
                return clock;
            }
        }
        throw new ClockUnavailableException("the " + clock.mechanism() + " clock disagrees with the JDK's");
    }

    /** The reference drops what is finer than its step, so a right reading may be ahead of it by as much. */
    private static boolean brackets(LongSupplier reference, long stepNanos, LongSupplier clock, long lagNanos) {
        long before = reference.getAsLong();
        long reading = clock.getAsLong();
        long after = reference.getAsLong();
        return reading >= before - lagNanos && reading <= after + stepNanos + UNORDERED_SLACK_NANOS;
    }
}

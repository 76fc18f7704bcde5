package clockbench.clock;

/** Refuses a clock whose readings do not lie between two of the JDK's. */
final class SelfCheck {
    /** Far more than two ticks: this looks for a wrong clock, and a stalled machine is not one. */
    private static final long COARSE_LAG_NANOS = ClockPair.NANOS_PER_SECOND;

    /** Under the preload library the JDK's own time may be some microseconds off, and tens of them as a slew starts. */
    private static final long SLACK_NANOS = 100_000;

    private static final long NANOS_PER_MILLI = 1_000_000;

    /** The wall clock may be stepped during a try. */
    private static final int TRIES = 3;

    private SelfCheck() {}

    static <C extends ClockPair> C coarse(C clock) {
        return check(clock, false);
    }

    static <C extends ClockPair> C fine(C clock) {
        return check(clock, true);
    }

    private static <C extends ClockPair> C check(C clock, boolean isFine) {
        long lagNanos = isFine ? SLACK_NANOS : COARSE_LAG_NANOS;
        // The JDK drops what is finer than its step, so a right reading may be ahead of it by as much.
        long wallStepNanos = isFine ? JdkClock.WALL_RESOLUTION_NANOS : NANOS_PER_MILLI;
        for (int i = 0; i < TRIES; i++) {
            long wallBefore = jdkEpochNanos(isFine);
            long wall = clock.epochNanos();
            long wallAfter = jdkEpochNanos(isFine) + wallStepNanos;
            long before = System.nanoTime();
            long monotonic = clock.monotonicNanos();
            long after = System.nanoTime();
            if (isBetween(wallBefore - lagNanos, wall, wallAfter) && isBetween(before - lagNanos, monotonic, after)) {
                return clock;
            }
        }
        throw new ClockUnavailableException("the " + clock.mechanism() + " clock disagrees with the JDK's");
    }

    /** Milliseconds will do for a coarse clock, and spare a starting JVM the loading of java.time. */
    private static long jdkEpochNanos(boolean isFine) {
        return isFine ? JdkClock.WALL.epochNanos() : System.currentTimeMillis() * NANOS_PER_MILLI;
    }

    private static boolean isBetween(long earliest, long reading, long latest) {
        return reading >= earliest && reading <= latest + SLACK_NANOS;
    }
}

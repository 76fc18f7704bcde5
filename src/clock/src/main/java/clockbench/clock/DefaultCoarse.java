package clockbench.clock;

import java.util.Optional;

/** Chooses, once, the coarse clock for callers who name no mechanism. */
final class DefaultCoarse {
    static final ClockPair CLOCK = open(Mechanism.FFM)
            .or(() -> open(Mechanism.JNI))
            .or(() -> open(Mechanism.JNA).filter(DefaultCoarse::outrunsTheJdk))
            .orElse(JdkClock.INSTANCE);

    private DefaultCoarse() {}

    private static Optional<ClockPair> open(Mechanism mechanism) {
        try {
            return Optional.of(Clocks.coarse(mechanism));
        } catch (ClockUnavailableException e) {
            return Optional.empty();
        }
    }

    /** JNA's crossing costs several healthy JDK reads, so it pays only on a slow clocksource. */
    private static boolean outrunsTheJdk(ClockPair clock) {
        return fastestBatchNanos(clock) < fastestBatchNanos(JdkClock.INSTANCE);
    }

    private static long fastestBatchNanos(MonotonicClock clock) {
        long fastest = Long.MAX_VALUE;
        for (int batch = 0; batch < 100; batch++) {
            long start = System.nanoTime();
            for (int i = 0; i < 100; i++) {
                clock.monotonicNanos();
            }
            fastest = Math.min(fastest, System.nanoTime() - start);
        }
        return fastest;
    }
}

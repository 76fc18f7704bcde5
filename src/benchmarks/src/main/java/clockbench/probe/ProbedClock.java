package clockbench.probe;

import clockbench.clock.CachedClock;
import clockbench.clock.ClockUnavailableException;
import clockbench.clock.Clocks;
import clockbench.clock.Mechanism;
import clockbench.clock.MonotonicClock;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongSupplier;

/**
 * A clock whose step and tail are probed, under the name of its benchmark.
 */
final class ProbedClock {
    private static final long MILLI = 1_000_000;

    static final List<String> NAMES = Arrays.asList(
            "currentTimeMillis",
            "nanoTime",
            "instantNow",
            "coarseJni",
            "coarseJna",
            "coarseKernelPage",
            "coarseFfm",
            "coarseCached",
            "fineCounter",
            "fineCounterOrdered");

    final LongSupplier read;
    final long unitNanos;
    final long resolutionNanos;

    ProbedClock(LongSupplier read, long unitNanos, long resolutionNanos) {
        this.read = read;
        this.unitNanos = unitNanos;
        this.resolutionNanos = resolutionNanos;
    }

    /** Profiles the named clock, or gives nothing where it is unavailable. */
    static Optional<ClockProfile> profile(String name, Function<ProbedClock, ClockProfile> probe) {
        if (name.equals("coarseCached")) {
            try (CachedClock cached = Clocks.cached(Duration.ofMillis(1))) {
                return Optional.of(probe.apply(of(cached)));
            }
        }
        try {
            return Optional.of(probe.apply(named(name)));
        } catch (ClockUnavailableException e) {
            return Optional.empty();
        }
    }

    private static ProbedClock named(String name) {
        switch (name) {
            case "currentTimeMillis":
                return new ProbedClock(System::currentTimeMillis, MILLI, MILLI);
            case "nanoTime":
                return new ProbedClock(System::nanoTime, 1, 1);
            case "instantNow":
                return new ProbedClock(
                        Clocks.fineWall()::epochNanos, 1, Clocks.fineWall().resolutionNanos());
            case "coarseJni":
                return of(Clocks.coarseMonotonic(Mechanism.JNI));
            case "coarseJna":
                return of(Clocks.coarseMonotonic(Mechanism.JNA));
            case "coarseKernelPage":
                return of(Clocks.coarseMonotonic(Mechanism.KERNEL_PAGE));
            case "coarseFfm":
                return of(Clocks.coarseMonotonic(Mechanism.FFM));
            case "fineCounter":
                return of(Clocks.fineMonotonic(Mechanism.COUNTER));
            case "fineCounterOrdered":
                return of(Clocks.fineMonotonic(Mechanism.COUNTER_ORDERED));
            default:
                throw new IllegalArgumentException("no probed clock is named " + name);
        }
    }

    private static ProbedClock of(MonotonicClock clock) {
        return new ProbedClock(clock::monotonicNanos, 1, clock.resolutionNanos());
    }
}

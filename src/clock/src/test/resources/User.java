package user;

import clockbench.clock.CachedClock;
import clockbench.clock.ClockUnavailableException;
import clockbench.clock.Clocks;
import clockbench.clock.Mechanism;
import clockbench.clock.SpanClock;
import clockbench.clock.WallClock;
import java.time.Duration;
import java.time.Instant;

/** A program in Java 8 that uses every mechanism, and prints a property for each thing that it finds. */
public final class User {
    public static void main(String[] args) {
        System.out.println("default=" + Clocks.coarseWall().mechanism() + " " + Clocks.coarseMonotonic().mechanism());
        for (Mechanism mechanism : Mechanism.values()) {
            try {
                System.out.println(mechanism + "=" + verdict(mechanism));
            } catch (ClockUnavailableException e) {
                System.out.println(mechanism + "=" + e.getMessage());
            }
        }
        System.out.println("wallResolution=" + Clocks.fineWall().resolutionNanos());
        System.out.println("monotonicResolution=" + Clocks.fineMonotonic().resolutionNanos());
        System.out.println("spanJitter=" + spanJitterNanos(Clocks.fineMonotonic()));
        System.out.println("health=" + Clocks.health());
    }

    private static String verdict(Mechanism mechanism) {
        if (mechanism == Mechanism.CACHED) {
            try (CachedClock clock = Clocks.cached(Duration.ofMillis(1))) {
                return verdict(clock);
            }
        }
        return verdict(mechanism.name().startsWith("COUNTER") ? Clocks.fineWall(mechanism) : Clocks.coarseWall(mechanism));
    }

    private static String verdict(WallClock clock) {
        Duration error = Duration.between(Instant.now(clock.asClock()), Instant.now());
        return error.abs().getSeconds() < 60 ? "right" : "off by " + error;
    }

    /** Places one reading on the wall clock many times, and returns the spread of the middle half of the answers. */
    private static long spanJitterNanos(SpanClock clock) {
        long start = clock.monotonicNanos();
        long[] placed = new long[400];
        for (int i = 0; i < placed.length; i++) {
            placed[i] = clock.toEpochNanos(start);
            for (long next = System.nanoTime() + 50_000; System.nanoTime() < next; ) {}
        }
        java.util.Arrays.sort(placed);
        return placed[300] - placed[100];
    }
}

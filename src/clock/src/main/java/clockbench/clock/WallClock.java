package clockbench.clock;

import java.time.Clock;
import java.time.InstantSource;
import java.time.ZoneOffset;

/** Time since 1970-01-01T00:00Z, readable from any thread. It jumps, both ways, when the system's time is set. */
public interface WallClock extends DescribedClock {
    /** Returns nanoseconds since the epoch, which fit until the year 2262. */
    long epochNanos();

    /** Returns milliseconds since the epoch, as {@link System#currentTimeMillis} does. */
    default long epochMillis() {
        return epochNanos() / 1_000_000;
    }

    /** Returns this clock for {@code java.time}, in UTC. Its {@code instant()} builds an object; {@code millis()} does not. */
    default Clock asClock() {
        return new JavaTimeClock(this, ZoneOffset.UTC);
    }

    /** As {@link #asClock}, for Java 17 and later: older ones lack the type. */
    default InstantSource asInstantSource() {
        return JavaTimeClock.instantSource(this);
    }
}

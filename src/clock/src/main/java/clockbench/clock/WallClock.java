package clockbench.clock;

import java.time.Instant;
import java.time.InstantSource;

/** Time since 1970-01-01T00:00Z, readable from any thread. It jumps, both ways, when the system's time is set. */
public interface WallClock extends DescribedClock {
    /** Returns nanoseconds since the epoch, which fit until the year 2262. */
    long epochNanos();

    /** Returns milliseconds since the epoch, as {@link System#currentTimeMillis} does. */
    default long epochMillis() {
        return epochNanos() / 1_000_000;
    }

    /** Returns this clock for {@code java.time}. Its {@code instant()} builds an object; its {@code millis()} does not. */
    default InstantSource asInstantSource() {
        return new InstantSource() {
            @Override
            public Instant instant() {
                return Instant.ofEpochSecond(0, epochNanos());
            }

            @Override
            public long millis() {
                return epochMillis();
            }
        };
    }
}

package clockbench.clock;

import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A wall clock as {@code java.time} wants it. */
final class JavaTimeClock extends Clock {
    private final WallClock wall;
    private final ZoneId zone;

    JavaTimeClock(WallClock wall, ZoneId zone) {
        this.wall = wall;
        this.zone = Objects.requireNonNull(zone, "zone");
    }

    /** Every Clock is an InstantSource from Java 17. A cast is resolved only when it runs, so Java 8 loads this class. */
    static InstantSource instantSource(WallClock wall) {
        return (InstantSource) (Clock) new JavaTimeClock(wall, ZoneOffset.UTC);
    }

    @Override
    public Instant instant() {
        return Instant.ofEpochSecond(0, wall.epochNanos());
    }

    @Override
    public long millis() {
        return wall.epochMillis();
    }

    @Override
    public ZoneId getZone() {
        return zone;
    }

    @Override
    public Clock withZone(ZoneId other) {
        return new JavaTimeClock(wall, other);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof JavaTimeClock
                && wall.equals(((JavaTimeClock) other).wall)
                && zone.equals(((JavaTimeClock) other).zone);
    }

    @Override
    public int hashCode() {
        return Objects.hash(wall, zone);
    }
}

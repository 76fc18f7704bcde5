package clockbench.clock;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;

/** The adapters that docs/clocks.md shows. {@link AdaptersTest} keeps the two alike. */
public final class Adapters {
    static final WallClock WALL = Clocks.coarseWall();
    static final MonotonicClock ELAPSED = Clocks.coarseMonotonic();

    private Adapters() {}

    static Cache<String, String> cache() {
        Caffeine<Object, Object> builder = Caffeine.newBuilder().ticker(ELAPSED::monotonicNanos);
        return builder.expireAfterWrite(Duration.ofMillis(20)).build();
    }

    public static class LogClock implements org.apache.logging.log4j.core.util.Clock {
        @Override
        public long currentTimeMillis() {
            return WALL.epochMillis();
        }
    }

    public static class MeterClock implements io.micrometer.core.instrument.Clock {
        @Override
        public long wallTime() {
            return WALL.epochMillis();
        }

        @Override
        public long monotonicTime() {
            return System.nanoTime();
        }
    }
}

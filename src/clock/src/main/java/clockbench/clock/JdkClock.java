package clockbench.clock;

import clockbench.clock.internal.JavaVersion;
import java.time.Instant;

/** The JDK's clocks, and the fallback of all others. The two instances differ only in the resolution that they state. */
final class JdkClock implements FineClock {
    /** {@code Instant.now} counts milliseconds on Java 8, and microseconds until 14. */
    static final long WALL_RESOLUTION_NANOS =
            JavaVersion.FEATURE < 9 ? 1_000_000 : JavaVersion.FEATURE < 15 ? 1_000 : 1;

    static final JdkClock WALL = new JdkClock(WALL_RESOLUTION_NANOS);
    static final JdkClock ELAPSED = new JdkClock(1);

    private final long resolutionNanos;
    private volatile long bestOffsetNanos;

    private JdkClock(long resolutionNanos) {
        this.resolutionNanos = resolutionNanos;
    }

    @Override
    public long epochNanos() {
        if (JavaVersion.FEATURE < 9) {
            return System.currentTimeMillis() * 1_000_000;
        }
        Instant now = Instant.now(); // It does not escape, so compiled code allocates nothing.
        return now.getEpochSecond() * NANOS_PER_SECOND + now.getNano();
    }

    @Override
    public long epochMillis() {
        return System.currentTimeMillis();
    }

    @Override
    public long monotonicNanos() {
        return System.nanoTime();
    }

    @Override
    public long toEpochNanos(long monotonicNanos) {
        long offsetNanos = epochNanos() - System.nanoTime();
        return monotonicNanos + (JavaVersion.FEATURE < 9 ? steadied(offsetNanos) : offsetNanos);
    }

    /**
     * A wall clock that counts milliseconds makes each offset too small by up to one, which would start a span before
     * its parent. So the largest is kept, until one is so much smaller that the wall clock must have been set back.
     */
    private long steadied(long offsetNanos) {
        long best = bestOffsetNanos;
        if (offsetNanos <= best && offsetNanos > best - 2 * WALL_RESOLUTION_NANOS) {
            return best;
        }
        bestOffsetNanos = offsetNanos;
        return offsetNanos;
    }

    @Override
    public Mechanism mechanism() {
        return Mechanism.JDK;
    }

    @Override
    public long resolutionNanos() {
        return resolutionNanos;
    }
}

package clockbench.clock;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * A wall and a monotonic clock whose values one daemon thread keeps fresh. They are stale for as long as that thread
 * is not scheduled, which has no bound. After {@link #close} every read goes to the JDK, so time never stands still.
 */
public final class CachedClock implements WallClock, MonotonicClock, AutoCloseable {
    private static final long CLOSED = Long.MIN_VALUE;
    private static final int FRACTION_BITS = 20;
    private static final long FRACTION = (1 << FRACTION_BITS) - 1;

    /** No time packs to this: its fraction is more than a millisecond. */
    private static final long WALL_CLOSED = -1;

    private final long periodNanos;
    private final Thread refresher = new Thread(this::refreshUntilClosed, "clockbench-cached-clock");

    /**
     * Milliseconds, above the nanoseconds within the last one. Two fields could not be refreshed at once, so one would be
     * seen to lag; and plain nanoseconds would cost the commonest read a division.
     */
    private volatile long packedWall;

    private volatile long monotonicNanos;

    CachedClock(long periodNanos) {
        this.periodNanos = periodNanos;
    }

    static CachedClock start(Duration period) {
        if (period.compareTo(Duration.ofNanos(1_000)) < 0 || period.compareTo(Duration.ofMinutes(1)) > 0) {
            throw new IllegalArgumentException("the period must be from 1 microsecond to 1 minute, not " + period);
        }
        CachedClock clock = new CachedClock(period.toNanos());
        clock.refresh();
        clock.refresher.setDaemon(true);
        clock.refresher.start();
        return clock;
    }

    @Override
    public long epochNanos() {
        long packed = packedWall;
        return packed != WALL_CLOSED
                ? (packed >>> FRACTION_BITS) * 1_000_000 + (packed & FRACTION)
                : JdkClock.WALL.epochNanos();
    }

    @Override
    public long epochMillis() {
        long packed = packedWall;
        return packed != WALL_CLOSED ? packed >>> FRACTION_BITS : System.currentTimeMillis();
    }

    @Override
    public long monotonicNanos() {
        long cached = monotonicNanos;
        return cached != CLOSED ? cached : System.nanoTime();
    }

    @Override
    public Mechanism mechanism() {
        return Mechanism.CACHED;
    }

    @Override
    public long resolutionNanos() {
        return Math.max(periodNanos, JdkClock.WALL_RESOLUTION_NANOS);
    }

    /** Stops the thread and waits for it. Closing twice is harmless. */
    @Override
    public void close() {
        refresher.interrupt();
        try {
            refresher.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void refreshUntilClosed() {
        try {
            while (!Thread.currentThread().isInterrupted()) {
                LockSupport.parkNanos(periodNanos);
                refresh();
            }
        } finally {
            packedWall = WALL_CLOSED;
            monotonicNanos = CLOSED;
        }
    }

    private void refresh() {
        setWall(JdkClock.WALL.epochNanos());
        monotonicNanos = System.nanoTime();
    }

    void setWall(long epochNanos) {
        packedWall = ((epochNanos / 1_000_000) << FRACTION_BITS) | (epochNanos % 1_000_000);
    }
}

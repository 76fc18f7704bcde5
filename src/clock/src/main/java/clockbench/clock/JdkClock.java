package clockbench.clock;

import java.time.Instant;

/** The JDK's clocks, and the fallback of all others. */
final class JdkClock implements FineClock {
    static final JdkClock INSTANCE = new JdkClock();

    private JdkClock() {}

    @Override
    public long epochNanos() {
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
        return epochNanos() - (System.nanoTime() - monotonicNanos);
    }

    @Override
    public Mechanism mechanism() {
        return Mechanism.JDK;
    }
}

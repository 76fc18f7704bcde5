package clockbench.clock;

/**
 * A tracing span's start timestamp and duration.
 *
 * <pre>{@code
 * long start = clock.monotonicNanos();
 * work();
 * emit(clock.toEpochNanos(start), clock.nanosSince(start));
 * }</pre>
 */
public interface SpanClock extends MonotonicClock {
    /** Places a reading of this clock on the wall clock, as the wall clock is set now. */
    long toEpochNanos(long monotonicNanos);
}

package clockbench.clock;

/** A mechanism that resolves nanoseconds, and so can time a span. */
interface FineClock extends ClockPair, SpanClock {
    @Override
    default long resolutionNanos() {
        return 1;
    }
}

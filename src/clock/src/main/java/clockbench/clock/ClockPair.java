package clockbench.clock;

/** The wall clock and the monotonic clock of one mechanism. One class for both keeps each read one call deep. */
interface ClockPair extends WallClock, MonotonicClock {
    /** Linux's clock ids. */
    int REALTIME = 0;

    int MONOTONIC = 1;
    int REALTIME_COARSE = 5;
    int MONOTONIC_COARSE = 6;
    long NANOS_PER_SECOND = 1_000_000_000;
}

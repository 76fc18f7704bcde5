package clockbench.clock;

import java.util.List;

/**
 * Where some kernel keeps its time within the data page, as byte offsets.
 *
 * @param seq the sequence lock, followed by {@code clock_mode} and {@code cycle_last}
 * @param coarse the seconds of the coarse wall clock; its nanoseconds and then the monotonic pair follow
 * @param generic whether the clocks form an array indexed by clock id, which the counter clocks rely on
 */
record PageLayout(int seq, int coarse, boolean generic) {
    /** Distributions backport, so these are only candidates: {@link PageFinder} tries each against the real clock. */
    static final List<PageLayout> KNOWN = List.of(
            new PageLayout(0, 120, true), // x86-64 from 6.13
            new PageLayout(128, 248, true), // x86-64 6.10 to 6.12
            new PageLayout(128, 240, true), // x86-64 4.20 to 6.9
            new PageLayout(0, 112, true), // arm64 from 5.3
            new PageLayout(128, 192, false)); // x86-64 before 4.20

    /** Returns the offset of a clock's seconds. */
    int entry(int clockId) {
        return coarse + 16 * (clockId - ClockPair.REALTIME_COARSE);
    }

    /** Returns the offset of {@code mult}, which with {@code shift} lies just before the array. */
    int mult() {
        return entry(ClockPair.REALTIME) - 8;
    }
}

package clockbench.clock;

import java.util.stream.Stream;

/** Where some kernel keeps its time within the data page. */
final class PageLayout {
    /** The byte offset of the sequence lock, which {@code clock_mode} and {@code cycle_last} follow. */
    final int seq;

    /** Whether the clocks form an array indexed by clock id, which the counter clocks rely on. */
    final boolean generic;

    /** The byte offset of the coarse wall clock's seconds. Its nanoseconds and then the monotonic pair follow. */
    private final int coarse;

    PageLayout(int seq, int coarse, boolean generic) {
        this.seq = seq;
        this.coarse = coarse;
        this.generic = generic;
    }

    /** Distributions backport, so these are only candidates: {@link PageFinder} tries each against the real clock. */
    static Stream<PageLayout> known() {
        return Stream.of(
                new PageLayout(0, 120, true), // x86-64 from 6.13
                new PageLayout(128, 248, true), // x86-64 6.10 to 6.12
                new PageLayout(128, 240, true), // x86-64 4.20 to 6.9
                new PageLayout(0, 112, true), // arm64 from 5.3
                new PageLayout(128, 192, false)); // x86-64 before 4.20
    }

    /** Returns the distance from the sequence lock to a clock's seconds. */
    int entry(int clockId) {
        return coarse - seq + 16 * (clockId - ClockPair.REALTIME_COARSE);
    }

    /** Returns the distance to {@code mult}, which with {@code shift} lies just before the array. */
    int scale() {
        return entry(ClockPair.REALTIME) - 8;
    }
}

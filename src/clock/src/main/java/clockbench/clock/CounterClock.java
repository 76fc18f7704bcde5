package clockbench.clock;

import static clockbench.clock.PageReads.FAILED;

/**
 * The kernel's fine clocks, computed from the CPU's counter and the data page. Whenever the page cannot answer, because
 * the kernel is writing it or has left the counter for another clocksource, the read goes to clock_gettime instead.
 */
final class CounterClock implements FineClock {
    private static final KernelPage PAGE = PageFinder.Outcome.HERE.page;
    private static final long HEAD = PAGE.head;
    private static final int SCALE = PAGE.layout.scale();
    private static final int WALL_ENTRY = PAGE.layout.entry(REALTIME);
    private static final int MONOTONIC_ENTRY = PAGE.layout.entry(MONOTONIC);
    private static final int COARSE_WALL_ENTRY = PAGE.layout.entry(REALTIME_COARSE);
    private static final int COARSE_MONOTONIC_ENTRY = PAGE.layout.entry(MONOTONIC_COARSE);
    private static final long NAMESPACE_OFFSET_NANOS = PAGE.monotonicOffsetNanos;

    private final boolean ordered;

    CounterClock(boolean ordered) {
        this.ordered = ordered;
    }

    static CounterClock open(boolean ordered) {
        PageFinder.Outcome.HERE.require();
        if (!PAGE.layout.generic) {
            throw new ClockUnavailableException("the counter clocks need the data page of Linux 4.20 or later");
        }
        if (PageReads.clockMode(HEAD) != 1) {
            throw new ClockUnavailableException(
                    "the kernel is not keeping time by the CPU's counter, so nothing vouches for it");
        }
        return SelfCheck.fine(new CounterClock(ordered));
    }

    @Override
    public long epochNanos() {
        long nanos = read(WALL_ENTRY);
        return nanos != FAILED ? nanos : Shim.readNanos(REALTIME);
    }

    @Override
    public long monotonicNanos() {
        long nanos = read(MONOTONIC_ENTRY);
        return nanos != FAILED ? nanos + NAMESPACE_OFFSET_NANOS : System.nanoTime();
    }

    @Override
    public long toEpochNanos(long monotonicNanos) {
        long offset = PageReads.wallOffsetNanos(HEAD, COARSE_WALL_ENTRY, COARSE_MONOTONIC_ENTRY);
        return offset != FAILED
                ? monotonicNanos - NAMESPACE_OFFSET_NANOS + offset
                : monotonicNanos + Shim.readNanos(REALTIME) - System.nanoTime();
    }

    @Override
    public Mechanism mechanism() {
        return ordered ? Mechanism.COUNTER_ORDERED : Mechanism.COUNTER;
    }

    private long read(int entry) {
        return NativeReads.counterNanos(HEAD, HEAD + SCALE, HEAD + entry, ordered);
    }
}

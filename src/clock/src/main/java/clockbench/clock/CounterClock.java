package clockbench.clock;

/**
 * The kernel's fine clocks, computed from the CPU's counter and the data page. Whenever the page cannot answer, because
 * the kernel is writing it or has left the counter for another clocksource, the read goes to clock_gettime instead.
 */
record CounterClock(boolean ordered) implements FineClock {
    private static final KernelPage PAGE = PageFinder.Outcome.HERE.page();

    static CounterClock open(boolean ordered) {
        PageFinder.Outcome.HERE.require();
        if (!PAGE.layout().generic()) {
            throw new ClockUnavailableException("the counter clocks need the data page of Linux 4.20 or later");
        }
        if (!PAGE.runsOnCounter()) {
            throw new ClockUnavailableException(
                    "the kernel is not keeping time by the CPU's counter, so nothing vouches for it");
        }
        return SelfCheck.fine(new CounterClock(ordered));
    }

    @Override
    public long epochNanos() {
        return read(REALTIME);
    }

    @Override
    public long monotonicNanos() {
        return read(MONOTONIC);
    }

    @Override
    public long toEpochNanos(long monotonicNanos) {
        long offset = PAGE.wallOffsetNanos();
        return offset != KernelPage.FAILED ? monotonicNanos + offset : JdkClock.INSTANCE.toEpochNanos(monotonicNanos);
    }

    @Override
    public Mechanism mechanism() {
        return ordered ? Mechanism.COUNTER_ORDERED : Mechanism.COUNTER;
    }

    private long read(int clockId) {
        long nanos = PAGE.fineNanos(clockId, ordered);
        return nanos != KernelPage.FAILED ? nanos : Shim.readNanos(clockId);
    }
}

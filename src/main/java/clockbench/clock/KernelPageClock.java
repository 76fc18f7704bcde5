package clockbench.clock;

/** The coarse clocks with no native call. A read that meets a writer asks libc for the same clock instead. */
final class KernelPageClock extends NativeCoarseClock {
    private static final KernelPage PAGE = PageFinder.Outcome.HERE.page();

    KernelPageClock() {
        super(Mechanism.KERNEL_PAGE);
        PageFinder.Outcome.HERE.require();
    }

    @Override
    public long epochMillis() {
        return PAGE.coarseEpochMillis();
    }

    @Override
    public long epochNanos() {
        return read(REALTIME_COARSE);
    }

    @Override
    public long monotonicNanos() {
        return read(MONOTONIC_COARSE);
    }

    private static long read(int clockId) {
        long nanos = PAGE.coarseNanos(clockId);
        return nanos != KernelPage.FAILED ? nanos : Shim.readNanos(clockId);
    }
}

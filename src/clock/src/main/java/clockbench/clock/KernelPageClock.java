package clockbench.clock;

/** The coarse clocks with no native call. A read that meets a writer asks the kernel for the same clock instead. */
final class KernelPageClock extends NativeCoarseClock {
    private static final KernelPage PAGE = PageFinder.Outcome.HERE.page();

    private final long address = PAGE.address();

    KernelPageClock() {
        super(Mechanism.KERNEL_PAGE);
        PageFinder.Outcome.HERE.require();
    }

    @Override
    public long epochMillis() {
        return PAGE.coarseEpochMillis(address);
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

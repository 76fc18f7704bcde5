package clockbench.clock;

/** The coarse clocks with no native call. A read that meets a writer asks the kernel for the same clock instead. */
final class KernelPageClock extends NativeCoarseClock {
    private static final KernelPage PAGE = PageFinder.Outcome.HERE.page;
    private static final int WALL_ENTRY = PAGE.layout.entry(REALTIME_COARSE);
    private static final int MONOTONIC_ENTRY = PAGE.layout.entry(MONOTONIC_COARSE);
    private static final long NAMESPACE_OFFSET_NANOS = PAGE.monotonicOffsetNanos;

    private final long packedHead = OpaqueAddress.pack(PAGE.head);

    KernelPageClock() {
        super(Mechanism.KERNEL_PAGE);
        PageFinder.Outcome.HERE.require();
    }

    @Override
    public long epochMillis() {
        return PageReads.coarseEpochMillis(head(), WALL_ENTRY);
    }

    @Override
    public long epochNanos() {
        return PageReads.coarseNanos(head(), WALL_ENTRY, 0, REALTIME_COARSE);
    }

    @Override
    public long monotonicNanos() {
        return PageReads.coarseNanos(head(), MONOTONIC_ENTRY, NAMESPACE_OFFSET_NANOS, MONOTONIC_COARSE);
    }

    private long head() {
        return OpaqueAddress.unpack(packedHead);
    }
}

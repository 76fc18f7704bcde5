package clockbench.clock;

/** Where this process finds the kernel's time data. {@link PageReads} reads it. */
final class KernelPage {
    /** The address of the sequence lock. */
    final long head;

    final PageLayout layout;

    /** What this process's time namespace adds to the monotonic clocks. */
    final long monotonicOffsetNanos;

    KernelPage(long address, PageLayout layout, long monotonicOffsetNanos) {
        this.head = address + layout.seq;
        this.layout = layout;
        this.monotonicOffsetNanos = monotonicOffsetNanos;
    }
}

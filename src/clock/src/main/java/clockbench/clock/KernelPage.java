package clockbench.clock;

import static clockbench.clock.ClockPair.MONOTONIC_COARSE;
import static clockbench.clock.ClockPair.NANOS_PER_SECOND;
import static clockbench.clock.ClockPair.REALTIME_COARSE;

import java.lang.invoke.VarHandle;

/**
 * Reads the kernel's time data under its sequence lock. A read makes one try, and gives {@link #FAILED} if the kernel
 * was writing: callers then ask the kernel, so nothing here can spin.
 *
 * <p>It is a record because the JIT trusts a record's fields: from a static final page, every address is a constant.
 *
 * @param monotonicOffsetNanos what this process's time namespace adds to the monotonic clocks
 */
record KernelPage(long address, PageLayout layout, long monotonicOffsetNanos) {
    static final long FAILED = Long.MIN_VALUE;

    /** In {@code clock_mode}: the TSC on x86-64, the architected timer on arm64. */
    private static final int MODE_COUNTER = 1;

    int sequence() {
        return sequence(address);
    }

    private int sequence(long base) {
        int sequence = RawMemory.getInt(base + layout.seq());
        VarHandle.acquireFence();
        return sequence;
    }

    private boolean unchangedSince(long base, int sequence) {
        VarHandle.acquireFence();
        // One comparison does for both conditions: an odd sequence, with its low bit cleared, matches no later one.
        return RawMemory.getInt(base + layout.seq()) == (sequence & ~1);
    }

    /**
     * The hottest read, so it asks the kernel itself on failure, and spares its caller a second comparison.
     *
     * @param opaqueAddress this page's address again, from a field that the JIT does not take for a constant
     */
    long coarseEpochMillis(long opaqueAddress) {
        // A MemorySegment needs a constant to fold its checks. Unsafe is faster with one register than with four
        // 64-bit constants, by a quarter when the core is shared.
        long base = Foreign.AVAILABLE ? address : opaqueAddress;
        int sequence = sequence(base);
        long entry = base + layout.entry(REALTIME_COARSE);
        // Exactly nanos / 1,000,000 for any count under a second, and cheaper than a 64-bit division.
        long millis = RawMemory.getLong(entry) * 1000 + ((RawMemory.getLong(entry + 8) * 1_125_899_907L) >>> 50);
        return unchangedSince(base, sequence) ? millis : Shim.readNanos(REALTIME_COARSE) / 1_000_000;
    }

    long coarseNanos(int clockId) {
        int sequence = sequence();
        long nanos = entryNanos(clockId) + namespaceOffset(clockId);
        return unchangedSince(address, sequence) ? nanos : FAILED;
    }

    /** Returns the wall clock minus the monotonic clock, which changes only when the wall clock is set. */
    long wallOffsetNanos() {
        int sequence = sequence();
        long nanos = entryNanos(REALTIME_COARSE) - entryNanos(MONOTONIC_COARSE) - monotonicOffsetNanos;
        return unchangedSince(address, sequence) ? nanos : FAILED;
    }

    /** Tells whether the kernel, at this moment, trusts the CPU's counter enough to keep time by it. */
    boolean runsOnCounter() {
        return RawMemory.getInt(address + layout.seq() + 4) == MODE_COUNTER;
    }

    /** Reads a fine clock from the CPU's counter. It also fails while the kernel keeps time by something else. */
    long fineNanos(int clockId, boolean ordered) {
        long nanos = NativeReads.counterNanos(
                address + layout.seq(), address + layout.mult(), address + layout.entry(clockId), ordered);
        return nanos == FAILED ? FAILED : nanos + namespaceOffset(clockId);
    }

    long entryNanos(int clockId) {
        long entry = address + layout.entry(clockId);
        return RawMemory.getLong(entry) * NANOS_PER_SECOND + RawMemory.getLong(entry + 8);
    }

    private long namespaceOffset(int clockId) {
        return clockId == ClockPair.MONOTONIC || clockId == MONOTONIC_COARSE ? monotonicOffsetNanos : 0;
    }
}

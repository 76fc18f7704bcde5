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

    /** Cycles below 2^31 times a 32-bit multiplier cannot overflow. The kernel resets the count every tick. */
    private static final int SAFE_CYCLE_BITS = 31;

    int sequence() {
        int sequence = RawMemory.getInt(address + layout.seq());
        VarHandle.acquireFence();
        return sequence;
    }

    private boolean unchangedSince(int sequence) {
        VarHandle.acquireFence();
        // One comparison does for both conditions: an odd sequence, with its low bit cleared, matches no later one.
        return RawMemory.getInt(address + layout.seq()) == (sequence & ~1);
    }

    long coarseEpochMillis() {
        int sequence = sequence();
        long entry = address + layout.entry(REALTIME_COARSE);
        // Exactly nanos / 1,000,000 for any 32-bit count, and cheaper than a 64-bit division.
        long millis = RawMemory.getLong(entry) * 1000 + ((RawMemory.getLong(entry + 8) * 1_125_899_907L) >>> 50);
        return unchangedSince(sequence) ? millis : FAILED;
    }

    long coarseNanos(int clockId) {
        int sequence = sequence();
        long nanos = entryNanos(clockId) + namespaceOffset(clockId);
        return unchangedSince(sequence) ? nanos : FAILED;
    }

    /** Returns the wall clock minus the monotonic clock, which changes only when the wall clock is set. */
    long wallOffsetNanos() {
        int sequence = sequence();
        long nanos = entryNanos(REALTIME_COARSE) - entryNanos(MONOTONIC_COARSE) - monotonicOffsetNanos;
        return unchangedSince(sequence) ? nanos : FAILED;
    }

    /** Tells whether the kernel, at this moment, trusts the CPU's counter enough to keep time by it. */
    boolean runsOnCounter() {
        return RawMemory.getInt(address + layout.seq() + 4) == MODE_COUNTER;
    }

    /**
     * Turns a counter reading into time, as the vDSO does. The scale is the kernel's current one, so NTP's steering
     * and steps of the wall clock apply at once.
     *
     * @param sequence what {@link #sequence} gave before the counter was read
     */
    long fineNanos(int clockId, int sequence, long counter) {
        long cycles = counter - RawMemory.getLong(address + layout.seq() + 8);
        long entry = address + layout.entry(clockId);
        long mult = Integer.toUnsignedLong(RawMemory.getInt(address + layout.mult()));
        int shift = RawMemory.getInt(address + layout.mult() + 4);
        long nanos = RawMemory.getLong(entry) * NANOS_PER_SECOND
                + ((RawMemory.getLong(entry + 8) + cycles * mult) >>> shift)
                + namespaceOffset(clockId);
        return cycles >>> SAFE_CYCLE_BITS == 0 && runsOnCounter() && unchangedSince(sequence) ? nanos : FAILED;
    }

    long entryNanos(int clockId) {
        long entry = address + layout.entry(clockId);
        return RawMemory.getLong(entry) * NANOS_PER_SECOND + RawMemory.getLong(entry + 8);
    }

    private long namespaceOffset(int clockId) {
        return clockId == ClockPair.MONOTONIC || clockId == MONOTONIC_COARSE ? monotonicOffsetNanos : 0;
    }
}

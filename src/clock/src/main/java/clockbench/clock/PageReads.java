package clockbench.clock;

import static clockbench.clock.ClockPair.NANOS_PER_SECOND;

/**
 * Reads the kernel's time data under its sequence lock. A read makes one try, and gives {@link #FAILED} if the kernel
 * was writing: callers then ask the kernel, so nothing here can spin.
 *
 * <p>Each method takes the sequence's address as {@code head}, and a clock's distance from it as {@code entry}. They are
 * parameters, not fields, so that the JIT can fold a caller's constant distances.
 */
final class PageReads {
    static final long FAILED = Long.MIN_VALUE;

    private PageReads() {}

    static int sequence(long head) {
        int sequence = RawMemory.getInt(head);
        RawMemory.loadFence();
        return sequence;
    }

    static boolean unchangedSince(long head, int sequence) {
        RawMemory.loadFence();
        // One comparison does for both conditions: an odd sequence, with its low bit cleared, matches no later one.
        return RawMemory.getInt(head) == (sequence & ~1);
    }

    static int clockMode(long head) {
        return RawMemory.getInt(head + 4);
    }

    /** The hottest reads ask the kernel themselves on failure, which spares their callers a second comparison. */
    static long coarseEpochMillis(long head, int entry) {
        int sequence = sequence(head);
        // Exactly nanos / 1,000,000 for any count under a second, and cheaper than a 64-bit division.
        long millis = RawMemory.getLong(head + entry) * 1000
                + ((RawMemory.getLong(head + entry + 8) * 1_125_899_907L) >>> 50);
        return unchangedSince(head, sequence) ? millis : Shim.readNanos(ClockPair.REALTIME_COARSE) / 1_000_000;
    }

    static long coarseNanos(long head, int entry, long namespaceOffsetNanos, int clockId) {
        int sequence = sequence(head);
        long nanos = entryNanos(head, entry) + namespaceOffsetNanos;
        return unchangedSince(head, sequence) ? nanos : Shim.readNanos(clockId);
    }

    /** Returns the wall clock minus the monotonic clock, which changes only when the wall clock is set. */
    static long wallOffsetNanos(long head, int wallEntry, int monotonicEntry) {
        int sequence = sequence(head);
        long nanos = entryNanos(head, wallEntry) - entryNanos(head, monotonicEntry);
        return unchangedSince(head, sequence) ? nanos : FAILED;
    }

    static long entryNanos(long head, int entry) {
        return RawMemory.getLong(head + entry) * NANOS_PER_SECOND + RawMemory.getLong(head + entry + 8);
    }
}

package clockbench.clock;

import static clockbench.clock.PageReads.FAILED;

/**
 * The kernel's fine clocks, computed from the CPU's counter and the data page. Whenever the page cannot answer, because
 * the kernel is writing it or has left the counter for another clocksource, the read goes to the vDSO instead.
 * It does not go to the JDK, whose time under the preload library may be behind the reading before.
 */
class CounterClock implements FineClock {
    private static final KernelPage PAGE = PageFinder.Outcome.HERE.page;
    private static final int SCALE = PAGE.layout.scale();
    private static final int WALL_ENTRY = PAGE.layout.entry(REALTIME);
    private static final int MONOTONIC_ENTRY = PAGE.layout.entry(MONOTONIC);
    private static final int COARSE_WALL_ENTRY = PAGE.layout.entry(REALTIME_COARSE);
    private static final int COARSE_MONOTONIC_ENTRY = PAGE.layout.entry(MONOTONIC_COARSE);
    private static final long NAMESPACE_OFFSET_NANOS = PAGE.monotonicOffsetNanos;
    private static final int LAST_COUNTER_MODE = CounterModes.last(System.getProperty("os.arch"));

    private final long packedHead = OpaqueAddress.pack(PAGE.head);

    /** A class, not a flag in a field, so that the JIT knows which read a clock makes. */
    static final class Ordered extends CounterClock {
        @Override
        boolean ordered() {
            return true;
        }
    }

    static CounterClock open(boolean ordered) {
        PageFinder.Outcome.HERE.require();
        if (!PAGE.layout.generic) {
            throw new ClockUnavailableException("the counter clocks need the data page of Linux 4.20 or later");
        }
        String release = System.getProperty("os.version");
        if (CounterModes.isInverted(System.getProperty("os.arch"), release)) {
            throw new ClockUnavailableException("on arm64 the counter clocks need Linux 5.7, or 5.4.53 in that series,"
                    + " and this is " + release + ", whose data page may call the counter usable when it is not");
        }
        if (!kernelRunsOnCounter(PAGE.head)) {
            throw new ClockUnavailableException(
                    "the kernel is not keeping time by the CPU's counter, so nothing vouches for it");
        }
        return SelfCheck.fine(ordered ? new Ordered() : new CounterClock());
    }

    @Override
    public long epochNanos() {
        long nanos = read(WALL_ENTRY);
        return nanos != FAILED ? nanos : Shim.readNanos(REALTIME);
    }

    @Override
    public long monotonicNanos() {
        long nanos = read(MONOTONIC_ENTRY);
        return nanos != FAILED ? nanos + NAMESPACE_OFFSET_NANOS : Shim.readNanos(MONOTONIC);
    }

    @Override
    public long toEpochNanos(long monotonicNanos) {
        long head = OpaqueAddress.unpack(packedHead);
        long offset = PageReads.wallOffsetNanos(head, COARSE_WALL_ENTRY, COARSE_MONOTONIC_ENTRY);
        return offset != FAILED
                ? monotonicNanos - NAMESPACE_OFFSET_NANOS + offset
                : monotonicNanos + Shim.readNanos(REALTIME) - Shim.readNanos(MONOTONIC);
    }

    @Override
    public Mechanism mechanism() {
        return ordered() ? Mechanism.COUNTER_ORDERED : Mechanism.COUNTER;
    }

    boolean ordered() {
        return false;
    }

    /** The mode is tested before the crossing too, so that a read under another clocksource does not pay for one. */
    private long read(int entry) {
        long head = OpaqueAddress.unpack(packedHead);
        return kernelRunsOnCounter(head) ? NativeReads.counterNanos(head, SCALE, entry, ordered()) : FAILED;
    }

    private static boolean kernelRunsOnCounter(long head) {
        int mode = PageReads.clockMode(head);
        return mode >= 1 && mode <= LAST_COUNTER_MODE;
    }
}

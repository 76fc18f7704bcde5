package clockbench.clock;

/** How a clock gets its readings. Later releases may add constants. */
public enum Mechanism {
    /** The JDK's own calls. Always available, and as slow as the kernel's clocksource. */
    JDK,
    /** The kernel's coarse clocks, through JNI. */
    JNI,
    /** The kernel's coarse clocks, through JNA, which must be on the class path. Slower than a healthy JDK call. */
    JNA,
    /** The kernel's coarse clocks, through a critical downcall. Needs JDK 22 or later. */
    FFM,
    /** The kernel's coarse clocks, read from its data page. That page is no ABI, so this is never a default. */
    KERNEL_PAGE,
    /** A value kept fresh by a thread: see {@link CachedClock}. */
    CACHED,
    /**
     * The CPU's counter, scaled by the kernel's data page, and never a default.
     *
     * <p>The read is unordered: the CPU may take it while earlier instructions are still in flight. Readings never
     * go back within a thread. But one taken after seeing another thread's reading may be the smaller of the two,
     * and the ends of an interval may each be off by a stalled load, some hundreds of nanoseconds.
     */
    COUNTER,
    /** As {@link #COUNTER}, behind a fence: the reading is taken after every earlier instruction, as the JDK's is. */
    COUNTER_ORDERED
}

package clockbench.probe;

import clockbench.clock.Clocks;
import clockbench.clock.Mechanism;
import clockbench.clock.internal.NativeLibrary;

/** The natives that probes and benchmarks need and the library's users do not. Call {@link #require} first. */
public final class Kernel {
    public static final int REALTIME = 0;
    public static final int MONOTONIC = 1;
    public static final int MONOTONIC_RAW = 4;
    public static final int REALTIME_COARSE = 5;
    public static final int MONOTONIC_COARSE = 6;

    private static boolean loaded;

    private Kernel() {}

    /** Loads these natives, or throws a {@link clockbench.clock.ClockUnavailableException} with the reason. */
    public static synchronized void require() {
        if (!loaded) {
            // The JNI clock's library is built, packed and loaded in the same way, so it meets every obstacle first.
            Clocks.coarseMonotonic(Mechanism.JNI);
            NativeLibrary.load(Kernel.class, "libclockbench-probes").ifPresent(problem -> {
                throw new IllegalStateException(problem);
            });
            loaded = true;
        }
    }

    /** Crosses into C and back. */
    public static native long nothing();

    /** Returns a plain C function that does what {@link #nothing} does, for a downcall. */
    public static native long nothingAddress();

    /** Reads the CPU's counter, with no fence. */
    public static native long unorderedCounter();

    /** Returns a plain C function that does what {@link #unorderedCounter} does. */
    public static native long unorderedCounterAddress();

    /** Calls libc's {@code clock_gettime}, which takes the vDSO where it can. */
    public static native long libcNanos(int clockId);

    /** Makes the {@code clock_gettime} system call. */
    public static native long syscallNanos(int clockId);

    /** Reads the CPU's counter behind a fence. */
    static native long counter();

    /** Returns the counter's frequency where the CPU states it, as arm64 does, and otherwise 0. */
    static native long counterHertz();

    static native boolean mayRunOn(int cpu);

    /** Pins the calling thread, and tells whether that worked. */
    static native boolean pinTo(int cpu);

    /**
     * Returns twice NTP's correction, by frequency and tick together, in 65,536ths of a ppm, plus one if the clock is synchronised. Returns {@link
     * Long#MIN_VALUE} where this process may not ask.
     */
    static native long ntpState();

    /** Returns how many of the reads entered the kernel, or -1 where seccomp is refused. */
    static native int countSystemCalls(int clockId, int reads);
}

package clockbench.clock;

import clockbench.clock.internal.NativeLibrary;
import java.util.Optional;

/** Loads the native library, and declares what the clocks need of it. Call {@link #require} before any native. */
final class Shim {
    private static final Optional<String> PROBLEM =
            platformProblem().isPresent() ? platformProblem() : NativeLibrary.load(Shim.class, "libclockbench");

    private Shim() {}

    static void require() {
        refuseFor(PROBLEM);
    }

    static void requireSupportedPlatform() {
        refuseFor(platformProblem());
    }

    static void refuseFor(Optional<String> problem) {
        if (problem.isPresent()) {
            throw new ClockUnavailableException(problem.get());
        }
    }

    private static Optional<String> platformProblem() {
        try {
            String os = System.getProperty("os.name");
            if (!"Linux".equals(os)) {
                return Optional.of("this clock needs Linux, and the system is " + os);
            }
            return "32".equals(System.getProperty("sun.arch.data.model"))
                    ? Optional.of("this clock needs a 64-bit JVM")
                    : Optional.empty();
        } catch (SecurityException e) {
            return Optional.of("a security manager forbids this clock (" + e.getMessage() + ")");
        }
    }

    /** Calls {@code clock_gettime}. */
    static native long readNanos(int clockId);

    /** Calls {@code clock_getres}. */
    static native long resolutionNanos(int clockId);

    /** Scales the CPU's counter by the data page's fields at these distances from its head, or gives {@link PageReads#FAILED}. */
    static native long counterNanos(long head, long scale, long entry);

    /** Does the same behind a fence. */
    static native long orderedCounterNanos(long head, long scale, long entry);

    /** Returns a plain C function that does what {@link #readNanos} does, for a downcall. */
    static native long readNanosAddress();

    /** Likewise for {@link #counterNanos}. */
    static native long counterNanosAddress();

    static native long orderedCounterNanosAddress();

    static native int pageSize();

    /** Tells whether a load from the address would succeed, without risking a signal. */
    static native boolean isReadable(long address);
}

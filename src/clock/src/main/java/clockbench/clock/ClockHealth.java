package clockbench.clock;

import clockbench.clock.internal.PreloadState;
import clockbench.clock.internal.ReadCost;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one read of the JDK's own clock cost, at the moment when {@link Clocks#health} was called. */
public final class ClockHealth {
    // Nothing here is a lambda or a stream: a cold Java 8 takes tens of milliseconds to link its first.

    private static final String CURRENT = "/sys/devices/system/clocksource/clocksource0/current_clocksource";

    /** No read of these stays cheap, so they need no timing, which an emulator's dear JNI crossing can mislead. */
    private static final List<String> ALWAYS_SLOW = Arrays.asList("hpet", "acpi_pm");

    /** The timed system call includes a JNI crossing, so a read that enters the kernel may cost somewhat less. */
    private static final double SYSTEM_CALL_SHARE = 0.6;

    private static final String PRELOAD_LIBRARY = "libclockbench-preload.so";

    /** That library starts to answer within 30 ms of a process's first reads, and a measurement takes 3. */
    private static final int TRIES_UNDER_PRELOAD = 15;

    private final @Nullable String clocksource;
    private final PreloadState preload = PreloadState.ofThisProcess();
    private final double readNanos;
    private final boolean slow;

    private ClockHealth(double readNanos, double slowAboveNanos) {
        this.clocksource = readClocksource();
        this.readNanos = readNanos;
        this.slow = (!mayBeCured() && ALWAYS_SLOW.contains(clocksource)) || readNanos > slowAboveNanos;
    }

    static ClockHealth measure() {
        ClockHealth health = measureOnce();
        for (int tries = 1; health.mayYetImprove() && tries < TRIES_UNDER_PRELOAD; tries++) {
            health = measureOnce();
        }
        return health;
    }

    private boolean mayBeCured() {
        return preload.isAnswering() || preload == PreloadState.NOT_SHOWN;
    }

    private boolean mayYetImprove() {
        return preload == PreloadState.DECIDING || (slow && mayBeCured());
    }

    /** A read is judged beside a real system call, because a cold, throttled or emulated JVM makes both dear. */
    private static ClockHealth measureOnce() {
        try (RandomAccessFile seekable = new RandomAccessFile("/dev/null", "r")) {
            CallCosts costs = CallCosts.of(seekable);
            return new ClockHealth(
                    costs.readNanos, Math.max(ReadCost.SURELY_FAST_NANOS, SYSTEM_CALL_SHARE * costs.systemCallNanos));
        } catch (IOException | SecurityException e) {
            return new ClockHealth(CallCosts.ofReadAlone(), ReadCost.SLOW_NANOS);
        }
    }

    /** Returns the kernel's clocksource, such as {@code tsc}. It is empty off Linux, and where {@code /sys} is hidden. */
    public Optional<String> clocksource() {
        return Optional.ofNullable(clocksource);
    }

    /** Returns the cost of {@link System#nanoTime}. The JIT has had little time, so it may be above a benchmark's. */
    public double readNanos() {
        return readNanos;
    }

    /** Tells whether a read costs about as much as a system call or more, or asks a slow device. It speaks of
     * this process: one that the preload library has cured is not slow, though its machine is. */
    public boolean isSlow() {
        return slow;
    }

    /**
     * Tells whether the preload library is answering this process's reads, by the library's own account. It is false
     * where the library is missing or off, and where it passes reads on, as it does on a fast clock.
     */
    public boolean isPreloadAnswering() {
        return preload == PreloadState.ANSWERING;
    }

    /** Returns a line for a log. */
    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "the clock is %s: %.0f ns per read, on %s%s",
                slow ? "slow" : "fast",
                readNanos,
                clocksource().orElse("an unknown clocksource"),
                preloadInWords());
    }

    private String preloadInWords() {
        if (isPreloadAnswering()) {
            return ", with " + PRELOAD_LIBRARY;
        }
        if (preload == PreloadState.ABSENT) {
            return isNamedInEnvironment() ? "; " + PRELOAD_LIBRARY + " is in LD_PRELOAD, but was not loaded" : "";
        }
        if (mayBeCured()) {
            return "; " + PRELOAD_LIBRARY + " is loaded, but whether it answers is unknown";
        }
        return "; " + PRELOAD_LIBRARY + (preload.isOff() ? " is off" : " stands aside");
    }

    private static boolean isNamedInEnvironment() {
        try {
            String libraries = System.getenv("LD_PRELOAD");
            return libraries != null && libraries.contains(PreloadState.NAME);
        } catch (SecurityException e) {
            return false;
        }
    }

    private static @Nullable String readClocksource() {
        try (RandomAccessFile file = new RandomAccessFile(CURRENT, "r")) {
            return file.readLine();
        } catch (IOException | SecurityException e) {
            return null;
        }
    }
}

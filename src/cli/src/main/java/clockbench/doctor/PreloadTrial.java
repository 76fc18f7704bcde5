package clockbench.doctor;

import clockbench.stats.Figures;
import java.nio.file.Path;
import java.util.Optional;

/**
 * What a JVM's reads of the time did under the preload library, on the machine that is diagnosed.
 *
 * @param figures empty where that JVM did not live to give any
 */
public record PreloadTrial(Path library, Optional<Result> figures) {
    private static final double WORTHWHILE_SPEEDUP = 2;

    /** On a sound counter the library stays within a few microseconds, and on any other within about a tick. */
    private static final long MOST_ERROR_NANOS = 20_000;

    private static final long WORST_ERROR_NANOS = 10_000_000;

    /** {@code mostErrorNanos} is the distance from the kernel's time that 99% of reads kept within. */
    public record Result(double nanos, long stepsBack, long reads, long mostErrorNanos, long worstErrorNanos) {}

    /** Returns why the library must not be advised, as a clause. */
    Optional<String> fault(double bareNanos) {
        if (figures.isEmpty()) {
            return Optional.of("the test could not be finished");
        }
        Result result = figures.get();
        if (result.stepsBack > 0) {
            return Optional.of("time went back " + Figures.count(result.stepsBack, "time") + " under it");
        }
        if (result.mostErrorNanos > MOST_ERROR_NANOS || result.worstErrorNanos > WORST_ERROR_NANOS) {
            return Optional.of("its time was up to " + micros(result.worstErrorNanos) + " off the kernel's");
        }
        return bareNanos >= WORTHWHILE_SPEEDUP * result.nanos
                ? Optional.empty()
                : Optional.of(costs(bareNanos) + ", which is not twice as fast");
    }

    /** Returns the figures of a trial that has no fault, as a clause. */
    String merits(double bareNanos) {
        Result result = figures.orElseThrow();
        return costs(bareNanos) + ", 99% of reads were within " + micros(result.mostErrorNanos)
                + " of the kernel's time, and time never went back in " + result.reads + " reads";
    }

    /** Returns the line that starts a JVM under the library. */
    String command() {
        String path = library.toString();
        return "LD_PRELOAD=" + (path.matches("[\\w./+@-]+") ? path : "'" + path.replace("'", "'\\''") + "'")
                + " java ...";
    }

    private String costs(double bareNanos) {
        return "a read took " + Figures.of(figures.orElseThrow().nanos) + " ns instead of " + Figures.of(bareNanos);
    }

    private static String micros(long nanos) {
        return Figures.of(nanos / 1e3) + " microseconds";
    }
}

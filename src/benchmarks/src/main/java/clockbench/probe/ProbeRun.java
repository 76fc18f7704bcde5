package clockbench.probe;

import clockbench.clock.ClockUnavailableException;
import clockbench.clock.internal.PreloadState;
import java.time.Duration;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Runs every probe once, in this JVM. */
public final class ProbeRun {
    private final Map<Probe, String> words = new EnumMap<>(Probe.class);
    private final Map<Probe, Double> numbers = new EnumMap<>(Probe.class);
    private final Map<String, ClockProfile> clocks = new LinkedHashMap<>();

    private final Map<String, Supplier<Optional<ProbedClock>>> openers;

    private ProbeRun(Map<String, Supplier<Optional<ProbedClock>>> openers) {
        this.openers = openers;
    }

    /**
     * Probes the machine, and profiles those of the clocks that open.
     *
     * @param tscHertz the TSC's nominal frequency, or 0
     */
    public static Probes of(long tscHertz, Map<String, Supplier<Optional<ProbedClock>>> clocks) {
        return new ProbeRun(clocks).probe(tscHertz);
    }

    private Probes probe(long tscHertz) {
        put(Probe.FINE_NS, Cost.nanos(System::nanoTime, Duration.ofMillis(120)));
        if (shimLoads()) {
            probeWithShim(tscHertz);
        } else {
            ReadPath.byCost(numbers.getOrDefault(Probe.FINE_NS, Double.NaN)).ifPresent(path -> {
                words.put(Probe.READ_PATH, path);
                words.put(Probe.PATH_METHOD, "timing");
            });
            order(Order.NOT_TRIED);
            profile(new Profiler(System::nanoTime, 1));
        }
        return new Probes(words, numbers, clocks);
    }

    private void probeWithShim(long tscHertz) {
        Rate raw = new Rate(System::nanoTime, () -> Kernel.libcNanos(Kernel.MONOTONIC_RAW));
        Rate counter = new Rate(System::nanoTime, Kernel::counter);
        path(Probe.READ_PATH, Kernel.MONOTONIC);
        path(Probe.COARSE_PATH, Kernel.MONOTONIC_COARSE);
        put(Probe.SYSCALL_NS, Cost.nanos(() -> Kernel.syscallNanos(Kernel.MONOTONIC_COARSE), Duration.ofMillis(30)));
        order(Order.acrossCpus(System::nanoTime, Duration.ofMillis(250)));
        put(Probe.COARSE_LAG_NS, (double) Staleness.largestLagNanos(
                () -> Kernel.libcNanos(Kernel.MONOTONIC_COARSE), System::nanoTime, Duration.ofMillis(80)));
        profile(new Profiler(Kernel::counter, counter.ratio()));
        put(Probe.RAW_PPM, raw.ppm(1e9));
        long hertz = Kernel.counterHertz() > 0 ? Kernel.counterHertz() : tscHertz;
        if (hertz > 0) {
            put(Probe.COUNTER_PPM, counter.ppm((double) hertz));
        }
        long ntp = Kernel.ntpState(); // Last, since it may fork, which makes the next write to each page slow.
        if (ntp != Long.MIN_VALUE) {
            words.put(Probe.SYNCHRONIZED, Boolean.toString((ntp & 1) == 1));
            put(Probe.NTP_PPM, (double) (ntp >> 1) / 65_536);
        }
    }

    private void path(Probe probe, int clockId) {
        // The preload library makes one real read in 250 µs. If seccomp refused that one, it would pass
        // all the rest on.
        Optional<String> exact =
                PreloadState.ofThisProcess().isAnswering() ? Optional.empty() : ReadPath.bySeccomp(clockId);
        words.put(Probe.PATH_METHOD, exact.isPresent() ? "seccomp" : "timing");
        words.put(
                probe,
                exact.orElseGet(
                        () -> ReadPath.byTiming(() -> Kernel.libcNanos(clockId), () -> Kernel.syscallNanos(clockId))));
    }

    private void order(Order acrossCpus) {
        Order all = Order.withinThread(System::nanoTime, Duration.ofMillis(100)).plus(acrossCpus);
        put(Probe.BACKWARD_STEPS, (double) all.steps);
        put(Probe.BACKWARD_MAX_NS, (double) all.largestNanos);
        put(Probe.BACKWARD_READS, (double) all.reads);
        put(Probe.CROSS_CPU_STEPS, (double) acrossCpus.steps);
        put(Probe.CROSS_CPU_READS, (double) acrossCpus.reads);
    }

    private void profile(Profiler profiler) {
        Map<String, Supplier<Optional<ProbedClock>>> available = new LinkedHashMap<>();
        openers.forEach((name, opener) -> withProbe(opener, clock -> {
            profiler.warmUp(clock, Duration.ofMillis(30));
            available.put(name, opener);
        }));
        available.forEach((name, opener) ->
                withProbe(opener, clock -> clocks.put(name, profiler.profile(clock, Duration.ofMillis(60)))));
    }

    /** A clock is open only while it is read, since one may have a thread that would disturb the others. */
    private static void withProbe(Supplier<Optional<ProbedClock>> opener, Consumer<ProbedClock> action) {
        opener.get().ifPresent(opened -> {
            try (ProbedClock clock = opened) {
                action.accept(clock);
            }
        });
    }

    private void put(Probe probe, double value) {
        numbers.put(probe, Math.rint(value * 10) / 10 + 0.0); // Adding zero turns -0.0 into 0.0.
    }

    private static boolean shimLoads() {
        try {
            Kernel.require();
            return true;
        } catch (ClockUnavailableException e) {
            System.err.println("warning: most probes cannot run: " + e.getMessage());
            return false;
        }
    }
}

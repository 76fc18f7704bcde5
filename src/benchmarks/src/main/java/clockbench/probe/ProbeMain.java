package clockbench.probe;

import clockbench.bench.Catalogue;
import clockbench.clock.ClockUnavailableException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs every probe and prints the result. It has a JVM to itself: the one under test, with nothing else going on. */
public final class ProbeMain {
    /** Marks our lines, since JVM options can send logs to the same stream. */
    public static final String LINE_PREFIX = "probe: ";

    private final Map<Probe, String> words = new EnumMap<>(Probe.class);
    private final Map<Probe, Double> numbers = new EnumMap<>(Probe.class);
    private final Map<String, ClockProfile> clocks = new LinkedHashMap<>();

    private ProbeMain() {}

    /** Takes the TSC's nominal frequency in hertz, or 0, and then the benchmarks whose clocks are to be profiled. */
    public static void main(String[] args) {
        Probes probes = new ProbeMain().probe(Long.parseLong(args[0]), Arrays.asList(args));
        Stream.of(ProbeText.write(probes).split("\n")).forEach(line -> System.out.println(LINE_PREFIX + line));
        System.exit(0); // An agent among the user's JVM options may have started a thread that never ends.
    }

    private Probes probe(long tscHertz, List<String> benchmarks) {
        put(Probe.FINE_NS, Cost.nanos(System::nanoTime, Duration.ofMillis(120)));
        if (shimLoads()) {
            probeWithShim(tscHertz, benchmarks);
        } else {
            ReadPath.byCost(numbers.getOrDefault(Probe.FINE_NS, Double.NaN)).ifPresent(path -> {
                words.put(Probe.READ_PATH, path);
                words.put(Probe.PATH_METHOD, "timing");
            });
            order(Order.NOT_TRIED);
            profile(new Profiler(System::nanoTime, 1), benchmarks);
        }
        return new Probes(words, numbers, clocks);
    }

    private void probeWithShim(long tscHertz, List<String> benchmarks) {
        Rate raw = new Rate(System::nanoTime, () -> Kernel.libcNanos(Kernel.MONOTONIC_RAW));
        Rate counter = new Rate(System::nanoTime, Kernel::counter);
        path(Probe.READ_PATH, Kernel.MONOTONIC);
        path(Probe.COARSE_PATH, Kernel.MONOTONIC_COARSE);
        put(Probe.SYSCALL_NS, Cost.nanos(() -> Kernel.syscallNanos(Kernel.MONOTONIC_COARSE), Duration.ofMillis(30)));
        order(Order.acrossCpus(System::nanoTime, Duration.ofMillis(250)));
        put(Probe.COARSE_LAG_NS, (double) Staleness.largestLagNanos(
                () -> Kernel.libcNanos(Kernel.MONOTONIC_COARSE), System::nanoTime, Duration.ofMillis(80)));
        profile(new Profiler(Kernel::counter, counter.ratio()), benchmarks);
        put(Probe.RAW_PPM, raw.ppm(1e9));
        long hertz = Kernel.counterHertz() > 0 ? Kernel.counterHertz() : tscHertz;
        if (hertz > 0) {
            put(Probe.COUNTER_PPM, counter.ppm((double) hertz));
        }
    }

    private void path(Probe probe, int clockId) {
        Optional<String> exact = ReadPath.bySeccomp(clockId);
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

    private void profile(Profiler profiler, List<String> benchmarks) {
        List<Catalogue> available = new ArrayList<>();
        for (Catalogue entry : Catalogue.values()) {
            if (benchmarks.contains(entry.method())) {
                withProbe(entry, clock -> {
                    profiler.warmUp(clock, Duration.ofMillis(30));
                    available.add(entry);
                });
            }
        }
        for (Catalogue entry : available) {
            withProbe(entry, clock -> clocks.put(entry.method(), profiler.profile(clock, Duration.ofMillis(60))));
        }
    }

    /** A clock is open only while it is read, since one may have a thread that would disturb the others. */
    private static void withProbe(Catalogue entry, Consumer<ProbedClock> action) {
        entry.openProbe().ifPresent(opened -> {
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

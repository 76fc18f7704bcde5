package clockbench.bench;

import static clockbench.probe.ProbedClock.millis;
import static clockbench.probe.ProbedClock.nanos;

import clockbench.clock.ClockUnavailableException;
import clockbench.clock.Clocks;
import clockbench.probe.ProbedClock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One entry for each method of {@link ClockBenchmarks}, in the order in which tables show them. An entry whose method
 * is one read of a clock, or one wait, may also say how to probe its step and tail.
 */
@SuppressWarnings("ImmutableEnumChecker") // The probes are functions without state.
public enum Catalogue {
    EMPTY("baseline", Suite.CORE, Kind.NO_CLOCK),
    CURRENT_TIME_MILLIS(
            "currentTimeMillis", Suite.CORE, Kind.JDK, b -> millis(b::currentTimeMillis, Clocks.fineWall())),
    NANO_TIME("nanoTime", Suite.CORE, Kind.JDK, b -> nanos(b::nanoTime, Clocks.fineMonotonic())),
    INSTANT_NOW("instantNow", Suite.CORE, Kind.JDK, Catalogue::probeInstant),
    LOCAL_DATE_TIME_NOW("localDateTimeNow", Suite.ALL, Kind.JDK),
    ZONED_DATE_TIME_NOW("zonedDateTimeNow", Suite.ALL, Kind.JDK),
    COARSE_JNI("coarseJni", Suite.CORE, Kind.COARSE, b -> millis(b::coarseJni, ClockBenchmarks.Jni.CLOCK)),
    COARSE_JNA("coarseJna", Suite.CORE, Kind.COARSE, b -> millis(b::coarseJna, ClockBenchmarks.Jna.CLOCK)),
    COARSE_KERNEL_PAGE(
            "coarseKernelPage", Suite.CORE, Kind.COARSE, b -> millis(b::coarseKernelPage, ClockBenchmarks.Page.CLOCK)),
    COARSE_KERNEL_PAGE_MONOTONIC(
            "coarseKernelPageMonotonic",
            Suite.ALL,
            Kind.COARSE,
            b -> nanos(b::coarseKernelPageMonotonic, ClockBenchmarks.MonotonicPage.CLOCK)),
    EMPTY_JNI("emptyJni", Suite.ALL, Kind.NO_CLOCK),
    EMPTY_FFM("emptyFfm", Suite.ALL, Kind.NO_CLOCK),
    COARSE_JNA_INTERFACE("coarseJnaInterface", Suite.ALL, Kind.COARSE),
    COARSE_FFM("coarseFfm", Suite.ALL, Kind.COARSE, b -> millis(b::coarseFfm, ClockBenchmarks.Ffm.CLOCK)),
    COARSE_CACHED("coarseCached", Suite.ALL, Kind.COARSE, Catalogue::probeCached),
    BARE_COUNTER("bareCounter", Suite.ALL, Kind.NO_CLOCK),
    FINE_COUNTER("fineCounter", Suite.ALL, Kind.COUNTER, b -> nanos(b::fineCounter, ClockBenchmarks.Counter.CLOCK)),
    FINE_COUNTER_ORDERED(
            "fineCounterOrdered",
            Suite.ALL,
            Kind.COUNTER,
            b -> nanos(b::fineCounterOrdered, ClockBenchmarks.OrderedCounter.CLOCK)),
    SPAN_JDK("spanJdk", Suite.ALL, Kind.OTHER),
    SPAN_COUNTER("spanCounter", Suite.ALL, Kind.COUNTER),
    LIBC_MONOTONIC("libcMonotonic", Suite.ALL, Kind.OTHER),
    SYSCALL_MONOTONIC("syscallMonotonic", Suite.ALL, Kind.OTHER),
    THREAD_CPU_TIME("threadCpuTime", Suite.ALL, Kind.OTHER),
    THREAD_USER_TIME("threadUserTime", Suite.ALL, Kind.OTHER),
    PROCESS_CPU_TIME("processCpuTime", Suite.ALL, Kind.OTHER),
    PARK_NANOS("parkNanos", Suite.ALL, Kind.WAIT, b -> ProbedClock.waiting(b::parkNanos)),
    SLEEP_NANOS("sleepNanos", Suite.ALL, Kind.WAIT, b -> ProbedClock.waiting(b::sleepNanos));

    /** Each suite holds those before it. */
    public enum Suite {
        CORE,
        ALL
    }

    public enum Kind {
        /** Reads no clock of the kernel's: the harness, a crossing or the bare counter. */
        NO_CLOCK,
        /** One read of one of the JDK's clocks. */
        JDK,
        /** A clock that advances by ticks, without asking the clocksource. */
        COARSE,
        /** A clock that scales the CPU's counter. It can be opened only while the kernel keeps time by that counter. */
        COUNTER,
        /** A short wait, whose cost is the time that passed. */
        WAIT,
        OTHER;

        /** Tells whether the cost cannot depend on the clocksource, so that a sweep which finds a difference was disturbed. */
        public boolean ignoresTheClocksource() {
            return this == NO_CLOCK || this == COARSE;
        }
    }

    private final String method;
    private final Suite suite;
    private final Kind kind;
    private final @Nullable Function<ClockBenchmarks, ProbedClock> probe;

    Catalogue(String method, Suite suite, Kind kind) {
        this(method, suite, kind, null);
    }

    Catalogue(String method, Suite suite, Kind kind, @Nullable Function<ClockBenchmarks, ProbedClock> probe) {
        this.probe = probe;
        this.method = method;
        this.suite = suite;
        this.kind = kind;
    }

    /** Returns the method's name, which is the benchmark's name in every table, file and option. */
    public String method() {
        return method;
    }

    public Kind kind() {
        return kind;
    }

    /** Returns the JMH pattern that selects this benchmark and no other. */
    public String pattern() {
        return "^" + Pattern.quote(ClockBenchmarks.class.getName() + "." + method) + "$";
    }

    /** Opens the clock for the probes. It is empty for a row without a probe, and for an unavailable clock: ask for that once. */
    public Optional<ProbedClock> openProbe() {
        try {
            return Optional.ofNullable(probe).map(open -> open.apply(new ClockBenchmarks()));
        } catch (ExceptionInInitializerError e) {
            if (e.getCause() instanceof ClockUnavailableException) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** Looks a name up in any letter case. */
    public static Optional<Catalogue> find(String typed) {
        for (Catalogue entry : values()) {
            if (entry.method.equalsIgnoreCase(typed)) {
                return Optional.of(entry);
            }
        }
        return Optional.empty();
    }

    public static List<String> names(Suite suite) {
        return Stream.of(values())
                .filter(entry -> entry.suite.compareTo(suite) <= 0)
                .map(Catalogue::method)
                .collect(Collectors.toList());
    }

    /** Tells whether a row is one of ours, and of this kind. */
    public static boolean is(Kind kind, String benchmark) {
        return find(benchmark).filter(entry -> entry.kind == kind).isPresent();
    }

    /** The Instant is kept, so that it is allocated here as it is in the benchmark. */
    private static ProbedClock probeInstant(ClockBenchmarks benchmarks) {
        AtomicReference<Instant> kept = new AtomicReference<>();
        return nanos(
                () -> {
                    Instant now = benchmarks.instantNow();
                    kept.lazySet(now);
                    return now.getEpochSecond() * 1_000_000_000 + now.getNano();
                },
                Clocks.fineWall());
    }

    private static ProbedClock probeCached(ClockBenchmarks benchmarks) {
        States.Cached state = new States.Cached();
        state.start();
        return millis(() -> benchmarks.coarseCached(state), state.clock).closedBy(state::close);
    }
}

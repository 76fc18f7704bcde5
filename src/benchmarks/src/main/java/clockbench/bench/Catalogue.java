package clockbench.bench;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One entry for each method of {@link ClockBenchmarks}, in the order in which tables show them. */
public enum Catalogue {
    BASELINE("baseline", Suite.CORE, Kind.NO_CLOCK),
    CURRENT_TIME_MILLIS("currentTimeMillis", Suite.CORE, Kind.JDK),
    NANO_TIME("nanoTime", Suite.CORE, Kind.JDK),
    INSTANT_NOW("instantNow", Suite.CORE, Kind.JDK),
    COARSE_JNI("coarseJni", Suite.CORE, Kind.COARSE),
    COARSE_JNA("coarseJna", Suite.CORE, Kind.COARSE),
    COARSE_KERNEL_PAGE("coarseKernelPage", Suite.CORE, Kind.COARSE),
    EMPTY_JNI("emptyJni", Suite.ALL, Kind.NO_CLOCK),
    COARSE_JNA_INTERFACE("coarseJnaInterface", Suite.ALL, Kind.COARSE),
    COARSE_FFM("coarseFfm", Suite.ALL, Kind.COARSE),
    COARSE_CACHED("coarseCached", Suite.ALL, Kind.COARSE),
    FINE_COUNTER("fineCounter", Suite.ALL, Kind.COUNTER),
    FINE_COUNTER_ORDERED("fineCounterOrdered", Suite.ALL, Kind.COUNTER),
    SPAN_JDK("spanJdk", Suite.ALL, Kind.OTHER),
    SPAN_COUNTER("spanCounter", Suite.ALL, Kind.COUNTER),
    LIBC_MONOTONIC("libcMonotonic", Suite.ALL, Kind.OTHER),
    SYSCALL_MONOTONIC("syscallMonotonic", Suite.ALL, Kind.OTHER),
    THREAD_CPU_TIME("threadCpuTime", Suite.ALL, Kind.OTHER);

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
        OTHER;

        /** Tells whether the cost cannot depend on the clocksource, which makes the row a sweep's control. */
        public boolean isControl() {
            return this == NO_CLOCK || this == COARSE;
        }
    }

    private final String method;
    private final Suite suite;
    private final Kind kind;

    Catalogue(String method, Suite suite, Kind kind) {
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

    /** Looks a name up in any letter case. */
    public static Optional<Catalogue> find(String typed) {
        return Stream.of(values())
                .filter(entry -> entry.method.equalsIgnoreCase(typed))
                .findFirst();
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
}

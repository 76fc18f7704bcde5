package clockbench.bench;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names of the methods of {@link ClockBenchmarks}, in the order in which tables show them. */
public final class Catalogue {
    public static final List<String> CORE = List.of(
            "baseline", "currentTimeMillis", "nanoTime", "instantNow", "coarseJni", "coarseJna", "coarseKernelPage");

    public static final List<String> ALL = Stream.concat(
                    CORE.stream(),
                    Stream.of(
                            "emptyJni",
                            "coarseJnaInterface",
                            "coarseFfm",
                            "coarseCached",
                            "fineCounter",
                            "fineCounterOrdered",
                            "spanJdk",
                            "spanCounter",
                            "libcMonotonic",
                            "syscallMonotonic",
                            "threadCpuTime"))
            .toList();

    private Catalogue() {}

    /** Looks a name up in any letter case. */
    public static Optional<String> find(String typed) {
        return ALL.stream().filter(typed::equalsIgnoreCase).findFirst();
    }

    /** Returns the JMH pattern that selects one benchmark and no other. */
    public static String pattern(String name) {
        return "^" + Pattern.quote(ClockBenchmarks.class.getName() + "." + name) + "$";
    }
}

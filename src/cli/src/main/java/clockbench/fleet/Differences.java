package clockbench.fleet;

import clockbench.host.Fact;
import clockbench.host.JavaRelease;
import clockbench.judge.RunCosts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** How the machines behind two runs differ, apart from their costs. */
public final class Differences {
    public static final String READ_PATHS =
            "Only one of the two machines needs a system call to read the time, which is slow. That is more often a setting than the hardware.";

    private static final List<Fact> SHOWN = List.of(
            Fact.INSTANCE_TYPE,
            Fact.CPU,
            Fact.CPUS,
            Fact.ARCH,
            Fact.KERNEL,
            Fact.JDK,
            Fact.JVM_ARGS,
            Fact.BLACKHOLE,
            Fact.PRELOAD);

    private Differences() {}

    public record Difference(String what, String base, String candidate) {
        /** Returns false also where one of the runs did not record it. */
        boolean isKnown() {
            return !base.isEmpty() && !candidate.isEmpty() && !base.equals(candidate);
        }
    }

    static Difference of(String what, RunCosts base, RunCosts candidate, Function<RunCosts, String> value) {
        return new Difference(what, value.apply(base), value.apply(candidate));
    }

    static Difference of(Fact fact, RunCosts base, RunCosts candidate) {
        return of(fact.title(), base, candidate, run -> run.fact(fact));
    }

    /** Returns the differences between the runs that a node's verdict rests on. */
    static List<Difference> of(Standing standing) {
        return standing.pairsOfRuns().stream()
                .flatMap(pair -> between(pair.base().run(), pair.candidate().run()))
                .filter(difference -> !difference.base().equals(difference.candidate()))
                .distinct()
                .toList();
    }

    private static Stream<Difference> between(RunCosts base, RunCosts candidate) {
        return Stream.concat(
                Stream.of(
                        of("Clocksource", base, candidate, RunCosts::clocksourceName),
                        of("Read path", base, candidate, RunCosts::readPath)),
                SHOWN.stream().map(fact -> of(fact, base, candidate)));
    }

    /** Returns a sentence for each difference that can move a cost by itself. */
    static Stream<String> caveats(RunCosts base, RunCosts candidate, boolean hasRowsOnAllCpus) {
        List<String> caveats = new ArrayList<>();
        if (of("", base, candidate, run -> JavaRelease.of(run.fact(Fact.JDK))).isKnown()) {
            caveats.add("The JDKs differ, which alone moves instantNow and the JNI, JNA and FFM rows.");
        }
        if (base.run().isPreloaded() != candidate.run().isPreloaded()) {
            caveats.add(
                    "Only one of the two was measured with the preload library, whose costs are not the machine's own.");
        } else if (of(Fact.JVM_ARGS, base, candidate).isKnown()) {
            caveats.add("The JVMs' options differ, which alone can move every row.");
        }
        if (of(Fact.BLACKHOLE, base, candidate).isKnown()) {
            caveats.add(
                    "JMH consumed the results in different ways (its blackhole mode), which alone moves every row by a few nanoseconds.");
        }
        if (hasRowsOnAllCpus && of(Fact.CPUS, base, candidate).isKnown()) {
            caveats.add("The CPU counts differ, so the all-CPU rows ran with different numbers of threads.");
        }
        if (of("", base, candidate, RunCosts::readPath).isKnown()) {
            caveats.add(READ_PATHS);
        }
        return caveats.stream();
    }
}

package clockbench.measure.suite;

import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.jvm.Jvm;
import clockbench.jvm.Preload;
import clockbench.jvm.Redaction;
import clockbench.result.Task;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The benchmarks of a run: ours, or those in a team's own jar.
 *
 * @param jar empty for ours
 * @param allowsCompilerBlackholes whether its JMH is new enough
 * @param picked whether the user named these benchmarks, and did not just take all that there are
 */
public record Suite(Optional<Path> jar, List<Workload> workloads, boolean allowsCompilerBlackholes, boolean picked) {
    public static Suite of(List<Task> tasks) {
        return new Suite(Optional.empty(), tasks.stream().map(Workload::of).toList(), true, true);
    }

    public Suite with(List<Workload> others) {
        return new Suite(jar, others, allowsCompilerBlackholes, picked);
    }

    /** Returns the rows, of which a {@code @Group} has one for each member. */
    public List<Task> tasks() {
        return workloads.stream()
                .flatMap(workload -> workload.members().stream().map(workload::row))
                .toList();
    }

    public Blackhole blackhole(List<Jvm> jvms) {
        return allowsCompilerBlackholes ? Blackhole.commonTo(jvms) : Blackhole.FULL_DONTINLINE;
    }

    /**
     * Returns a fork's executable and options. A team's own benchmarks keep the heap and the collector that they would have without us.
     * The empty benchmark is alive beside every fork, so it takes no large heap, and beside a jar's no option that may own a port.
     */
    public List<String> command(Jvm jvm, Workload workload) {
        if (!workload.isOurs()) {
            List<String> own = workload.method().jvmArguments();
            return jvm.launch(workload.alternates() ? jvm.withTouchedHeap(own) : own);
        }
        Jvm own = jar.isPresent() ? jvm.withoutOptions() : workload.isEmptyBenchmark() ? jvm.withoutHeapOptions() : jvm;
        return own.launch(own.leanArguments());
    }

    /** Adds to a machine's facts how this suite is run in one of its JVMs. */
    public Host describe(Host machine, Jvm jvm, List<Jvm> all) {
        Stream<String> ofTheSuite = jar.isPresent()
                ? workloads.stream()
                        .flatMap(workload -> workload.method().jvmArguments().stream())
                        .distinct()
                : jvm.leanArguments().stream();
        String arguments = Redaction.ofArguments(
                Stream.of(ofTheSuite, jvm.options().all().stream(), jvm.preload().map(library -> Preload.MARK).stream())
                        .flatMap(part -> part)
                        .toList());
        String given = Redaction.ofArguments(jvm.options().typed());
        return machine.with(Fact.JDK, jvm.version())
                .with(Fact.JVM_ARGS, arguments.isEmpty() ? Fact.NONE : arguments)
                .with(Fact.GIVEN_JVM_ARGS, given.isEmpty() ? Fact.NONE : given)
                .with(
                        Fact.PRELOAD,
                        jvm.preload()
                                .map(library -> library.forced() ? "forced" : "on")
                                .orElse(""))
                .with(Fact.BLACKHOLE, blackhole(all).words());
    }
}

package clockbench.measure;

import clockbench.document.Markup;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.jvm.Jvm;
import clockbench.jvm.Preload;
import clockbench.measure.forks.Schedule;
import clockbench.measure.suite.Suite;
import clockbench.result.Plan;
import clockbench.result.store.RunFolder;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the user asked to have measured, checked. It becomes a plan once the clocksources are known. */
public record Request(String label, Host machine, Suite suite, List<Jvm> jvms, int rounds) {
    /** Classes that were not packaged have none. */
    private static final String VERSION =
            Objects.requireNonNullElse(Request.class.getPackage().getImplementationVersion(), "");

    /**
     * Adds the first JVM again, under the preload library. The library takes seconds to notice another clocksource, and
     * a sweep switches many times a second, so there it is never left to step aside.
     */
    public Request withPreload(boolean switching) {
        Preload library = switching ? Preload.require().force() : Preload.require();
        return new Request(
                label,
                machine,
                suite,
                Stream.concat(jvms.stream(), Stream.of(jvms.get(0).under(library)))
                        .toList(),
                rounds);
    }

    /** Takes the active clocksource first. */
    public Plan plan(List<String> clocksources) {
        String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
        String id =
                now.replaceAll("[-:]", "") + "-" + UUID.randomUUID().toString().substring(0, 8);
        return new Plan(
                id,
                label,
                now,
                jvms.stream()
                        .map(jvm -> suite.describe(machine.with(Fact.TOOL_VERSION, VERSION), jvm, jvms))
                        .toList(),
                clocksources,
                rounds,
                suite.tasks());
    }

    /** Returns what {@code --dry-run} prints. */
    public String describe(Plan plan, RunFolder folder) {
        Schedule schedule = new Schedule(suite, jvms, plan.clocksources());
        int switches = schedule.mostSwitches(plan.rounds());
        return "Clocksources: " + String.join(", ", plan.clocksources()) + " (the first is active)\n"
                + "Benchmarks:   "
                + plan.tasks().stream()
                        .map(task -> Markup.oneLine(task.benchmark())
                                + (task.threads() == 1 ? "" : " on " + task.threads() + " threads"))
                        .collect(Collectors.joining(", "))
                + plan.jvms().stream()
                        .map(jvm -> "\nJVM:          " + jvm.get(Fact.JDK) + ", with options " + jvm.get(Fact.JVM_ARGS))
                        .collect(Collectors.joining())
                + "\nRounds:       " + plan.rounds() + ", each with one fork of every benchmark\n"
                + (switches == 0
                        ? ""
                        : "Switches:     up to " + switches
                                + " switches to each clocksource. Each marks the clock as not synchronised\n"
                                + "              until the time daemon next sets it, which may raise an alert\n")
                + "Run folder:   " + Markup.oneLine(folder.path().toString()) + "\n"
                + "Duration:     about "
                + schedule.estimatedSeconds(plan.rounds()) + " s\n";
    }
}

package clockbench.impact;

import clockbench.bench.Catalogue;
import clockbench.doctor.Evidence;
import clockbench.error.BadInputException;
import clockbench.host.Fact;
import clockbench.host.JavaRelease;
import clockbench.judge.ComparedMachine;
import clockbench.judge.CostRatio;
import clockbench.judge.Tolerance;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.Source;
import clockbench.stats.Estimate;
import clockbench.stats.Figures;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What a clock read would cost elsewhere, by the runs of the profiled machine and of the candidates. */
public final class Projections {
    private static final String SAME_WORK = " The projection assumes the same work and the same number of reads, that"
            + " all other code costs what it does now, and that a read in the application scales as the one-thread"
            + " benchmark does. The range covers the profile's sampling error and the cost ratio's 95% interval";

    private final ComparedMachine from;
    private final List<Target> targets = new ArrayList<>();
    private final String assumptions;

    private enum Change {
        MACHINE,
        CLOCKSOURCE,
        COARSE_CLOCK
    }

    private record Target(String name, Change change, Estimate ratio) {
        /** A coarse clock in Java does nothing for the kernel's own reads. */
        Projection of(ClockShare profile) {
            return switch (change) {
                case MACHINE -> Projection.betweenRuns(name, profile.clock(), ratio);
                case CLOCKSOURCE -> Projection.withinRun(name, profile.clock(), ratio);
                case COARSE_CLOCK -> Projection.withinRun(name, profile.applicationAtLeast(), ratio);
            };
        }
    }

    /**
     * Of several JVMs in {@code from}, takes the profiled one's release, then one that a candidate has too, then the first.
     *
     * @param from the profiled machine, once for each JVM
     * @param to each candidate likewise, or none to project within {@code from}
     * @param javaVersion the profiled JVM's, or empty where the profile does not say
     */
    public Projections(List<ComparedMachine> from, List<List<ComparedMachine>> to, String javaVersion) {
        List<String> releases =
                to.stream().flatMap(List::stream).map(Projections::release).toList();
        this.from = Collections.max(
                from,
                Comparator.comparing((ComparedMachine jvm) -> release(jvm).equals(JavaRelease.of(javaVersion)))
                        .thenComparing(jvm -> Collections.frequency(releases, release(jvm))));
        assumptions = to.isEmpty() ? addOwnClocks() : addMachines(to);
    }

    private String addMachines(List<List<ComparedMachine>> candidates) {
        List<String> used = new ArrayList<>();
        for (List<ComparedMachine> jvms : candidates) {
            ComparedMachine to = from.counterpartAmong(jvms);
            CostRatio cost = CostRatio.ofARead(from, to)
                    .orElseThrow(() -> new BadInputException("--from and --to's " + to.name() + " have none of the"
                            + " JDK's clocks in common; give runs that measured nanoTime on one thread"));
            targets.add(new Target(to.name() + " (" + to.clocksource() + ")", Change.MACHINE, cost.ratio()));
            used.add(cost.basis().word() + " costs on " + describe(to));
        }
        return "Each ratio is over " + describe(from) + ", and is of " + String.join("; ", used)
                + "." + SAME_WORK + ", made " + Figures.whole(100 * Tolerance.COMPARE.margin())
                + "% wider since runs drift.";
    }

    private String addOwnClocks() {
        Run run = from.run();
        String clock = fineClock()
                .orElseThrow(() -> new BadInputException(
                        "--from measured none of the JDK's clocks; give a run that measured nanoTime on one thread"));
        for (Source other : Evidence.of(run).others()) {
            other.row(clock, 1)
                    .map(Row::ratio)
                    .ifPresent(
                            ratio -> targets.add(new Target("clocksource " + other.name(), Change.CLOCKSOURCE, ratio)));
        }
        String paired = targets.isEmpty() ? "" : " A clocksource's ratio is the sweep's paired one.";
        String coarse = "";
        for (Row row : run.active().rows()) {
            Optional<CostRatio> cost = CostRatio.between(from, clock, from, row.benchmark());
            if (Catalogue.is(Catalogue.Kind.COARSE, row.benchmark()) && row.threads() == 1 && cost.isPresent()) {
                targets.add(new Target(
                        row.benchmark(), Change.COARSE_CLOCK, cost.get().ratio()));
                coarse = " A coarse clock's ratio is of " + cost.get().basis().word() + " costs. It applies to the"
                        + " application's reads alone, and holds only if every caller can do with a tick's precision.";
            }
        }
        if (targets.isEmpty()) {
            throw new BadInputException("--from has no other clocksource and no coarse clock to project to;"
                    + " add --to RUN, or give a default sweep");
        }
        return "The costs are set against " + clock + " on " + describe(from) + "." + paired + coarse + SAME_WORK + ".";
    }

    private Optional<String> fineClock() {
        return from.run().active().fineRead().map(Row::benchmark);
    }

    public List<Projection> rows(ClockShare profile) {
        return targets.stream().map(target -> target.of(profile)).toList();
    }

    /** Returns the rows that are of other machines. */
    public List<Projection> moves(ClockShare profile) {
        return targets.get(0).change() == Change.MACHINE ? rows(profile) : List.of();
    }

    /** A ratio over another clocksource than the profile's can be wrong many times over. */
    public Optional<String> mismatch(ClockShare profile) {
        return profile.clocksource()
                .filter(seen -> !seen.equals(from.clocksource()))
                .map(seen -> "The profile was taken on " + seen + ", but --from was measured on " + from.clocksource()
                        + ", so the projections may be far off. Give a run of the profiled machine as it was.");
    }

    public String assumptions() {
        return assumptions;
    }

    private static String describe(ComparedMachine machine) {
        String jdk = machine.fact(Fact.JDK);
        String arguments = machine.fact(Fact.JVM_ARGS);
        return machine.run().label() + " (" + machine.clocksource() + (jdk.isEmpty() ? "" : ", JDK " + jdk)
                + (arguments.isEmpty() ? "" : ", " + arguments) + ")";
    }

    private static String release(ComparedMachine machine) {
        return JavaRelease.of(machine.fact(Fact.JDK));
    }
}

package clockbench.impact.projection;

import clockbench.bench.Catalogue;
import clockbench.error.BadInputException;
import clockbench.host.Fact;
import clockbench.host.JavaRelease;
import clockbench.impact.share.ClockShare;
import clockbench.impact.share.ProfileSummary;
import clockbench.impact.share.Share;
import clockbench.judge.CostRatio;
import clockbench.judge.RunCosts;
import clockbench.judge.Tolerance;
import clockbench.result.Clocksource;
import clockbench.result.Row;
import clockbench.stats.Figures;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What a profile's reads would cost elsewhere, by the runs of the profiled machine and of the candidates.
 *
 * @param moves the rows that are of other machines as they are
 * @param cured the candidates whose slow clock the preload library cures, or with no candidates the profiled machine if it does
 * @param misfit why there are no rows, if the profile is not of the machine that it was set against
 */
public record Projections(
        List<Projection> rows,
        List<Projection> moves,
        List<CuredMachine> cured,
        String assumptions,
        Optional<String> misfit) {
    private static final String LIBRARY = "the preload library";

    private static final String SAME_WORK = " The projection assumes the same work and the same number of reads, that"
            + " all other code costs what it does now, and that a read in the application scales as the one-thread"
            + " benchmark does. The range covers the profile's sampling error and the cost ratio's own range";

    /** Refuses runs from which no profile could be projected, before a long one is taken. */
    public static void requireUsable(List<RunCosts> from, List<List<RunCosts>> to) {
        RunCosts base = jvmOf(from, to, "");
        if (base.clocksource().fineRead().isEmpty()) {
            throw new BadInputException(
                    "--from measured none of the JDK's clocks; give a run that measured nanoTime on one thread");
        }
        to.forEach(jvms -> costOfMove(base, base.counterpartAmong(jvms)));
        if (to.isEmpty()
                && cures(base, from, Share.sampled(0, 1), Share.sampled(0, 1)).isEmpty()) {
            throw new BadInputException(
                    "--from has no other clocksource, preload library or coarse clock to project to;"
                            + " add --to RUN, or give a default sweep");
        }
    }

    /**
     * Projects a profile by the costs that runs measured.
     *
     * @param from the profiled machine, once for each JVM
     * @param to each candidate likewise, or none to project the cures within {@code from}
     * @param javaVersion the profiled JVM's, or empty where the profile does not say
     */
    public static Projections of(ClockShare share, List<RunCosts> from, List<List<RunCosts>> to, String javaVersion) {
        ProfileSummary profile = share.summary();
        RunCosts bare = jvmOf(from, to, javaVersion);
        // Reads that stay out of a slow machine's kernel were answered by the library.
        RunCosts jvm = Projection.misfit(profile, bare).isEmpty()
                ? bare
                : underLibrary(bare, from)
                        .filter(twin -> Projection.misfit(profile, twin).isEmpty())
                        .orElse(bare);
        Optional<String> misfit = Projection.misfit(profile, jvm);
        if (misfit.isPresent()) {
            return new Projections(List.of(), List.of(), List.of(), "", misfit);
        }
        RunCosts base = Projection.asProfiled(profile, jvm);
        if (to.isEmpty()) {
            String assumptions = "The costs are set against " + describe(base) + ". The preload library and a coarse"
                    + " clock change the application's reads alone. A coarse clock tells the time in steps of 1 to 10 ms."
                    + SAME_WORK + ".";
            List<CuredMachine> cured =
                    underLibrary(bare, from).flatMap(twin -> CuredMachine.of(bare, twin, Optional.empty())).stream()
                            .toList();
            return new Projections(
                    cures(base, from, profile.clock(), share.application()), List.of(), cured, assumptions, misfit);
        }
        return toMachines(share, base, to);
    }

    private static Projections toMachines(ClockShare share, RunCosts base, List<List<RunCosts>> candidates) {
        List<Projection> rows = new ArrayList<>();
        List<Projection> moves = new ArrayList<>();
        List<CuredMachine> cured = new ArrayList<>();
        List<String> used = new ArrayList<>();
        Share clock = share.summary().clock();
        for (List<RunCosts> jvms : candidates) {
            RunCosts to = base.counterpartAmong(jvms);
            CostRatio cost = costOfMove(base, to);
            Projection move = Projection.betweenRuns(to.name(), clock, cost.ratio());
            moves.add(move);
            rows.add(move);
            used.add(describe(to) + " by " + cost.basis().shown() + " costs");
            // The kernel's own reads cost there what they do without the library.
            Share kernels = new Share(share.kernelsOwn(), share.kernelsOwn(), share.kernelsOwn());
            underLibrary(to, jvms)
                    .ifPresent(twin -> CostRatio.ofARead(base, twin).ifPresent(withLibrary -> {
                        Projection row = Projection.betweenRuns(
                                        to.name() + " with " + LIBRARY, share.application(), withLibrary.ratio())
                                .plus(Projection.betweenRuns("", kernels, cost.ratio()));
                        rows.add(row);
                        CuredMachine.of(to, twin, Optional.of(row)).ifPresent(cured::add);
                    }));
        }
        String assumptions = "Projected from " + describe(base) + " to " + String.join(", and to ", used) + "."
                + SAME_WORK + ", made " + Figures.whole(100 * Tolerance.COMPARE.margin()) + "% wider since runs drift.";
        return new Projections(rows, moves, cured, assumptions, Optional.empty());
    }

    /** In the order in which to take them. Only a clocksource does anything for the kernel's own reads. */
    private static List<Projection> cures(RunCosts base, List<RunCosts> jvms, Share all, Share application) {
        List<Projection> rows = new ArrayList<>();
        for (Clocksource other : base.run().clocksources()) {
            if (!other.name().equals(base.clocksourceName())) {
                CostRatio.ofARead(base, base.under(other.name(), "--from"))
                        .ifPresent(cost ->
                                rows.add(Projection.withinRun("clocksource " + other.name(), all, cost.ratio())));
            }
        }
        underLibrary(base, jvms)
                .flatMap(twin -> CostRatio.ofARead(base, twin))
                .ifPresent(cost -> rows.add(Projection.withinRun(LIBRARY, application, cost.ratio())));
        for (Row row : base.clocksource().rows()) {
            if (Catalogue.is(Catalogue.Kind.COARSE, row.benchmark()) && row.threads() == 1) {
                base.clocksource()
                        .fineRead()
                        .flatMap(fine -> CostRatio.between(base, fine.benchmark(), base, row.benchmark()))
                        .ifPresent(cost -> rows.add(Projection.withinRun(row.benchmark(), application, cost.ratio())));
            }
        }
        return rows;
    }

    /** Of several JVMs, takes a bare one: the profiled one's release, then one that a candidate has too, then the first. */
    private static RunCosts jvmOf(List<RunCosts> from, List<List<RunCosts>> to, String javaVersion) {
        List<String> releases =
                to.stream().flatMap(List::stream).map(Projections::release).toList();
        return Collections.max(
                from,
                Comparator.comparing((RunCosts jvm) -> !jvm.run().isPreloaded())
                        .thenComparing(jvm -> release(jvm).equals(JavaRelease.of(javaVersion)))
                        .thenComparing(jvm -> Collections.frequency(releases, release(jvm))));
    }

    /** Returns the same JVM on the same clocksource, as it was measured under the library. */
    private static Optional<RunCosts> underLibrary(RunCosts bare, List<RunCosts> jvms) {
        return jvms.stream()
                .filter(jvm -> jvm.run().isPreloaded()
                        && !bare.run().isPreloaded()
                        && release(jvm).equals(release(bare)))
                .filter(jvm -> jvm.run().clocksource(bare.clocksourceName()).isPresent())
                .map(jvm -> jvm.under(bare.clocksourceName(), "--from"))
                .findFirst();
    }

    private static CostRatio costOfMove(RunCosts from, RunCosts to) {
        return CostRatio.ofARead(from, to)
                .orElseThrow(() -> new BadInputException("--from and --to's " + to.name() + " have none of the"
                        + " JDK's clocks in common; give runs that measured nanoTime on one thread"));
    }

    private static String describe(RunCosts machine) {
        String jdk = machine.fact(Fact.JDK);
        String arguments = machine.fact(Fact.JVM_ARGS);
        return machine.run().label() + " (" + machine.clocksourceName() + (jdk.isEmpty() ? "" : ", JDK " + jdk)
                + (arguments.isEmpty() ? "" : ", " + arguments) + ")";
    }

    private static String release(RunCosts machine) {
        return JavaRelease.of(machine.fact(Fact.JDK));
    }
}

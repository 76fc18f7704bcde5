package clockbench.gate;

import clockbench.bench.Catalogue;
import clockbench.error.BadInputException;
import clockbench.fleet.DatedRun;
import clockbench.fleet.Node;
import clockbench.fleet.RowTable;
import clockbench.fleet.Standing;
import clockbench.fleet.Standings;
import clockbench.host.Fact;
import clockbench.judge.Outcome;
import clockbench.judge.RowCost;
import clockbench.judge.RunCosts;
import clockbench.probe.Probe;
import clockbench.probe.Probes;
import clockbench.result.DistinctRuns;
import clockbench.result.Labels;
import clockbench.result.Run;
import clockbench.result.Task;
import clockbench.result.store.ResultFiles;
import clockbench.stats.Figures;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rules that a machine must meet. A rule that cannot be checked is never a pass.
 *
 * @param preload whether only the JVM under the preload library is judged, as a service with that library would run
 */
public record Gate(
        Map<String, Double> maxNanos, boolean requireVdso, Optional<BaselineRule> baseline, boolean preload) {
    private static final int MOST_NAMED = 30;

    public Gate {
        if (maxNanos.isEmpty() && !requireVdso && baseline.isEmpty()) {
            throw new BadInputException(
                    "the gate has no rule; give --max-ns NAME=N, --require-vdso or --baseline BASE");
        }
    }

    /** Tells whether any of these rules is about a team's own benchmarks, rather than about the clocks. */
    public boolean needsAJar() {
        return maxNanos.keySet().stream().anyMatch(name -> Catalogue.find(name).isEmpty())
                || baseline.stream()
                        .flatMap(rule -> rule.requiredRows().stream())
                        .anyMatch(row -> !row.row().facts().builtIn());
    }

    /** Returns these rules for a measurement of the given rows. */
    public Gate forRows(List<Task> measured) {
        return new Gate(maxNanos, requireVdso, baseline.map(rule -> rule.withPatternsResolved(measured)), preload);
    }

    /** Checks what some files hold. A run that measured nothing may be the very one that would have failed. */
    public List<Check> checkFiles(ResultFiles.Found found) {
        List<Check> checks = new ArrayList<>(check(DistinctRuns.of(found.runs().stream())));
        found.unfinished()
                .forEach(why -> checks.add(new Check(
                        "run", "unfinished", Outcome.COULD_NOT_CHECK, why + "; measure it again, or delete it")));
        found.passedOver().forEach(why -> checks.add(new Check("run", "other files", Outcome.NOTE, why)));
        return checks;
    }

    /** Checks what the gate has just measured, and says once if this system hid the time that it waited for a CPU. */
    public List<Check> checkThisMachine(List<Run> runs) {
        List<Check> checks = new ArrayList<>(check(runs));
        boolean hasOwnTime =
                runs.stream().flatMap(run -> run.active().rows().stream()).anyMatch(row -> row.own() != null);
        if (!hasOwnTime && checks.stream().anyMatch(Check::isOfACost)) {
            checks.add(
                    new Check(
                            "run",
                            "own time",
                            Outcome.NOTE,
                            "this system does not tell how long a thread waits for a CPU, so costs are judged as measured, and other work can leave them undecided"));
        }
        return checks;
    }

    /** Checks every node and JVM among the runs. */
    public List<Check> check(List<Run> runs) {
        Map<Node, List<Check>> byNode = new LinkedHashMap<>();
        List<Check> general = new ArrayList<>();
        List<String> leftOut;
        if (baseline.isPresent()) {
            Standings standings = baseline.get().compare(runs);
            standings.nodes().forEach(standing -> byNode.put(standing.node(), check(standing.node(), standing)));
            baseline.get().checksOf(standings.baseline()).forEach(general::add);
            leftOut = standings.leftOut();
        } else {
            RowTable table = RowTable.of(runs);
            table.nodes().forEach(node -> byNode.put(node, check(node, null)));
            leftOut = table.leftOut(/* asABaseline= */ false);
        }
        leftOut.forEach(words -> general.add(new Check("run", "left out", Outcome.NOTE, words)));
        if (byNode.keySet().stream().anyMatch(Node::hasNamesakes)) {
            general.add(new Check("run", "namesakes", Outcome.NOTE, Node.NAMESAKES));
        }
        if (preload) {
            byNode.keySet().removeIf(node -> !node.isPreloaded());
            general.add(new Check(
                    "run",
                    "preload",
                    Outcome.NOTE,
                    "only the JVM with the preload library was judged; a service needs that library too"));
        }
        List<Check> checks = new ArrayList<>();
        byNode.forEach(
                (node, own) -> own.forEach(check -> checks.add(byNode.size() == 1 ? check : check.about(node.name()))));
        checks.addAll(general);
        return checks;
    }

    private List<Check> check(Node node, @Nullable Standing standing) {
        List<Check> checks = new ArrayList<>();
        maxNanos.forEach((benchmark, limit) -> checks.addAll(LimitRule.checks(node, benchmark, limit)));
        if (requireVdso) {
            node.probedFor(Probe.READ_PATH).forEach(run -> checks.add(vdso(run)));
        }
        if (standing != null) {
            checks.addAll(baseline.orElseThrow().checks(standing));
        }
        String obstacle = standing != null ? standing.obstacle() : node.obstacle();
        if (!obstacle.isEmpty()) {
            checks.add(new Check("run", "rows", Outcome.COULD_NOT_CHECK, obstacle));
        }
        node.probedFor(Probe.BACKWARD_STEPS).forEach(run -> order(run).ifPresent(checks::add));
        for (DatedRun run : node.latestRunOfEachRow()) {
            RunCosts.of(run.run())
                    .warnings("this run")
                    .ifPresent(text -> checks.add(new Check("run", run.run().id(), Outcome.WARN, text)));
        }
        return checks.stream().distinct().toList();
    }

    private static Check vdso(RunCosts run) {
        String rule = "require-vdso";
        String kernel = run.fact(Fact.KERNEL);
        if (kernel.startsWith("Windows") || kernel.startsWith("Mac")) {
            return new Check(
                    rule,
                    run.clocksourceName(),
                    Outcome.NOTE,
                    "--require-vdso (requireVdso) does not apply on " + kernel + ": the vDSO is Linux's");
        }
        if (!run.clocksource().probes().has(Probe.READ_PATH)) {
            return new Check(
                    rule,
                    run.clocksourceName(),
                    Outcome.COULD_NOT_CHECK,
                    run.name()
                            + " does not record whether reading the time needs a system call; measure it on Linux, with the JNI library");
        }
        return run.readPath().equals(Probes.VDSO)
                ? new Check(rule, run.clocksourceName(), Outcome.PASS, "reading the time needs no system call")
                : new Check(
                        rule,
                        run.clocksourceName(),
                        Outcome.FAIL,
                        "reading the time needs a system call, which is many times slower");
    }

    /** A run of a team's own code that did not probe the clock gets no line, since it was never about the clock. */
    private static Optional<Check> order(RunCosts run) {
        String rule = "backward-steps";
        double steps = run.clocksource().probes().number(Probe.BACKWARD_STEPS);
        if (Double.isNaN(steps)) {
            return Optional.of(new Check(
                            rule,
                            run.clocksourceName(),
                            Outcome.WARN,
                            "the run did not test whether time ever goes back"))
                    .filter(check -> run.run().isOfClocks());
        }
        return Optional.of(
                run.wentBack()
                        ? new Check(
                                rule,
                                run.clocksourceName(),
                                Outcome.FAIL,
                                "time went back " + Figures.whole(steps) + " times")
                        : new Check(rule, run.clocksourceName(), Outcome.PASS, "time never went back"));
    }

    /** Says that a side has no row of a name that the user typed, and which it has. */
    static String lacks(String side, String typed, Stream<@Nullable RowCost> rows) {
        List<String> names = rows.filter(row -> row != null && row.isMeasured())
                .map(row -> row.row().benchmark())
                .distinct()
                .toList();
        return side + " has no measurement of " + typed + " to check; it has " + Labels.listed(names, MOST_NAMED);
    }
}

package clockbench.gate;

import clockbench.error.BadInputException;
import clockbench.fleet.MachineKind;
import clockbench.fleet.Node;
import clockbench.gate.Check.Outcome;
import clockbench.host.Fact;
import clockbench.judge.ComparedMachine;
import clockbench.judge.CostRatio;
import clockbench.judge.RowKey;
import clockbench.judge.Tolerance;
import clockbench.probe.Probe;
import clockbench.probe.Probes;
import clockbench.result.DistinctRuns;
import clockbench.result.Labels;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.Task;
import clockbench.result.store.ResultFiles;
import clockbench.stats.Estimate;
import clockbench.stats.Figures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The rules that a machine must meet. A rule that cannot be checked is never a pass. */
public record Gate(Map<String, Double> maxNanos, boolean requireVdso, Optional<BaselineRule> baseline) {
    public Gate {
        if (maxNanos.isEmpty() && !requireVdso && baseline.isEmpty()) {
            throw new BadInputException(
                    "the gate has no rule; give --max-ns NAME=N, --require-vdso or --baseline BASE");
        }
    }

    /** Returns these rules for a measurement of the given rows. */
    public Gate ofChosen(List<Task> measured) {
        return new Gate(maxNanos, requireVdso, baseline.map(rule -> rule.ofChosen(measured)));
    }

    /** Checks what some files hold. A run that measured nothing may be the very one that would have failed. */
    public List<Check> checkFiles(ResultFiles.Found found) {
        List<Check> checks = new ArrayList<>(check(DistinctRuns.of(found.runs().stream())));
        found.unfinished()
                .forEach(why -> checks.add(
                        new Check("run", "unfinished", Outcome.OPEN, why + "; measure it again, or delete it")));
        found.passedOver().forEach(why -> checks.add(new Check("run", "other files", Outcome.NOTE, why)));
        return checks;
    }

    /** Checks every node and JVM among the runs. */
    public List<Check> check(List<Run> runs) {
        List<MachineKind> kinds = MachineKind.allOf(runs);
        List<ComparedMachine> machines =
                kinds.stream().flatMap(kind -> kind.checked().stream()).toList();
        List<Check> checks = new ArrayList<>();
        for (ComparedMachine machine : machines) {
            check(machine).forEach(check -> checks.add(machines.size() == 1 ? check : check.about(machine.name())));
        }
        if (kinds.stream()
                .flatMap(kind -> kind.nodes().stream())
                .anyMatch(node -> !node.name().isEmpty() && node.current().size() > 1)) {
            checks.add(new Check("run", "namesakes", Outcome.NOTE, Node.NAMESAKES));
        }
        for (MachineKind kind : kinds) {
            kind.nodes().stream()
                    .filter(Node::neverBare)
                    .map(node -> (kind.sample().label() + " " + node.name()).strip())
                    .forEach(
                            name -> checks.add(new Check("run", "preload", Outcome.OPEN, Node.NEVER_BARE).about(name)));
        }
        if (machines.size() < runs.size()) {
            checks.add(new Check(
                    "run",
                    "history",
                    Outcome.NOTE,
                    "left out: " + Figures.count(runs.size() - machines.size(), "run")
                            + " that a later run of the same node replaced"));
        }
        return checks;
    }

    private List<Check> check(ComparedMachine machine) {
        List<Check> checks = new ArrayList<>();
        maxNanos.forEach((benchmark, limit) -> checks.add(limit(machine, benchmark, limit)));
        if (requireVdso) {
            checks.add(vdso(machine));
        }
        baseline.ifPresent(rule -> checks.addAll(rule.check(machine)));
        checks.add(order(machine));
        machine.warnings("this run")
                .ifPresent(text -> checks.add(new Check("run", machine.run().id(), Outcome.WARN, text)));
        return checks;
    }

    private static Check limit(ComparedMachine machine, String benchmark, double limit) {
        Optional<Row> row = machine.source().rows().stream()
                .filter(one -> one.benchmark().equals(benchmark))
                .min(Comparator.comparingInt(Row::threads));
        Optional<Estimate> measured = row.flatMap(machine::figure);
        if (measured.isEmpty()) {
            return new Check(
                    "max-ns",
                    benchmark,
                    Outcome.OPEN,
                    missing(machine, benchmark)
                            + row.map(skipped -> ". It was skipped: " + skipped.note())
                                    .orElse(""));
        }
        Estimate cost = measured.get();
        String costs = benchmark + " costs " + Figures.withInterval(cost) + " ns, ";
        String theLimit = " the limit of " + Tolerance.plain(limit) + " ns";
        if (cost.high() <= limit) {
            return new Check("max-ns", benchmark, Outcome.PASS, costs + "within" + theLimit);
        }
        if ((cost.hasInterval() ? cost.low() : cost.value()) > limit) {
            return new Check("max-ns", benchmark, Outcome.FAIL, costs + "over" + theLimit);
        }
        return new Check(
                "",
                "max-ns",
                benchmark,
                cost.value() <= limit && cost.high() < CostRatio.TOO_MUCH_DOUBT * limit ? Outcome.WARN : Outcome.OPEN,
                costs + "which may be either side of" + theLimit
                        + (cost.hasInterval()
                                ? "; measure again on an idle machine"
                                : "; it was measured once, so use --rounds 2 or more"),
                true);
    }

    private static Check vdso(ComparedMachine machine) {
        String clocksource = machine.clocksource();
        if (machine.fact(Fact.KERNEL).startsWith("Windows")
                || machine.fact(Fact.KERNEL).startsWith("Mac")) {
            return new Check(
                    "require-vdso",
                    clocksource,
                    Outcome.NOTE,
                    "--require-vdso (requireVdso) does not apply on " + machine.fact(Fact.KERNEL)
                            + ": the vDSO is Linux's");
        }
        if (!machine.source().probes().has(Probe.READ_PATH)) {
            return new Check(
                    "require-vdso",
                    clocksource,
                    Outcome.OPEN,
                    machine.name()
                            + " does not record whether reading the time needs a system call; measure it on Linux, with the JNI library");
        }
        boolean fast = machine.readPath().equals(Probes.VDSO);
        return new Check(
                "require-vdso",
                clocksource,
                fast ? Outcome.PASS : Outcome.FAIL,
                fast
                        ? "reading the time needs no system call"
                        : "reading the time needs a system call, which is many times slower");
    }

    private static Check order(ComparedMachine machine) {
        double steps = machine.source().probes().number(Probe.BACKWARD_STEPS);
        if (Double.isNaN(steps)) {
            return new Check(
                    "backward-steps",
                    machine.clocksource(),
                    Outcome.WARN,
                    "the run did not test whether time ever goes back");
        }
        return new Check(
                "backward-steps",
                machine.clocksource(),
                machine.wentBack() ? Outcome.FAIL : Outcome.PASS,
                machine.wentBack() ? "time went back " + Figures.whole(steps) + " times" : "time never went back");
    }

    static String missing(ComparedMachine side, String benchmark) {
        return side.name() + " has no measurement of " + benchmark + " to check; it has "
                + Labels.listed(
                        side.costs().keySet().stream()
                                .map(RowKey::benchmark)
                                .distinct()
                                .toList(),
                        30);
    }
}

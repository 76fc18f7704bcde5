package clockbench.analysis;

import clockbench.analysis.Check.Outcome;
import clockbench.error.BadInputException;
import clockbench.probe.Probe;
import clockbench.probe.Probes;
import clockbench.result.Estimate;
import clockbench.result.Run;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The rules that a machine must meet. A rule that cannot be checked is an error, never a pass.
 *
 * @param benchmarks the rows held to the baseline; empty means the JDK's three clocks
 */
public record Gate(
        Map<String, Double> maxNanos,
        boolean requireVdso,
        @Nullable Side baseline,
        List<String> benchmarks,
        Tolerance tolerance) {
    public static final int MIN_FORKS = 4;

    public Gate {
        if (maxNanos.isEmpty() && !requireVdso && baseline == null) {
            throw new BadInputException("the gate has no rule; give --max-ns NAME=N, --require-vdso or --baseline BASE"
                    + " (in Maven: -Dclockbench.maxNs, -Dclockbench.requireVdso or -Dclockbench.baseline)");
        }
        if (!benchmarks.isEmpty() && baseline == null) {
            throw new BadInputException("--benchmarks picks the rows to hold to a baseline; add --baseline BASE");
        }
    }

    public List<Check> check(Side machine) {
        List<Check> checks = new ArrayList<>();
        maxNanos.forEach((benchmark, limit) -> checks.add(limit(machine, benchmark, limit)));
        if (requireVdso) {
            checks.add(vdso(machine));
        }
        if (baseline != null) {
            checks.addAll(against(baseline, machine));
        }
        checks.add(order(machine));
        machine.runs().stream()
                .filter(run -> !run.warnings().isEmpty())
                .forEach(run -> checks.add(new Check("run", run.id(), Outcome.WARN, run.warnings())));
        return checks;
    }

    private static Check limit(Side machine, String benchmark, double limit) {
        Estimate cost = machine.cells().entrySet().stream()
                .filter(entry -> entry.getKey().benchmark().equals(benchmark))
                .flatMap(entry -> entry.getValue().stream())
                .min(Comparator.comparingInt(Side.Cell::threads))
                .orElseThrow(() -> missing(machine, benchmark))
                .cost()
                .estimate();
        Outcome outcome = cost.value() > limit ? Outcome.FAIL : cost.high() <= limit ? Outcome.PASS : Outcome.WARN;
        return new Check(
                "max-ns",
                benchmark,
                outcome,
                benchmark + " costs " + Figures.withInterval(cost) + " ns, "
                        + (outcome == Outcome.FAIL ? "over" : outcome == Outcome.PASS ? "within" : "not surely within")
                        + " the limit of " + Tolerance.plain(limit) + " ns"
                        + (cost.hasInterval() ? "" : " (it has no interval, which takes two forks)"));
    }

    private static Check vdso(Side machine) {
        if (machine.sources().stream().anyMatch(source -> !source.probes().has(Probe.READ_PATH))) {
            throw new BadInputException(
                    "--require-vdso: " + machine.label()
                            + " does not record its read path; check a run made by clockbench run on Linux, with the JNI library");
        }
        boolean fast = machine.readPath().equals(Probes.VDSO);
        return new Check(
                "require-vdso",
                machine.clocksource(),
                fast ? Outcome.PASS : Outcome.FAIL,
                "reads under " + machine.clocksource()
                        + (fast ? " stay in the vDSO" : " enter the kernel; clockbench doctor gives the remedy"));
    }

    private static Check order(Side machine) {
        double steps = machine.sources().stream()
                .mapToDouble(source -> source.probes().number(Probe.BACKWARD_STEPS))
                .filter(count -> !Double.isNaN(count))
                .reduce(Double::sum)
                .orElse(Double.NaN);
        if (Double.isNaN(steps)) {
            return new Check("backward-steps", machine.clocksource(), Outcome.WARN, "backward steps were not probed");
        }
        return new Check(
                "backward-steps",
                machine.clocksource(),
                steps > 0 ? Outcome.FAIL : Outcome.PASS,
                "time went back " + Figures.whole(steps) + " times under " + machine.clocksource());
    }

    private List<Check> against(Side base, Side machine) {
        List<String> wanted = benchmarks.isEmpty() ? Run.JDK_CLOCKS : benchmarks;
        Predicate<RowComparison> isWanted = row -> wanted.contains(row.benchmark()) || wanted.contains(method(row));
        Comparison comparison = Comparison.of(base, machine, tolerance);
        List<RowComparison> common =
                comparison.common().stream().filter(isWanted).toList();
        for (String benchmark : benchmarks) {
            if (common.stream()
                    .noneMatch(row ->
                            row.benchmark().equals(benchmark) || method(row).equals(benchmark))) {
                boolean onlyBaseLacksIt = comparison.rows().stream()
                        .anyMatch(row -> row.benchmark().equals(benchmark) && row.candidate() != null);
                throw missing(onlyBaseLacksIt ? base : machine, benchmark);
            }
        }
        if (common.isEmpty()) {
            throw new BadInputException(machine.label() + " and its baseline have no row in common among "
                    + String.join(", ", wanted) + "; name rows that both have with --benchmarks");
        }
        List<Check> checks = new ArrayList<>(
                comparison.rows().stream().filter(isWanted).map(this::check).toList());
        comparison.warnings().stream()
                .filter(warning -> machine.runs().stream()
                        .noneMatch(run -> warning.equals(machine.label() + ": " + run.warnings())))
                .forEach(warning -> checks.add(new Check("baseline", "fairness", Outcome.WARN, warning)));
        return checks;
    }

    /** A plain JMH row is named by its method and then its parameters. */
    private static String method(RowComparison row) {
        return row.benchmark().replaceFirst("[\\[ ].*", "");
    }

    private Check check(RowComparison row) {
        if (row.ratio() == null || row.base() == null || row.candidate() == null) {
            return new Check("baseline", row.name(), Outcome.WARN, row.name() + " was measured on one side only");
        }
        if (row.forks() < MIN_FORKS) {
            throw new BadInputException(
                    row.name() + " has " + (row.forks() == 0 ? "no per-fork data" : Figures.count(row.forks(), "fork"))
                            + " on one side, and a baseline check needs " + MIN_FORKS
                            + " forks; use --rounds 6, or JMH's -f 6 -rf json");
        }
        if (!row.ratio().hasInterval()) {
            throw new BadInputException(row.name() + " has no interval on one side, so it could never fail;"
                    + " restore ci_low and ci_high from the original file");
        }
        String figures = Figures.of(row.candidate().value()) + " ns against "
                + Figures.of(row.base().value()) + ", " + Figures.ratio(row.ratio());
        return switch (row.verdict()) {
            case SLOWER ->
                new Check(
                        "baseline",
                        row.name(),
                        Outcome.FAIL,
                        row.name() + " is slower than the baseline by more than " + tolerance.inWords() + ": "
                                + figures);
            case INCONCLUSIVE ->
                new Check(
                        "baseline",
                        row.name(),
                        Outcome.WARN,
                        row.name() + " is inconclusive: " + figures + "; " + row.note());
            default ->
                new Check(
                        "baseline",
                        row.name(),
                        Outcome.PASS,
                        row.name() + " is no slower than the baseline, allowing " + tolerance.inWords() + ": "
                                + figures);
        };
    }

    private static BadInputException missing(Side side, String benchmark) {
        String measured = side.cells().entrySet().stream()
                .filter(entry -> entry.getValue().isPresent())
                .map(entry -> entry.getKey().benchmark())
                .distinct()
                .collect(Collectors.joining(", "));
        return new BadInputException(
                side.label() + " has no measurement of " + benchmark + " to check; it has " + measured);
    }
}

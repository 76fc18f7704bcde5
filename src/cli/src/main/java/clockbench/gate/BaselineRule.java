package clockbench.gate;

import clockbench.bench.Catalogue;
import clockbench.gate.Check.Outcome;
import clockbench.judge.ComparedMachine;
import clockbench.judge.Comparison;
import clockbench.judge.Conclusion;
import clockbench.judge.CostRatio;
import clockbench.judge.RowComparison;
import clockbench.judge.RowCost;
import clockbench.judge.RowKey;
import clockbench.judge.Tolerance;
import clockbench.judge.Unfairness;
import clockbench.judge.Verdict;
import clockbench.result.Task;
import clockbench.stats.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * The rule that no row be slower than in a baseline.
 *
 * @param bases the baseline, once for each of its JVMs
 * @param benchmarks the rows that are held; empty means the JDK's three clocks, and all of a team's own
 */
public record BaselineRule(List<ComparedMachine> bases, List<String> benchmarks, Tolerance tolerance) {
    private static final String RULE = "baseline";

    List<Check> check(ComparedMachine machine) {
        ComparedMachine base = machine.counterpartAmong(bases);
        Comparison comparison = Comparison.of(base, machine, tolerance);
        Map<RowKey, RowCost> baseCosts = Comparison.aligned(base, machine);
        Map<RowKey, RowCost> costs = Comparison.aligned(machine, base);
        List<RowComparison> held = comparison.rows().stream()
                .filter(row -> holds(base, row.benchmark()))
                .toList();
        List<Check> checks = new ArrayList<>();
        for (RowComparison row : held) {
            checks.add(
                    row.isCommon()
                            ? compared(
                                    row,
                                    Objects.requireNonNull(baseCosts.get(row.key())),
                                    Objects.requireNonNull(costs.get(row.key())),
                                    Conclusion.isCoveredByOneThread(row, held))
                            : oneSided(row, held));
        }
        for (String named : benchmarks) {
            if (held.stream().noneMatch(row -> row.base().isPresent() && names(named, row.benchmark()))) {
                checks.add(new Check(RULE, named, Outcome.OPEN, "the baseline " + Gate.missing(base, named)));
            }
        }
        if (held.stream().noneMatch(RowComparison::isCommon)) {
            checks.add(
                    new Check(
                            RULE,
                            "rows",
                            Outcome.OPEN,
                            machine.name()
                                    + " and its baseline have no row in common to check; name rows that both have with --benchmarks"));
        }
        List<String> others = comparison.rows().stream()
                .filter(row -> row.base().isPresent()
                        && !holds(base, row.benchmark())
                        && !row.benchmark().equals(Catalogue.BASELINE.method()))
                .map(RowComparison::benchmark)
                .distinct()
                .toList();
        if (!others.isEmpty()) {
            checks.add(new Check(
                    RULE,
                    "other rows",
                    Outcome.NOTE,
                    "not held to the baseline: " + String.join(", ", others) + "; --benchmarks chooses the rows"));
        }
        // The machine's own warnings are checks of their own.
        comparison.caveats().stream()
                .filter(caveat -> !(caveat instanceof Unfairness.OfRun ofRun) || ofRun.onBase())
                .forEach(caveat -> checks.add(new Check(
                        RULE,
                        "fairness",
                        caveat instanceof Unfairness.NoControl ? Outcome.NOTE : Outcome.WARN,
                        caveat.message())));
        return checks;
    }

    /** Returns the rows that a gate must measure, at the baseline's thread counts. */
    public List<Task> tasks() {
        return bases.stream()
                .flatMap(base -> base.costs().keySet().stream()
                        .filter(key -> holds(base, key.benchmark()))
                        .filter(key -> !key.allCpus()
                                || Catalogue.find(key.benchmark()).isPresent())
                        .map(key -> new Task(
                                key.benchmark(),
                                key.threads().orElse(Runtime.getRuntime().availableProcessors()))))
                .distinct()
                .toList();
    }

    /** Where JMH's patterns chose the rows, which only their jar can match, holds the rows that they chose. */
    public BaselineRule ofChosen(List<Task> measured) {
        List<String> rows = measured.stream()
                .map(Task::benchmark)
                .filter(row -> Catalogue.find(row).isEmpty())
                .distinct()
                .toList();
        return rows.isEmpty()
                        || benchmarks.stream().allMatch(named -> rows.stream().anyMatch(row -> names(named, row)))
                ? this
                : new BaselineRule(bases, rows, tolerance);
    }

    private boolean holds(ComparedMachine base, String benchmark) {
        return benchmarks.isEmpty()
                ? base.needs(benchmark)
                : benchmarks.stream().anyMatch(named -> names(named, benchmark));
    }

    /** A row of a team's own is named by its class where that is needed, its method, and then its parameters. */
    private static boolean names(String named, String benchmark) {
        return benchmark.equalsIgnoreCase(named)
                || benchmark.endsWith("." + named)
                || ("." + benchmark.replaceFirst("[\\[ ].*", "")).endsWith("." + named);
    }

    private static Check oneSided(RowComparison row, List<RowComparison> held) {
        if (row.verdict() == Verdict.CANDIDATE_ONLY) {
            return new Check(
                    RULE, row.name(), Outcome.WARN, row.name() + " was not checked: the baseline does not have it");
        }
        String why = row.name() + " was not checked: "
                + (row.note().isEmpty() ? "the baseline has it, and this run does not" : row.note());
        return Conclusion.isCoveredByOneThread(row, held)
                ? new Check(RULE, row.name(), Outcome.WARN, why + "; its row on one thread was")
                : new Check(
                        RULE,
                        row.name(),
                        Outcome.OPEN,
                        why + "; measure it, or name the rows to hold with --benchmarks");
    }

    /** @param covered whether a row on one thread can stand in for this one */
    private Check compared(RowComparison row, RowCost base, RowCost candidate, boolean covered) {
        CostRatio costs = row.costs();
        String figures = ": " + Figures.of(costs.candidate().value()) + " ns against "
                + Figures.of(costs.base().value()) + ", " + Figures.ratio(costs.ratio()) + ", by "
                + costs.basis().word() + " cost" + (row.note().isEmpty() ? "" : "; " + row.note());
        Optional<String> thin = Fitness.tooThin(base)
                .map(why -> "the baseline " + why)
                .or(() -> Fitness.tooThin(candidate).map(why -> "this run " + why));
        if (thin.isPresent()) {
            boolean blocks = !covered || tolerance.seemsBroken(costs);
            return Check.undecided(
                    RULE,
                    row.name(),
                    blocks,
                    row.name() + " was not checked: " + thin.get(),
                    blocks && Fitness.tooThin(base).isEmpty());
        }
        if (row.verdict() == Verdict.SLOWER) {
            return new Check(
                    RULE,
                    row.name(),
                    Outcome.FAIL,
                    row.name() + " is slower than the baseline by more than " + tolerance.inWords() + figures);
        }
        Optional<String> unfit = Fitness.tooUncertain(base).filter(why -> row.mayBeSlower());
        if (unfit.isPresent()) {
            return Check.undecided(
                    RULE,
                    row.name(),
                    !covered || tolerance.seemsBroken(costs),
                    row.name() + " was not checked: the baseline is too uncertain, since " + unfit.get() + "; "
                            + Fitness.REMEDY,
                    false);
        }
        if (!row.mayBeSlower()) {
            return new Check(
                    RULE,
                    row.name(),
                    Outcome.PASS,
                    row.name()
                            + (row.verdict() == Verdict.FASTER
                                    ? " is faster than the baseline"
                                    : " is within " + tolerance.eitherInWords() + " of the baseline"
                                            + (row.verdict() == Verdict.SAME ? "" : ", or faster"))
                            + figures);
        }
        boolean seemsBroken = tolerance.seemsBroken(costs);
        return Check.undecided(
                RULE,
                row.name(),
                seemsBroken,
                row.name() + " is inconclusive, and " + (seemsBroken ? "probably" : "probably not") + " too slow"
                        + figures,
                seemsBroken || tolerance.isSurelyKept(costs.withExactCandidate()));
    }
}

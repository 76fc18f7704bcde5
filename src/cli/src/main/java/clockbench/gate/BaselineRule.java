package clockbench.gate;

import clockbench.bench.Catalogue;
import clockbench.gate.Check.Outcome;
import clockbench.judge.ComparedMachine;
import clockbench.judge.Comparison;
import clockbench.judge.RowComparison;
import clockbench.judge.Tolerance;
import clockbench.judge.Unfairness;
import clockbench.result.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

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
        List<RowComparison> held = comparison.rows().stream()
                .filter(row -> holds(base, row.benchmark()))
                .toList();
        List<Check> checks = new ArrayList<>();
        held.forEach(row -> checks.add(check(comparison, row)));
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
                    "not compared with the baseline: " + String.join(", ", others)
                            + "; --benchmarks chooses the rows"));
        }
        Stream.concat(comparison.caveats().stream().map(Unfairness::message), base.warnings("the baseline").stream())
                .forEach(caveat -> checks.add(new Check(RULE, "fairness", Outcome.WARN, caveat)));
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

    private static Check check(Comparison comparison, RowComparison row) {
        Outcome outcome =
                switch (comparison.passes(row)) {
                    case NO -> Outcome.FAIL;
                    case UNKNOWN -> Outcome.OPEN;
                    case YES -> row.isClearlyNoSlower() ? Outcome.PASS : Outcome.WARN;
                };
        return new Check("", RULE, row.name(), outcome, comparison.sentence(row), row.needsMoreForks());
    }
}

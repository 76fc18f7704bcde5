package clockbench.gate;

import clockbench.bench.Catalogue;
import clockbench.fleet.Baseline;
import clockbench.fleet.RowComparison;
import clockbench.fleet.Sides;
import clockbench.fleet.Standing;
import clockbench.fleet.Standings;
import clockbench.judge.Margins;
import clockbench.judge.Outcome;
import clockbench.judge.RowCost;
import clockbench.measure.suite.NamePatterns;
import clockbench.result.Run;
import clockbench.result.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The rule that no row be slower than in a baseline.
 *
 * @param runs the baseline's, which share a label
 * @param benchmarks the rows that are required; empty for the JDK's three clocks and all of a team's own
 */
public record BaselineRule(List<Run> runs, List<String> benchmarks, Margins margins) {
    private static final String RULE = "baseline";

    Standings compare(List<Run> candidates) {
        return Standings.of(Sides.of(runs, candidates), new Standings.Options(margins, benchmarks));
    }

    /** Prints a node's standing as checks. */
    List<Check> checks(Standing standing) {
        List<Check> checks = new ArrayList<>();
        standing.rows().stream()
                .filter(row -> row.required() && !row.isItself())
                .forEach(row -> checks.add(check(standing, row)));
        for (String typed : benchmarks) {
            if (standing.rows().stream()
                    .map(RowComparison::base)
                    .noneMatch(row -> row != null && row.isMeasured() && Baseline.names(typed, row.row()))) {
                checks.add(new Check(
                        RULE,
                        typed,
                        Outcome.COULD_NOT_CHECK,
                        Gate.lacks(
                                "the baseline", typed, standing.rows().stream().map(RowComparison::base))));
            }
        }
        List<String> others = standing.rows().stream()
                .filter(row -> !row.required() && !row.shown().isEmptyBenchmark())
                .map(row -> row.shown().row().benchmark())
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
        standing.secondaryResults()
                .ifPresent(words -> checks.add(new Check(RULE, "secondary results", Outcome.NOTE, words)));
        Stream.concat(
                        standing.caveats().stream(),
                        standing.pairsOfRuns().stream()
                                .flatMap(pair -> pair.base().run().warnings("the baseline").stream()))
                .distinct()
                .forEach(caveat -> checks.add(new Check(RULE, "like for like", Outcome.WARN, caveat)));
        return checks;
    }

    private static Check check(Standing standing, RowComparison row) {
        Check.Costs costs = row.isCompared()
                ? new Check.Costs(
                        row.costs().baseNanos(),
                        row.costs().candidateNanos(),
                        row.costs().shown(),
                        !row.key().builtIn())
                : null;
        return new Check("", RULE, row.name(), row.outcome(), standing.sentence(row), row.needsMoreForks(), costs);
    }

    /** Returns the checks that are about the baseline itself, whatever the candidates. */
    Stream<Check> checksOf(Baseline baseline) {
        return Fitness.uncertainRows(baseline).stream()
                .map(words -> new Check(RULE, "uncertain rows", Outcome.WARN, words));
    }

    /** Returns the rows that a gate must measure. */
    List<RowCost> requiredRows() {
        return Baseline.of(runs, benchmarks).requiredRows();
    }

    /**
     * Returns this rule with names in place of JMH's patterns. A pattern stands for the rows that it chose in the jar, and
     * for those that it finds in the baseline, which the jar may have lost.
     */
    BaselineRule withPatternsResolved(List<Task> measured) {
        List<String> names = measured.stream().map(Task::benchmark).distinct().toList();
        List<String> resolved = new ArrayList<>();
        for (String typed : benchmarks) {
            if (names.stream().anyMatch(name -> Baseline.names(typed, name))) {
                resolved.add(typed);
                continue;
            }
            Predicate<String> pattern = NamePatterns.finding(typed);
            names.stream()
                    .filter(name -> Catalogue.find(name).isEmpty() || pattern.test(name))
                    .forEach(resolved::add);
            runs.stream()
                    .flatMap(run -> run.active().rows().stream())
                    .filter(row -> row.cost() != null
                            && (pattern.test(row.benchmark())
                                    || pattern.test(row.facts().fullName())))
                    .forEach(row -> resolved.add(row.benchmark()));
        }
        return resolved.isEmpty()
                ? this
                : new BaselineRule(runs, resolved.stream().distinct().toList(), margins);
    }
}

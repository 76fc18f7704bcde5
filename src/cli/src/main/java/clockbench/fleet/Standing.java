package clockbench.fleet;

import clockbench.judge.CostRatio;
import clockbench.judge.Margins;
import clockbench.judge.Outcome;
import clockbench.judge.RowCost;
import clockbench.judge.RunCosts;
import clockbench.judge.Verdict;
import clockbench.result.Labels;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where one node stands against a baseline.
 *
 * @param rows the answer for every row of either side
 * @param slowest the row that shows {@code compare}'s verdict; null where there is none
 * @param obstacle a sentence on what keeps the node from being checked, whatever its rows say; or else empty
 * @param outcome what {@code check} says of the node: a pass, a failure, or that it could not check
 */
public record Standing(
        Node node,
        Baseline baseline,
        List<RowComparison> rows,
        @Nullable RowComparison slowest,
        String obstacle,
        Outcome outcome) {

    /** Puts nodes in order from the fastest to the slowest. */
    public static final Comparator<Standing> BY_VERDICT =
            Comparator.comparing(Standing::slowest, Comparator.nullsLast(RowComparison.BY_VERDICT));

    static Standing of(Node node, Baseline baseline, Margins margins) {
        boolean isOfTheBaseline = baseline.nodes().contains(node);
        RunCosts jvm = RunCosts.of(node.lastRun().run());
        Map<RowKey, RowCost> baseRows = baseline.rowsFor(jvm);
        Comparator<RunCosts> likeness = jvm.byLikeness();
        RunCosts nearest =
                baseRows.values().stream().map(RowCost::run).min(likeness).orElse(jvm);
        // A JVM must have the rows of the baseline's nearest JVM.
        // The other JVMs' rows may be on any JVM of this machine.
        List<RowComparison> rows = new RowJoin(baseRows, node.rows(), baseline::requires, margins)
                .rows((key, row) ->
                        !isOfTheBaseline && (likeness.compare(row.run(), nearest) == 0 || !node.hasOnAnyJvm(key)));

        boolean wentBack = node.wentBack();
        String obstacle = obstacle(node, isOfTheBaseline, rows);
        Outcome ofTheRows = rows.stream()
                .map(RowComparison::outcome)
                .filter(outcome -> !outcome.passes())
                .max(Comparator.naturalOrder())
                .orElse(Outcome.PASS);
        Outcome ofTheNode = wentBack ? Outcome.FAIL : obstacle.isEmpty() ? Outcome.PASS : Outcome.COULD_NOT_CHECK;
        return new Standing(
                node, baseline, rows, slowest(rows), obstacle, Collections.max(List.of(ofTheRows, ofTheNode)));
    }

    private static String obstacle(Node node, boolean isOfTheBaseline, List<RowComparison> rows) {
        if (!node.obstacle().isEmpty()) {
            return node.obstacle();
        }
        List<RowComparison> checked = that(rows, row -> row.required() && row.isCompared());
        if (isOfTheBaseline || !checked.stream().allMatch(RowComparison::isItself)) {
            return "";
        }
        return checked.isEmpty()
                ? "It has no row in common with the baseline to check; name rows that both have with --benchmarks."
                : "There is no candidate: the runs to check are the baseline's own. Name the new run, and keep it out of the baseline.";
    }

    /** One slower row makes a machine slower. A row that no rule requires has a say only where no other has. */
    private static @Nullable RowComparison slowest(List<RowComparison> rows) {
        List<RowComparison> required = that(rows, row -> row.required() && (row.isCompared() || row.mayBeSlower()));
        List<RowComparison> telling = required.isEmpty()
                ? that(rows, row -> row.isCompared() && !row.shown().isEmptyBenchmark())
                : required;
        return Stream.<Predicate<RowComparison>>of(
                        row -> row.verdict() == Verdict.SLOWER,
                        RowComparison::mayBeSlower,
                        row -> row.verdict() == Verdict.FASTER,
                        row -> row.verdict() == Verdict.INCONCLUSIVE,
                        row -> true)
                .map(test -> that(telling, test))
                .filter(some -> !some.isEmpty())
                .findFirst()
                .map(RowComparison::mostTelling)
                .orElse(null);
    }

    private static List<RowComparison> that(List<RowComparison> rows, Predicate<RowComparison> test) {
        return rows.stream().filter(test).toList();
    }

    /** Returns {@code compare}'s verdict on the node. */
    public Verdict verdict() {
        return slowest == null || !slowest.isCompared() ? Verdict.INCONCLUSIVE : slowest.verdict();
    }

    /** Tells whether the node is clearly no slower, at the margins of {@code compare}. */
    public boolean isNoSlower() {
        return slowest != null && !slowest.mayBeSlower();
    }

    /** Returns the row that keeps the node from passing. */
    public Optional<RowComparison> blockingRow() {
        List<RowComparison> blocking = that(rows, row -> !outcome.passes() && row.outcome() == outcome);
        return blocking.isEmpty() ? Optional.empty() : Optional.of(RowComparison.mostTelling(blocking));
    }

    /** Returns the row whose figures explain the outcome, if both sides have a cost for it. */
    public Optional<RowComparison> decidingRow() {
        return (outcome.passes() ? Optional.ofNullable(slowest) : blockingRow()).filter(RowComparison::isCompared);
    }

    /** Returns the run that the node's verdict rests on. */
    public RunCosts decidingRun() {
        return decidingRow().map(row -> row.costs().candidate().run()).orElseGet(node::mainRun);
    }

    /** Returns a sentence on what failed or could not be checked. */
    public Optional<String> whyNot() {
        return node.wentBack()
                ? Optional.of("Time was seen to go back.")
                : blockingRow()
                        .map(row -> sentence(row) + ".")
                        .or(() -> Optional.of(obstacle).filter(why -> !why.isEmpty()));
    }

    /** Returns a check's sentence on one of the node's rows, without a full stop. */
    public String sentence(RowComparison row) {
        return row.sentence()
                + (!row.outcome().passes() && isOfAnEarlierRun(row)
                        ? ". That was in an earlier run, "
                                + row.shown().run().run().id()
                                + ", which names no node and so may be another machine's; remove it if it is out of date"
                        : "");
    }

    /** Tells whether a later run measured this row too, and would have replaced it if the runs had named their node. */
    public boolean isOfAnEarlierRun(RowComparison row) {
        DatedRun run = DatedRun.of(row.shown().run().run());
        return row.candidate() != null
                && node.rows().getOrDefault(row.key(), List.of()).stream()
                        .anyMatch(
                                other -> run.endedBefore(DatedRun.of(other.run().run())));
    }

    public List<RowComparison> compared() {
        return that(rows, RowComparison::isCompared);
    }

    /** Tells whether the node is the baseline's median on every row. */
    public boolean isBaseline() {
        return baseline.nodes().contains(node)
                && compared().stream().filter(RowComparison::required).allMatch(RowComparison::isItself);
    }

    /** Returns what makes the comparison less than like for like. */
    public List<String> caveats() {
        boolean hasAllCpus = compared().stream().anyMatch(row -> row.shown().isOnAllCpus());
        return pairsOfRuns().stream()
                .flatMap(pair ->
                        Differences.caveats(pair.base().run(), pair.candidate().run(), hasAllCpus))
                .distinct()
                .toList();
    }

    /** Returns one row's costs for each pair of runs that were compared. */
    public List<CostRatio> pairsOfRuns() {
        Set<List<String>> seen = new HashSet<>();
        return compared().stream()
                .filter(row -> row.required() || row.equals(slowest))
                .map(RowComparison::costs)
                .filter(costs -> seen.add(List.of(
                        costs.base().run().run().id(),
                        costs.candidate().run().run().id())))
                .toList();
    }

    /** Names the results that JMH gave beside these rows, which no verdict covers. */
    public Optional<String> secondaryResults() {
        List<String> names = rows.stream()
                .flatMap(row -> Stream.of(row.base(), row.candidate()))
                .filter(Objects::nonNull)
                .flatMap(row -> row.row().facts().secondaryResults().stream())
                .distinct()
                .sorted()
                .toList();
        return Optional.of("secondary results are not judged: " + Labels.listed(names, names.size()))
                .filter(words -> !names.isEmpty());
    }
}

package clockbench.gate;

import clockbench.judge.Outcome;
import clockbench.judge.Tolerance;
import clockbench.measure.JarRequest;
import clockbench.result.JarComparison;
import clockbench.result.PairedRow;
import clockbench.result.PairedRow.Pair;
import clockbench.result.store.JarComparisonJson;
import clockbench.stats.Estimate;
import clockbench.stats.Figures;
import clockbench.stats.LogMean;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;

/**
 * The rule that no benchmark be slower in the new jar than in the old one. Each pair of forks gives one ratio, and the
 * whole interval of those ratios must lie on one side of the margin.
 *
 * @param margin a share, such as 0.25
 */
public record AgainstRule(double margin) {
    /** The interval from two pairs is about eight times as wide as that from three, and would decide little. */
    public static final int FEWEST_PAIRS = 3;

    static final String NAME = "against";

    /**
     * The gate looks at the interval after every pair, from the 3rd to the 15th, and each look is a chance of a false alarm.
     * At this confidence all the looks together fail a row that lies exactly at the margin about 2.5% of the time, as one
     * look at a 95% interval would.
     */
    private static final double CONFIDENCE = 0.99;

    /**
     * Background work is usually none, which has no ratio, so this many CPUs are added to both sides. With the margin
     * below, a twentieth of a CPU where there was none is then a regression.
     */
    private static final double BACKGROUND_OFFSET_CPUS = 0.2;

    private static final double LEAST_BACKGROUND_MARGIN = 0.25;

    private static final String SEE_WHY = ". Run the jar with java -jar to see why";

    /** Measures until every row is decided, and keeps the comparison in the gate's folder. */
    public List<Check> measureAndCheck(JarRequest request, GateFolder folder, Consumer<String> say) {
        folder.requireRoomForAComparison();
        JarComparison comparison = request.measure(margin, this::needsMoreForks, say);
        JarComparisonJson.write(folder.against(), comparison);
        say.accept("The comparison is in " + folder.against());
        return check(comparison);
    }

    public List<Check> check(JarComparison comparison) {
        List<Check> checks = new ArrayList<>();
        comparison.rows().forEach(row -> checks.add(check(row, comparison.rowsWereNamed())));
        if (comparison.rows().stream().allMatch(row -> row.forks().isEmpty())
                && checks.stream().allMatch(check -> check.outcome().passes())) {
            checks.add(new Check(NAME, "rows", Outcome.COULD_NOT_CHECK, "no benchmark ran in both jars"));
        }
        checks.addAll(AgainstNotes.of(comparison));
        return checks;
    }

    boolean needsMoreForks(PairedRow row) {
        return check(row, false).needsMoreForks();
    }

    private Check check(PairedRow row, boolean wasNamed) {
        // A benchmark that was already broken is no fault of this commit, unless the user counted on a verdict for it.
        Outcome ifBroken = wasNamed || !row.forks().isEmpty() ? Outcome.COULD_NOT_CHECK : Outcome.WARN;
        return switch (row.status()) {
            case BY_ITERATIONS, BY_FORKS, SINGLE_SHOTS -> compare(row);
            case ONLY_IN_NEW ->
                said(row, Outcome.NOTE, " is only in the new jar, so there is nothing to compare it with");
            case ONLY_IN_OLD -> said(row, Outcome.WARN, " is only in the old jar, so it was not checked");
            case NOT_ALIKE ->
                said(
                        row,
                        ifBroken,
                        " was not compared: the jars differ in its batch size, or only one takes single shots");
            case FAILS_IN_NEW ->
                said(row, Outcome.FAIL, " fails in the new jar, and not in the old one: " + row.failure() + SEE_WHY);
            case FAILS_IN_OLD -> said(row, ifBroken, " fails in the old jar, so it was not compared: " + row.failure());
            case FAILS_IN_BOTH ->
                said(row, ifBroken, " fails in both jars, so it was not compared: " + row.failure() + SEE_WHY);
        };
    }

    private static Check said(PairedRow row, Outcome outcome, String predicate) {
        return new Check(NAME, nameOf(row), outcome, nameOf(row) + predicate);
    }

    private Check compare(PairedRow row) {
        String name = nameOf(row);
        if (row.forks().size() < FEWEST_PAIRS) {
            String why = name + " has " + Figures.count(row.forks().size(), "pair") + " of forks, and a verdict needs "
                    + FEWEST_PAIRS;
            return new Check("", NAME, name, Outcome.COULD_NOT_CHECK, why, true, null);
        }
        Check cost = compareCosts(row);
        Estimate background = overPairs(
                row,
                pair -> (pair.newBackgroundCpus() + BACKGROUND_OFFSET_CPUS)
                        / (pair.oldBackgroundCpus() + BACKGROUND_OFFSET_CPUS));
        Tolerance allowed = new Tolerance(Math.max(margin, LEAST_BACKGROUND_MARGIN), 0);
        if (cost.outcome() == Outcome.FAIL || !allowed.isExceeded(1, background.value())) {
            return cost;
        }
        boolean isClear = allowed.isExceeded(1, background.low());
        String words = name + (isClear ? " does" : " may do")
                + " more work in the background: between iterations, its threads kept "
                + Figures.of(mean(row, Pair::newBackgroundCpus)) + " CPUs busy, against "
                + Figures.of(mean(row, Pair::oldBackgroundCpus)) + " in the old jar";
        return new Check("", NAME, name, isClear ? Outcome.FAIL : Outcome.COULD_NOT_CHECK, words, !isClear, null);
    }

    private Check compareCosts(PairedRow row) {
        Estimate ratio = overPairs(row, pair -> pair.newNanos() / pair.oldNanos());
        double newNanos = overPairs(row, Pair::newNanos).value();
        double oldNanos = overPairs(row, Pair::oldNanos).value();
        Tolerance allowed = new Tolerance(margin, 0);
        Outcome outcome = allowed.isExceeded(1, ratio.low())
                ? Outcome.FAIL
                : allowed.isExceeded(1, ratio.high()) ? Outcome.COULD_NOT_CHECK : Outcome.PASS;
        String figures = Figures.time(newNanos) + " against " + Figures.time(oldNanos) + ", " + Figures.ratio(ratio);
        String words =
                switch (outcome) {
                    case FAIL -> " is over " + allowed.inWords() + " slower than in the old jar: " + figures;
                    case PASS -> " keeps the margin of " + allowed.inWords() + ": " + figures;
                    default ->
                        " is undecided after " + row.forks().size() + " pairs of forks: " + figures
                                + ", which reaches both sides of the margin of " + allowed.inWords()
                                + ". Give more --rounds, or another --margin";
                };
        return new Check(
                "",
                NAME,
                nameOf(row),
                outcome,
                nameOf(row) + words,
                outcome == Outcome.COULD_NOT_CHECK,
                new Check.Costs(oldNanos, newNanos, ratio, true));
    }

    /** Returns the geometric mean of a figure over the pairs of forks, with its interval. */
    private static Estimate overPairs(PairedRow row, ToDoubleFunction<Pair> figure) {
        return LogMean.of(row.forks().stream().map(figure::applyAsDouble).toList())
                .estimate(CONFIDENCE);
    }

    private static double mean(PairedRow row, ToDoubleFunction<Pair> figure) {
        return row.forks().stream().mapToDouble(figure).average().orElseThrow();
    }

    static String nameOf(PairedRow row) {
        return row.benchmark() + (row.threads() == 1 ? "" : " on " + row.threads() + " threads");
    }
}

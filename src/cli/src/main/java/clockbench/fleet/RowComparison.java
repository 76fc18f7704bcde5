package clockbench.fleet;

import clockbench.bench.Catalogue;
import clockbench.judge.CostRatio;
import clockbench.judge.Judge;
import clockbench.judge.Margins;
import clockbench.judge.Outcome;
import clockbench.judge.RowCost;
import clockbench.judge.RowWords;
import clockbench.judge.Verdict;
import clockbench.result.Run;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The answer for one row. At least one side has the row, though it may have no cost there.
 *
 * @param judged the two costs with their ratio; null unless both sides have a cost
 * @param verdict what {@code compare} says
 * @param outcome what {@code check} says, with its wider margins; a note for a row that no rule requires
 * @param nearMiss for a row that the candidate lacks, how one of its other rows differs; or else empty
 */
public record RowComparison(
        RowKey key,
        @Nullable RowCost base,
        @Nullable RowCost candidate,
        @Nullable CostRatio judged,
        boolean required,
        Verdict verdict,
        Outcome outcome,
        Margins margins,
        String nearMiss) {

    /** Puts rows in order from those that pass a check to those that fail it. */
    static final Comparator<RowComparison> BY_OUTCOME =
            Comparator.comparing(row -> row.outcome.passes() ? Outcome.PASS : row.outcome);

    /** Puts rows in order from the fastest to the slowest, by {@code compare}'s verdict and then by the ratio. */
    static final Comparator<RowComparison> BY_VERDICT = Comparator.comparing(
                    (RowComparison row) -> row.verdict == Verdict.SLOWER)
            .thenComparing(RowComparison::mayBeSlower)
            .thenComparing(row -> row.verdict != Verdict.FASTER)
            .thenComparingDouble(RowComparison::ratio);

    /** The clocks move together, and a reader expects nanoTime. Another row must be this much further out to be named. */
    private static final double STANDS_OUT = 1.25;

    /**
     * Judges a row.
     *
     * @param hasAStandIn whether it is a clock on all CPUs whose row on one thread is judged. One busy CPU spoils such a
     *     row, so it only warns where it has no cost, or where other work could explain its cost
     */
    static RowComparison of(
            RowKey key,
            @Nullable RowCost base,
            @Nullable RowCost candidate,
            boolean required,
            boolean hasAStandIn,
            Margins margins,
            String nearMiss) {
        CostRatio costs = null;
        Verdict verdict;
        Outcome outcome;
        boolean isExcused = hasAStandIn;
        if (base != null && base.isMeasured() && candidate != null && candidate.isMeasured()) {
            costs = CostRatio.of(base, candidate);
            Judge check = new Judge(costs, margins.toCheck());
            // On a page, the baseline's median node meets its own rows, which are the same however uncertain they are.
            boolean isItself = isOfOneRun(base, candidate);
            verdict = isItself ? Verdict.SAME : new Judge(costs, margins.toCompare()).verdict();
            outcome = isItself ? Outcome.PASS : check.outcome();
            isExcused = hasAStandIn && (base.run().wasBusy() || candidate.run().wasBusy() || !check.seemsSlower());
        } else {
            verdict = base != null && base.isMeasured()
                    ? Verdict.BASE_ONLY
                    : candidate != null && candidate.isMeasured() ? Verdict.CANDIDATE_ONLY : Verdict.INCONCLUSIVE;
            // A benchmark that never ran on the baseline sets no standard. One that ran there does,
            // even if its cost is lost.
            boolean setsAStandard =
                    base != null && (base.isMeasured() || base.row().forks().isPresent());
            outcome = setsAStandard ? Outcome.COULD_NOT_CHECK : Outcome.WARN;
        }
        if (outcome == Outcome.COULD_NOT_CHECK && isExcused) {
            outcome = Outcome.WARN;
        }
        return new RowComparison(
                key, base, candidate, costs, required, verdict, required ? outcome : Outcome.NOTE, margins, nearMiss);
    }

    private static boolean isOfOneRun(RowCost base, RowCost candidate) {
        return base.run().run().id().equals(candidate.run().run().id())
                && base.run().run().label().equals(candidate.run().run().label())
                && base.run().clocksourceName().equals(candidate.run().clocksourceName())
                && base.measuredRow().equals(candidate.measuredRow());
    }

    /** Picks the row that tells most, of some rows that are not empty. A slower row comes before any faster one. */
    public static RowComparison mostTelling(List<RowComparison> rows) {
        Comparator<RowComparison> order = Comparator.comparing(RowComparison::isCompared)
                .thenComparing(row -> row.ratio() > 1 && row.verdict != Verdict.SAME)
                .thenComparing(row -> row.isNanoTime() && row.verdict == Verdict.SAME)
                .thenComparingDouble(row -> row.isCompared() ? row.factor() * (row.isNanoTime() ? STANDS_OUT : 1) : 0)
                .thenComparing(RowComparison::name, Comparator.reverseOrder());
        return Collections.max(rows, order);
    }

    public boolean isNanoTime() {
        return key.builtIn() && name().equals(Catalogue.NANO_TIME.method());
    }

    /** Tells whether both sides have a cost. */
    public boolean isCompared() {
        return judged != null;
    }

    public boolean hasAnyCost() {
        return (base != null && base.isMeasured()) || (candidate != null && candidate.isMeasured());
    }

    /** Tells whether this is a row of the baseline, compared with itself. */
    public boolean isItself() {
        return judged != null && isOfOneRun(judged.base(), judged.candidate());
    }

    /** Returns the costs of a row that {@link #isCompared}. */
    public CostRatio costs() {
        return Objects.requireNonNull(judged);
    }

    /** Returns false where the candidate is clearly no slower at {@code compare}'s margins, or nothing is asked of it. */
    public boolean mayBeSlower() {
        return isCompared()
                ? !isItself() && !new Judge(costs(), margins.toCompare()).isClearlyNoSlower()
                : outcome == Outcome.COULD_NOT_CHECK;
    }

    /** Tells whether more forks of the candidate could change the outcome. A row on all CPUs that only warns is not worth them. */
    public boolean needsMoreForks() {
        boolean onlyWarns = key.isAClockOnAllCpus() && outcome.passes();
        return isCompared() && !onlyWarns && new Judge(costs(), margins.toCheck()).needsMoreForks();
    }

    /** Returns the candidate's row, or the baseline's where only that side has it. */
    public RowCost shown() {
        return Objects.requireNonNull(candidate != null ? candidate : base);
    }

    public String name() {
        return shown().name();
    }

    boolean hadEndedBefore(RowComparison other) {
        return DatedRun.of(shown().run().run())
                .endedBefore(DatedRun.of(other.shown().run().run()));
    }

    /** Returns the candidate's cost over the baseline's, or NaN where a side has none. */
    public double ratio() {
        return judged == null ? Double.NaN : judged.ratio().value();
    }

    /** Returns how many times slower the slower side is. */
    public double factor() {
        return Math.max(ratio(), 1 / ratio());
    }

    /** Returns a check's sentence on the row, without a full stop. */
    public String sentence() {
        if (!isCompared()) {
            return name() + " was not checked: " + note()
                    + (outcome == Outcome.COULD_NOT_CHECK
                            ? ". "
                                    + (candidate != null && !candidate.isMeasured()
                                            ? "Make it run again"
                                            : "Measure it alike on both sides")
                                    + ", or retire it: delete it from the baseline, or name the other rows with --benchmarks"
                            : "");
        }
        Judge check = new Judge(costs(), margins.toCheck());
        return name() + " " + new RowWords(check).finding()
                + (outcome == check.outcome() ? "" : "; its row on one thread decides instead");
    }

    /** Returns what there is to say beside {@code compare}'s verdict. It continues a sentence, and may be empty. */
    public String note() {
        if (isCompared()) {
            return isItself() ? "" : new RowWords(new Judge(costs(), margins.toCompare())).note();
        }
        if (base == null) {
            return shown().isMeasured() ? "the baseline does not have it" : whySkipped("the candidate", shown());
        }
        String found = !base.isMeasured()
                ? whySkipped("the baseline", base)
                        + (candidate == null || candidate.isMeasured()
                                ? ""
                                : "; " + whySkipped("the candidate", candidate))
                : candidate != null
                        ? whySkipped("the candidate", candidate)
                        : nearMiss.isEmpty()
                                ? "the candidate did not measure it"
                                : "the candidate has it with " + nearMiss;
        if (outcome != Outcome.COULD_NOT_CHECK) {
            return found + (required && base.isMeasured() ? "; its row on one thread decides instead" : "");
        }
        Run origin = base.run().run();
        DatedRun dated = DatedRun.of(origin);
        return found + ". The baseline has it from "
                + (origin.isPlainJmh() ? origin.label() : "the run " + origin.id())
                + (origin.started().isEmpty() && dated.time() == null ? "" : " of " + dated.day());
    }

    private static String whySkipped(String side, RowCost row) {
        return side + " has no cost for it"
                + (row.row().note().isEmpty() ? "" : " (" + row.row().note() + ")");
    }
}

package clockbench.judge;

import static clockbench.judge.EmptyBenchmark.ALLOWANCE;
import static clockbench.judge.EmptyBenchmark.MOST_FROM_A_SHARED_CORE;

import clockbench.bench.Catalogue;
import clockbench.result.FastestIteration;
import clockbench.result.OwnTime;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.stats.Estimate;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One row with its cost, which is worked out from the row's own run alone.
 *
 * <p>The cost's range says what the code would take on a core of its own. No end of it falls when one of the row's figures
 * rises, so a slower row never gets a better verdict.
 */
public final class RowCost {
    /** A baseline gets four forks, a gate measures four before it reports a failure, and plain JMH's rows need four. */
    public static final int AMPLE_FORKS = 4;

    /** Two forks are enough where the empty benchmark shows what they met. */
    public static final int FEWEST_FORKS = 2;

    /** The figure that a row's cost is based on. */
    public enum Basis {
        FASTEST,
        MEAN,
        MEDIAN;

        public String shown() {
            return name().toLowerCase(Locale.ROOT);
        }

        /** Returns the released spelling, for CSV and JSON. */
        public String key() {
            return this == FASTEST ? "quiet" : this == MEDIAN ? "typical" : shown();
        }
    }

    private final RunCosts run;
    private final Row measuredRow;
    private final Row row;
    private final EmptyBenchmark empty;
    private final Catalogue.@Nullable Kind kind;
    private final Estimate range;

    RowCost(RunCosts run, Row row) {
        this.run = run;
        this.measuredRow = row;
        this.row = byOwnTime(row);
        empty = run.empty();
        kind = row.facts().builtIn()
                ? Catalogue.find(row.benchmark()).map(Catalogue::kind).orElse(null)
                : null;
        range = isMeasured() ? workOutRange() : Estimate.NONE;
    }

    /** Returns a row whose figures leave out the wait for a CPU, if that wait was recorded. */
    static Row byOwnTime(Row row) {
        OwnTime own = row.own();
        if (own == null || row.cost() == null) {
            return row;
        }
        return new Row(
                row.benchmark(),
                row.threads(),
                row.median().times(own.medianNanos() / row.median().value()),
                row.forks(),
                row.ratio(),
                row.note(),
                new FastestIteration(own.fastestNanos(), Double.NaN, own.repeatedNanos()),
                row.jvmRatio(),
                own.mean(),
                own,
                row.facts());
    }

    private Estimate workOutRange() {
        Estimate measured = acrossForks();
        if (basis() != Basis.FASTEST) {
            return new Estimate(measured.value(), Math.min(measured.value(), lowerBound()), measured.high());
        }
        // A clock does the same work in every call, so it costs its fastest iteration, unless its median or its mean is
        // higher than other work explains.
        double median = row.median().value() / Math.min(MOST_FROM_A_SHARED_CORE, empty.medianInflation());
        double mean = (measured.value() - doubtfulNanos()) / Math.min(MOST_FROM_A_SHARED_CORE, empty.meanInflation());
        double cost = Math.max(row.fastestNanos(), Math.max(median, mean) / ALLOWANCE);
        // The upper bound gets the factor of 1.25 only as far as the empty benchmark was slowed too. Otherwise a
        // median that has doubled, from 18 to 36 ns, would count as 29 and pass under the floor.
        double upperBound = Math.max(cost, median / Math.min(ALLOWANCE, empty.medianInflation()));
        return new Estimate(cost, Math.min(cost, lowerBound()), upperBound);
    }

    /** Returns the least that the row can cost, once everything that other work could explain is taken off. */
    private double lowerBound() {
        double lowestFork = acrossForks().low();
        if (row.fastest() == null) {
            // The row was not measured in short iterations, so at worst it shared a core throughout, at half speed.
            return lowestFork / (isUndisturbed() ? inflation() : Math.max(2, inflation()));
        }
        // The median's own lower bound is not used, because it falls when one fork gets slower.
        double median = Math.min(row.median().value(), lowestFork);
        if (hasUnmeasuredWaits()) {
            // Even the fastest iteration may have waited for a CPU, so it proves no more than the empty benchmark
            // leaves unexplained. A clock's iterations are as short as that benchmark's, so their medians are alike.
            double slowdown = basis() == Basis.FASTEST ? empty.medianInflation() : inflation();
            return Math.min(row.fastestNanos(), median / (slowdown * Math.min(ALLOWANCE, slowdown)));
        }
        // Doubtful time may be spread over all the iterations, so none of them proves more than the mean without it.
        double certainMean =
                Math.max(acrossForks().value() - doubtfulNanos(), acrossForks().value() / 100);
        double fromFastest = Math.min(row.fastestNanos(), certainMean) / empty.errorOfFastest();
        if (!row.facts().steady() || empty.equals(EmptyBenchmark.NONE)) {
            return fromFastest;
        }
        // No shared core lengthens a sleep, so only the time on the CPU is divided by the inflation.
        OwnTime own = row.own();
        double asleep = own == null ? 0 : Math.min(lowestFork, own.asleepNanos());
        double fromMean = asleep + lessInflation(lowestFork - asleep - doubtfulNanos(), inflation());
        double fromMedian = lessInflation(Math.min(median, certainMean), empty.medianInflation());
        return Math.max(fromFastest, basis() == Basis.FASTEST ? Math.max(fromMean, fromMedian) / ALLOWANCE : fromMean);
    }

    /** Returns the part of the mean in which the thread stood still while, say, the collector waited for a CPU. */
    double doubtfulNanos() {
        OwnTime own = row.own();
        return own == null ? 0 : own.doubtfulNanos();
    }

    /** An inflation beyond what a shared core causes may have hit this row harder still, so it leaves nothing proven. */
    private static double lessInflation(double nanos, double inflation) {
        return inflation <= MOST_FROM_A_SHARED_CORE ? nanos / inflation : 0;
    }

    /** Returns the mean or the median with the bounds that its forks give, before any allowance for other work. */
    Estimate acrossForks() {
        Estimate figure = basis() == Basis.MEDIAN ? row.median() : row.meanOrMedian();
        if (figure.hasInterval()) {
            return figure;
        }
        // One fork of ours is bounded by its fastest iteration. A bare figure may be off by a factor of two.
        double error = row.fastest() == null ? 2 : 1;
        return new Estimate(figure.value(), figure.value() / error, figure.value() * error);
    }

    public Basis basis() {
        if (kind == Catalogue.Kind.WAIT) {
            return Basis.MEDIAN;
        }
        boolean isClockOnOneThread = kind != null && row.threads() == 1 && row.fastest() != null;
        return isClockOnOneThread ? Basis.FASTEST : row.mean() == null ? Basis.MEDIAN : Basis.MEAN;
    }

    /** Returns how many times other work slowed the empty benchmark. A wait lasts as long as its timer, whatever runs. */
    double inflation() {
        return kind == Catalogue.Kind.WAIT ? 1 : empty.meanInflation();
    }

    /** Tells whether the machine was busy or throttled, and the run does not say how long its threads waited for a CPU. */
    boolean hasUnmeasuredWaits() {
        return row.own() == null && run.wasBusy();
    }

    /** Tells whether the empty benchmark can be trusted to show what other work did to this row. */
    boolean isUndisturbed() {
        return !hasUnmeasuredWaits()
                && row.facts().steady()
                && inflation() <= MOST_FROM_A_SHARED_CORE
                && (row.fastest() == null || !empty.equals(EmptyBenchmark.NONE));
    }

    /** Returns how many forks its range rests on. A file that does not tell its forks apart counts as one. */
    int forks() {
        return row.meanOrMedian().hasInterval() ? row.forks().orElse(1) : 1;
    }

    boolean hasTooFewForks() {
        return forks() < (row.mean() == null || empty.equals(EmptyBenchmark.NONE) ? AMPLE_FORKS : FEWEST_FORKS);
    }

    /** Tells whether the range says how far the cost varies, which one fork cannot. JMH's own error does, weakly. */
    boolean hasInterval() {
        return row.meanOrMedian().hasInterval() && row.forks().orElse(FEWEST_FORKS) >= FEWEST_FORKS;
    }

    Estimate range() {
        return range;
    }

    /** Returns the cost as it is shown: without a range where there was only one fork. */
    public Estimate nanos() {
        return isMeasured() && hasInterval() ? range : new Estimate(range.value(), Double.NaN, Double.NaN);
    }

    /** Returns false for a row that was skipped or failed, whose note says why. */
    public boolean isMeasured() {
        return row.cost() != null;
    }

    public RunCosts run() {
        return run;
    }

    /** Returns the row, with its own time in place of the measured figures. */
    public Row row() {
        return row;
    }

    /** Returns the row as it was measured, any wait for a CPU included. */
    public Row measuredRow() {
        return measuredRow;
    }

    EmptyBenchmark empty() {
        return empty;
    }

    public boolean isEmptyBenchmark() {
        return EmptyBenchmark.is(row);
    }

    /** Tells whether a check requires this row by default: a clock that applications read, or a team's own code. */
    public boolean isRequiredByDefault() {
        return !row.facts().builtIn() || Run.JDK_CLOCKS.contains(row.benchmark());
    }

    public boolean isOnAllCpus() {
        return row.threads() > 1 && row.threads() == run.run().host().cpus();
    }

    /** Returns the row's name in a sentence. */
    public String name() {
        return (isEmptyBenchmark() ? "empty benchmark" : row.benchmark())
                + (isOnAllCpus() ? " on all CPUs" : row.threads() == 1 ? "" : " on " + row.threads() + " threads");
    }
}

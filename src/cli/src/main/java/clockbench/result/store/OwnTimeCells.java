package clockbench.result.store;

import clockbench.csv.SheetRow;
import clockbench.result.FastestIteration;
import clockbench.result.OwnTime;
import clockbench.stats.Estimate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a row's own time, and only where it agrees with the costs as they were measured. A spreadsheet can spoil these
 * cells, and release 1.2 leaves them as they were when it finishes or replaces a run on a page. Such a row is judged by
 * its measured costs, which are never the lower.
 */
final class OwnTimeCells {
    static final List<String> COLUMNS = List.of(
            "own_fastest_ns",
            "own_repeated_ns",
            "own_median_ns",
            "own_mean_ns",
            "own_mean_error_low",
            "own_mean_error_high",
            "wait_ns",
            "asleep_ns",
            "doubtful_ns");

    /** Two figures that should be equal may differ by 2%, and by what saving each with two decimals takes off. */
    private static final double TOLERATED_SHARE = 0.02;

    private static final double TOLERATED_NANOS = 0.015;

    private OwnTimeCells() {}

    /** Returns null where the cells are empty, incomplete or contradict the measured costs. */
    static @Nullable OwnTime read(
            SheetRow row, @Nullable Estimate median, @Nullable FastestIteration fastest, @Nullable Estimate mean) {
        double ownMean = row.number("own_mean_ns");
        if (Double.isNaN(ownMean) || median == null || mean == null) {
            return null;
        }
        double below = row.number("own_mean_error_low");
        double above = row.number("own_mean_error_high");
        OwnTime own = new OwnTime(
                row.number("own_fastest_ns"),
                row.number("own_repeated_ns"),
                row.number("own_median_ns"),
                Estimate.ofShares(ownMean, below, above),
                row.number("wait_ns"),
                row.number("asleep_ns"),
                row.number("doubtful_ns"));
        // Every comparison with an empty cell's NaN is false, so a missing figure fails its test.
        boolean boundsFit = (below >= 0 && above >= 0) || (Double.isNaN(below + above) && !mean.hasInterval());
        boolean meanFits = ownMean > 0
                && own.waitNanos() >= 0
                && isAtMost(ownMean + own.waitNanos(), mean.value())
                && isAtMost(mean.value(), ownMean + own.waitNanos());
        boolean partsFit = isAtMost(own.asleepNanos(), ownMean) && isAtMost(own.doubtfulNanos(), ownMean);
        boolean iterationsFit = own.fastestNanos() > 0
                && isAtMost(own.fastestNanos(), 2 * Math.min(own.medianNanos(), ownMean))
                && isAtMost(own.fastestNanos(), (fastest == null ? median.value() : fastest.nanos()))
                && isAtMost(own.medianNanos(), median.value())
                && (Double.isNaN(own.repeatedNanos()) || isAtMost(own.fastestNanos(), own.repeatedNanos()));
        return boundsFit && meanFits && partsFit && iterationsFit ? own : null;
    }

    /** A negative figure is no measurement, so it is never within a limit. */
    private static boolean isAtMost(double nanos, double limit) {
        return nanos >= 0 && nanos <= limit * (1 + TOLERATED_SHARE) + TOLERATED_NANOS;
    }
}

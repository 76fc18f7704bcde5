package clockbench.judge;

import clockbench.bench.Catalogue;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A comparison's rows in one verdict. One slower row makes a machine slower, and no faster row makes up for one that may be.
 *
 * @param fine whether it is clearly no slower
 * @param row the one that shows the verdict; null where the machines have no row in common
 */
public record Conclusion(
        Verdict verdict, boolean fine, @Nullable RowComparison row) {
    /** From the best to the worst. */
    public static final Comparator<Conclusion> GRAVITY = Comparator.comparing(
                    (Conclusion one) -> one.verdict == Verdict.SLOWER)
            .thenComparing(one -> !one.fine)
            .thenComparing(one -> one.verdict != Verdict.FASTER)
            .thenComparingDouble(Conclusion::ratio);

    /** Rows of clock reads move together, and a reader expects nanoTime; another must be this much further out to be named. */
    private static final double STANDS_OUT = 1.25;

    static Conclusion of(ComparedMachine base, List<RowComparison> rows) {
        List<RowComparison> common = that(
                rows,
                row -> row.isCommon()
                        && (base.needs(row.benchmark()) || !row.benchmark().equals(Catalogue.BASELINE.method())));
        List<RowComparison> slower = that(common, row -> row.verdict() == Verdict.SLOWER);
        if (!slower.isEmpty()) {
            return new Conclusion(Verdict.SLOWER, false, telling(slower));
        }
        List<RowComparison> doubtful = that(common, RowComparison::mayBeSlower);
        if (!doubtful.isEmpty()) {
            return new Conclusion(Verdict.INCONCLUSIVE, false, telling(doubtful));
        }
        // A machine is not cleared by its coarse clocks, where the reads that applications make went unmeasured.
        boolean anyNeeded = common.stream().anyMatch(row -> base.needs(row.benchmark()));
        List<RowComparison> lacking = that(
                rows,
                row -> base.needs(row.benchmark())
                        && !row.isCommon()
                        && (row.verdict() == Verdict.BASE_ONLY ? !isCoveredByOneThread(row, rows) : !anyNeeded));
        if (!lacking.isEmpty() || common.isEmpty()) {
            return new Conclusion(Verdict.INCONCLUSIVE, false, lacking.isEmpty() ? null : lacking.get(0));
        }
        RowComparison shown = Stream.of(Verdict.FASTER, Verdict.INCONCLUSIVE)
                .map(verdict -> that(common, row -> row.verdict() == verdict))
                .filter(some -> !some.isEmpty())
                .findFirst()
                .map(Conclusion::telling)
                .or(() -> nanoTime(common))
                .orElseGet(() -> telling(common));
        return new Conclusion(shown.verdict(), true, shown);
    }

    /**
     * One busy CPU is enough to keep a clock from being measured on all of them. That is said, but leaves the verdict to the
     * clock's row on one thread.
     */
    static boolean isCoveredByOneThread(RowComparison row, List<RowComparison> rows) {
        return row.allCpus()
                && Catalogue.find(row.benchmark()).isPresent()
                && rows.stream()
                        .anyMatch(other -> other.isCommon() && other.key().equals(RowKey.on(row.benchmark(), 1)));
    }

    /** Picks the row that tells most, of some that have ratios. A slower row comes before any faster one. */
    public static RowComparison telling(List<RowComparison> rows) {
        List<RowComparison> slower = that(rows, row -> row.ratio() > 1);
        List<RowComparison> pool = slower.isEmpty() ? rows : slower;
        RowComparison furthest = Collections.max(pool, Comparator.comparingDouble(RowComparison::factor));
        return nanoTime(pool)
                .filter(row -> row.factor() * STANDS_OUT > furthest.factor())
                .orElse(furthest);
    }

    private static Optional<RowComparison> nanoTime(List<RowComparison> rows) {
        return rows.stream()
                .filter(row -> row.name().equals(Catalogue.NANO_TIME.method()))
                .findFirst();
    }

    private static List<RowComparison> that(List<RowComparison> rows, Predicate<RowComparison> test) {
        return rows.stream().filter(test).toList();
    }

    /** Returns the row that shows the verdict, if both sides measured it. */
    public Optional<RowComparison> compared() {
        return Optional.ofNullable(row).filter(RowComparison::isCommon);
    }

    /** Returns NaN where there is none. */
    public double ratio() {
        return row == null ? Double.NaN : row.ratio();
    }
}

package clockbench.judge;

import clockbench.result.Run;
import clockbench.stats.Estimate;
import java.util.Locale;
import java.util.Optional;

/**
 * Two costs from separate runs, like for like. These are the figures that decide, and the ones that are shown.
 *
 * @param ratio the candidate's over the base's
 */
public record CostRatio(Basis basis, Estimate base, Estimate candidate, Estimate ratio) {
    public enum Basis {
        /** The fastest turn, and whatever slowness the neighbours do not explain. */
        QUIET,
        /** All the time over all the operations. */
        MEAN,
        /** The median turn. */
        TYPICAL;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private CostRatio(Basis basis, Estimate base, Estimate candidate) {
        this(basis, base, candidate, candidate.over(base));
    }

    /** Sets a benchmark on one machine beside a benchmark on another, both on one thread. */
    public static Optional<CostRatio> between(
            ComparedMachine from, String fromBenchmark, ComparedMachine to, String toBenchmark) {
        return from.source()
                .row(fromBenchmark, 1)
                .flatMap(from::cost)
                .flatMap(base ->
                        to.source().row(toBenchmark, 1).flatMap(to::cost).map(candidate -> of(base, candidate)));
    }

    /** Sets a fine read on one machine beside one on another, by the first of the JDK's clocks that both measured. */
    public static Optional<CostRatio> ofARead(ComparedMachine from, ComparedMachine to) {
        return Run.JDK_CLOCKS.stream()
                .flatMap(clock -> between(from, clock, to, clock).stream())
                .findFirst();
    }

    /** Gives a row the figure that it has against itself. */
    public static CostRatio alone(RowCost row) {
        return of(row, row);
    }

    static CostRatio of(RowCost base, RowCost candidate) {
        if (!base.isSteady() || !candidate.isSteady()) {
            return withPauses(base, candidate);
        }
        Estimate from = base.steadyBeside(candidate);
        return new CostRatio(Basis.QUIET, from.withValue(base.steadyAsABase()), candidate.steadyBeside(base));
    }

    /**
     * Neighbours that slowed both controls alike cancel. What they did to only one may have hit its row wholly or not at
     * all, and the estimate takes of it what brings the ratio nearest to that of the fastest turns.
     */
    private static CostRatio withPauses(RowCost base, RowCost candidate) {
        double common = Math.min(base.inflation(), candidate.inflation());
        Estimate from = likeFor(candidate, base, base.less(base.inflation() / common));
        Estimate to = likeFor(base, candidate, candidate.less(candidate.inflation() / common));
        double leastBase = base.lacksControl()
                ? base.fastest()
                : base.hasMean() && !candidate.hasMean()
                        ? Math.min(from.value(), base.typical().value())
                        : from.value();
        double mostBase = Math.max(from.value(), base.measured().value());
        double mostCandidate = Math.max(to.value(), candidate.measured().value());
        // The fastest turn of contended code is the one in which its threads missed each other.
        boolean guides =
                base.fastest() > 0 && candidate.fastest() > 0 && candidate.row().threads() == 1;
        double ratio = clamp(
                guides ? candidate.fastest() / base.fastest() : 1, to.value() / mostBase, mostCandidate / leastBase);
        double candidateNanos = clamp(ratio * mostBase, to.value(), mostCandidate);
        return new CostRatio(
                base.hasMean() || candidate.hasMean() ? Basis.MEAN : Basis.TYPICAL,
                from.withValue(candidateNanos / ratio),
                to.withValue(candidateNanos));
    }

    /** A side that recorded no mean may have had the same pauses, so the other's mean alone proves nothing. */
    private static Estimate likeFor(RowCost other, RowCost row, Estimate cost) {
        return row.hasMean() && !other.hasMean()
                ? new Estimate(cost.value(), Math.min(cost.low(), row.typical().value()), cost.high())
                : cost;
    }

    private static double clamp(double value, double least, double most) {
        return Math.max(least, Math.min(most, value));
    }

    double differenceNanos() {
        return candidate.value() - base.value();
    }

    CostRatio swapped() {
        return new CostRatio(basis, candidate, base);
    }

    /** Returns these costs as they would be if endless measuring only confirmed the candidate's. */
    public CostRatio withExactCandidate() {
        return new CostRatio(basis, base, new Estimate(candidate.value(), candidate.value(), candidate.value()));
    }
}

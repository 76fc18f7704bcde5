package clockbench.judge;

import clockbench.bench.Catalogue;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.stats.Estimate;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One measured row, with what its run knows of the neighbours. No bound that it gives falls when one of the row's own
 * costs rises: doubt comes from the control and from forks that disagree, never from being slow.
 *
 * @param control null where the run has none
 * @param throttled whether a CPU quota paused the run, which hits some turns and spares others
 */
public record RowCost(Row row, @Nullable Control control, boolean throttled) {
    /** On busy machines no clock was inflated by more than 1.14 times as much as the control. */
    private static final double BEYOND_THE_CONTROL = 1.25;

    /** Undisturbed runs of one machine differ by about this share in their fastest turns. */
    private static final double LEAST_DOUBT = 0.02;

    Estimate typical() {
        return Objects.requireNonNull(row.cost());
    }

    /** Tells whether every call does the same work, so that its fastest turn is its cost. Other code's pauses are its own. */
    boolean isSteady() {
        return row.quiet() != null
                && row.threads() == 1
                && Catalogue.find(row.benchmark())
                        .filter(ours -> ours.kind() != Catalogue.Kind.WAIT)
                        .isPresent();
    }

    /** A wait is as long as its timer, which a neighbour moves by far less than it moves the control, and either way. */
    boolean isWait() {
        return Catalogue.is(Catalogue.Kind.WAIT, row.benchmark());
    }

    /** Tells whether the row was measured by turns, but with no control to explain what slowed them. */
    boolean lacksControl() {
        return control == null && row.quiet() != null && !isWait();
    }

    /** A steady row has no pauses of its own to count, so those of a quota are kept out of it. */
    boolean hasMean() {
        return row.mean() != null && !isWait() && !(throttled && isSteady());
    }

    /** Returns what was measured, neighbours and all. */
    public Estimate measured() {
        return hasMean() ? Objects.requireNonNull(row.mean()) : typical();
    }

    /** Returns how many times the neighbours slowed the control, by the same statistic as {@link #measured}. */
    double inflation() {
        return control == null || isWait() ? 1 : hasMean() ? control.meanInflation() : control.typicalInflation();
    }

    /** Returns the fastest turn, below which no neighbour can be blamed; or 0 where there is none. */
    double fastest() {
        return row.quiet() == null ? 0 : row.quiet().nanos();
    }

    /** Returns a steady row's cost: its fastest turn, unless it was slowed by more than the neighbours explain. */
    Estimate steady() {
        Estimate own = less(BEYOND_THE_CONTROL * inflation());
        return new Estimate(own.value(), own.low() / (1 + doubt()), own.hasInterval() ? own.value() : Double.NaN);
    }

    /** Slowness that may not be the base's own, such as one pause in one fork, must not excuse a candidate. */
    double steadyAsABase() {
        Estimate own = less(BEYOND_THE_CONTROL * inflation());
        return own.value() > BEYOND_THE_CONTROL * own.low() || lacksControl()
                ? Math.max(fastest(), own.hasInterval() ? own.low() : 0)
                : own.value();
    }

    /** The JDK's clocks mostly wait for the CPU's counter, which a neighbour who never leaves hardly slows. */
    Estimate steadyBeside(RowCost other) {
        Estimate cost = steady();
        return control == null || other.control == null || Run.JDK_CLOCKS.contains(row.benchmark())
                ? cost
                : new Estimate(cost.value(), cost.low() / control.neverAloneBeside(other.control), cost.high());
    }

    /**
     * Puts up to this factor of what was measured down to neighbours. The upper bound allows that they did nothing, and
     * where there is no knowing what they did, the lower allows that they did everything.
     */
    Estimate less(double neighbours) {
        Estimate measured = measured();
        double value = Math.max(fastest(), measured.value() / neighbours);
        if (!measured.hasInterval()) {
            return new Estimate(value, Double.NaN, Double.NaN);
        }
        boolean unexplained = row.quiet() != null
                && !isWait()
                && (control == null || (control.isStarved() && !isSteady()) || throttled);
        return new Estimate(
                value,
                unexplained ? fastest() : Math.max(fastest(), measured.low() / neighbours),
                Math.max(value, measured.high()));
    }

    private double doubt() {
        return LEAST_DOUBT + (control == null ? 0 : control.doubt());
    }

    /** Returns the cost to hold to a limit in nanoseconds. */
    public Estimate own() {
        return isSteady() ? steady() : less(inflation());
    }
}

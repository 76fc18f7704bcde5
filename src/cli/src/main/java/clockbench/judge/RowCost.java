package clockbench.judge;

import static clockbench.judge.Control.ALLOWANCE;
import static clockbench.judge.Control.STARVED;
import static clockbench.judge.Disturbance.NONE;

import clockbench.bench.Catalogue;
import clockbench.judge.CostRatio.Basis;
import clockbench.result.Row;
import clockbench.stats.Estimate;
import org.jspecify.annotations.Nullable;

/**
 * A measured row's one cost and interval, from its own run alone. Neither falls when one of the row's costs rises: doubt
 * comes from the control and from forks that disagree, never from being slow.
 *
 * @param kind null for a team's own code
 */
public record RowCost(Row row, Catalogue.@Nullable Kind kind, Control control, Disturbance disturbance) {
    /** A fork that met one state of the machine says little, so it takes this many to fail a machine, to be a baseline, or where nothing shows what it met. */
    public static final int AMPLE_FORKS = 4;
    /** A row with a control and a mean knows what its forks met. */
    public static final int FEWEST_FORKS = 2;

    public Basis basis() {
        if (kind == Catalogue.Kind.WAIT) {
            return Basis.TYPICAL;
        }
        boolean clock = row.quiet() != null && row.threads() == 1 && kind != null;
        return clock ? Basis.QUIET : row.mean() == null ? Basis.TYPICAL : Basis.MEAN;
    }

    /** Returns the cost that decides, which is also the one that is shown. */
    public Estimate nanos() {
        Estimate measured = measured();
        double value = measured.value();
        double low = ownPart(measured.low(), inflation());
        double high = measured.high();
        if (basis() == Basis.QUIET) {
            double median = row.median().value() / Math.min(STARVED, control.medianInflation());
            double mean = value / Math.min(STARVED, control.meanInflation());
            // The median's own lower bound would fall as one fork got slower.
            double lowMedian = ownPart(Math.min(row.median().value(), measured.low()), control.medianInflation());
            value = Math.max(row.fastestNanos(), Math.max(median, mean) / ALLOWANCE);
            low = Math.max(low, lowMedian) / ALLOWANCE;
            // A calm control earns no allowance here, so that a median which has doubled cannot hide under the floor.
            high = Math.max(value, median / Math.min(ALLOWANCE, control.medianInflation()));
        }
        // A shared core runs at about half speed, and on a disturbed machine several threads may always share one.
        boolean wasAlone = row.quiet() != null && (row.threads() == 1 || disturbance == NONE);
        double best = row.quiet() == null ? measured.low() : row.fastestNanos();
        double least = best / (wasAlone ? control.doubt() : Math.max(2, inflation()));
        return measured.hasInterval()
                ? new Estimate(value, Math.min(value, Math.max(low, least)), high)
                : new Estimate(value, Double.NaN, Double.NaN);
    }

    /** Returns how much of a cost other work cannot explain: none, where there is no knowing what it did. */
    private double ownPart(double nanos, double inflation) {
        return disturbance == NONE && inflation <= STARVED ? nanos / inflation : 0;
    }

    /** Returns a cost that no control can excuse: a clock's upper bound; or other code's fastest turn, and its median beyond what the control's median explains. */
    double inexcusable() {
        return basis() == Basis.QUIET
                ? nanos().high()
                : Math.max(row.fastestNanos(), row.median().value() / (ALLOWANCE * control.medianInflation()));
    }

    boolean isFairBeside(RowCost other) {
        return disturbance == NONE && inflation() <= STARVED && control.neverAloneBeside(other.control) == 1;
    }

    boolean isThin() {
        return row.forks().orElse(0) < forksNeeded() || !measured().hasInterval();
    }

    int forksNeeded() {
        return row.mean() == null || control.equals(Control.NONE) ? AMPLE_FORKS : FEWEST_FORKS;
    }

    /** Returns what was measured, neighbours and all. */
    Estimate measured() {
        return basis() == Basis.TYPICAL ? row.median() : row.meanOrMedian();
    }

    /** Returns what other work did to the control's like figure. A wait is as long as its timer, whatever they do. */
    double inflation() {
        return kind == Catalogue.Kind.WAIT ? 1 : control.meanInflation();
    }
}

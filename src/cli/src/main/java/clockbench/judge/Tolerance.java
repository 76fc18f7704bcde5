package clockbench.judge;

import java.math.BigDecimal;
import java.math.MathContext;

/**
 * How large a difference between runs must be to count. A machine drifts by more than one run's interval shows, so
 * significance alone is not enough.
 *
 * @param margin a share, such as 0.10; it is applied as a factor both ways, so that swapping the sides swaps the verdict
 */
public record Tolerance(double margin, double floorNanos) {
    public static final Tolerance COMPARE = new Tolerance(0.10, 5);
    public static final Tolerance CHECK = new Tolerance(0.25, 15);

    /** Printed wherever runs are set side by side. */
    public static final String DRIFT = "Two runs of one machine differ a little, so a small difference does not count.";

    /** Returns the tolerance for one row. The floor is only for clocks: a team's method may well go from 3 to 17 ns. */
    public Tolerance of(RowCost row) {
        return row.row().facts().builtIn() ? this : new Tolerance(margin, 0);
    }

    /** Tells whether a cost rose by more than both the margin and the floor. */
    public boolean isExceeded(double fromNanos, double toNanos) {
        return toNanos > fromNanos * (1 + margin) && toNanos - fromNanos > floorNanos;
    }

    /** Returns what a difference may stay under, as in "10% or 5 ns". */
    public String eitherInWords() {
        return inWords(" or ");
    }

    /** Returns what a difference must exceed, as in "10% and 5 ns". */
    public String inWords() {
        return inWords(" and ");
    }

    private String inWords(String conjunction) {
        return plain(100 * margin) + "%" + (floorNanos == 0 ? "" : conjunction + plain(floorNanos) + " ns");
    }

    public static String plain(double number) {
        return new BigDecimal(number, new MathContext(9)).stripTrailingZeros().toPlainString();
    }
}

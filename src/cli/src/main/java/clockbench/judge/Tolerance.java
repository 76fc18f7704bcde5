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

    Verdict judge(CostRatio costs) {
        CostRatio back = costs.swapped();
        if (isSurelyBroken(costs)) {
            return Verdict.SLOWER;
        }
        if (isSurelyBroken(back)) {
            return Verdict.FASTER;
        }
        return isSurelyKept(costs) && isSurelyKept(back) ? Verdict.SAME : Verdict.INCONCLUSIVE;
    }

    /** Tells whether the candidate is too dear by the best estimate. */
    public boolean seemsBroken(CostRatio costs) {
        return costs.ratio().value() > 1 + margin && costs.differenceNanos() > floorNanos;
    }

    private boolean isSurelyBroken(CostRatio costs) {
        return seemsBroken(costs) && costs.ratio().low() > 1 + margin;
    }

    /** Tells whether the whole interval stays within the margin, or within the floor. No interval does neither. */
    public boolean isSurelyKept(CostRatio costs) {
        return costs.ratio().high() <= 1 + margin
                || costs.candidate().high() - costs.base().low() <= floorNanos;
    }

    boolean isWithinMargin(double ratio) {
        return ratio <= 1 + margin && ratio >= 1 / (1 + margin);
    }

    /** Returns what a difference may stay under, as in "10% or 5 ns". */
    public String eitherInWords() {
        return plain(100 * margin) + "% or " + plain(floorNanos) + " ns";
    }

    /** Returns what a difference must exceed, as in "10% and 5 ns". */
    public String inWords() {
        return plain(100 * margin) + "% and " + plain(floorNanos) + " ns";
    }

    public static String plain(double number) {
        return new BigDecimal(number, new MathContext(9)).stripTrailingZeros().toPlainString();
    }
}

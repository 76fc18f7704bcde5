package clockbench.impact;

import clockbench.impact.share.Share;
import clockbench.judge.Tolerance;
import clockbench.stats.Estimate;

/**
 * How an application's total CPU would change if its clock reads cost what they do elsewhere.
 *
 * @param costRatio the cost of a read there over its cost where the profile was taken
 * @param change a share of today's total, negative for a saving; {@code low} and {@code high} bound it
 */
public record Projection(String target, double costRatio, double change, double low, double high) {
    /** Takes a ratio between separate runs, and so allows for their drift. */
    public static Projection betweenRuns(String target, Share share, Estimate ratio) {
        return of(target, share, ratio, Tolerance.COMPARE.margin());
    }

    static Projection withinRun(String target, Share share, Estimate ratio) {
        return of(target, share, ratio, 0);
    }

    /** A ratio from one fork has no interval, and gets the margin for drift in its place. */
    private static Projection of(String target, Share share, Estimate ratio, double margin) {
        double widening = 1 + (ratio.hasInterval() ? margin : Tolerance.COMPARE.margin());
        double low = (ratio.hasInterval() ? ratio.low() : ratio.value()) / widening;
        double high = (ratio.hasInterval() ? ratio.high() : ratio.value()) * widening;
        return new Projection(
                target,
                ratio.value(),
                change(share.value(), ratio.value()),
                Math.min(change(share.low(), low), change(share.high(), low)),
                Math.max(change(share.low(), high), change(share.high(), high)));
    }

    /** Spelt so that a share of 0 never gives a negative zero. */
    private static double change(double share, double ratio) {
        return share * ratio - share;
    }
}

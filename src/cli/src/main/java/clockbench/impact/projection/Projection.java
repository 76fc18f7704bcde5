package clockbench.impact.projection;

import clockbench.impact.share.ProfileSummary;
import clockbench.impact.share.Share;
import clockbench.judge.ComparedMachine;
import clockbench.judge.CostRatio;
import clockbench.judge.Tolerance;
import clockbench.stats.Estimate;
import clockbench.stats.Figures;
import java.util.Optional;

/**
 * How an application's total CPU would change if its clock reads cost what they do elsewhere.
 *
 * @param costRatio the cost of a read there over its cost where the profile was taken
 * @param change a share of today's total, negative for a saving; {@code low} and {@code high} bound it
 */
public record Projection(String target, double costRatio, double change, double low, double high) {
    /** Returns nothing if the two measured no clock in common, or if the profile is a {@link #misfit} for the base. */
    public static Optional<Projection> toMachine(
            ProfileSummary profile, ComparedMachine base, ComparedMachine candidate) {
        return CostRatio.ofARead(base, candidate)
                .filter(cost -> misfit(profile, base).isEmpty())
                .map(cost -> betweenRuns(candidate.name(), profile.clock(), cost.ratio()));
    }

    /** Says why the profile cannot be of that machine as it was measured. A ratio over it could be wrong many times over. */
    public static Optional<String> misfit(ProfileSummary profile, ComparedMachine base) {
        return profile.clocksource()
                .filter(seen -> !seen.equals(base.clocksource()))
                .map(seen -> "Nothing is projected: the profile was taken on " + seen + ", but " + base.label()
                        + " was measured on " + base.clocksource() + ". Give a run of the profiled machine as it was.");
    }

    /** Such as "+113%". */
    public String signedChange() {
        return signed(change);
    }

    /** Such as "+98% to +130%". */
    public String range() {
        return signed(low) + " to " + signed(high);
    }

    /** A change that rounds to nothing has no sign. */
    private static String signed(double change) {
        String size = Figures.percent(Math.abs(change));
        return size.equals(Figures.percent(0)) ? size : (change > 0 ? "+" : "-") + size;
    }

    /** Takes a ratio between separate runs, and so allows for their drift. */
    static Projection betweenRuns(String target, Share share, Estimate ratio) {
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

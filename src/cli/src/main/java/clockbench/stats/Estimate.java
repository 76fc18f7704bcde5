package clockbench.stats;

/** A positive quantity with its 95% interval. The bounds are NaN where one sample cannot give any. */
public record Estimate(double value, double low, double high) {
    /** Stands where there is no figure. */
    public static final Estimate NONE = new Estimate(Double.NaN, Double.NaN, Double.NaN);

    private static final double SMALLEST_MARKED = 1.03;

    public boolean hasInterval() {
        return !Double.isNaN(low) && !Double.isNaN(high);
    }

    public Estimate times(double factor) {
        return new Estimate(value * factor, low * factor, high * factor);
    }

    /** Takes the shares by which the value may overstate and understate the truth. */
    public static Estimate ofShares(double value, double below, double above) {
        return new Estimate(value, value / (1 + below), value * (1 + above));
    }

    /** Tells whether a paired ratio shows a difference: its interval excludes 1, and it is large enough to be no artefact. */
    public boolean isMarked() {
        return (low > 1 && value >= SMALLEST_MARKED) || (high < 1 && value <= 1 / SMALLEST_MARKED);
    }

    /** Rounds to the four decimals that files keep, so that a run is the same before and after it is saved. */
    public Estimate rounded() {
        return new Estimate(round(value), round(low), round(high));
    }

    /** Likewise, for a file that keeps the bounds as {@link #ofShares} takes them. */
    public Estimate roundedAsShares() {
        return ofShares(round(value), round(value / low - 1), round(high / value - 1));
    }

    public static double round(double number) {
        return Math.max(1, Math.rint(number * 10_000)) / 10_000;
    }
}

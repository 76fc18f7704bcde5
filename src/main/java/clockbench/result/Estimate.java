package clockbench.result;

/** A positive quantity with its 95% interval. The bounds are NaN where one sample cannot give any. */
public record Estimate(double value, double low, double high) {
    public boolean hasInterval() {
        return !Double.isNaN(low) && !Double.isNaN(high);
    }

    /** Rounds to the four decimals that files keep, so that a run is the same before and after it is saved. */
    public Estimate rounded() {
        return new Estimate(round(value), round(low), round(high));
    }

    private static double round(double number) {
        return Math.max(1, Math.rint(number * 10_000)) / 10_000;
    }
}

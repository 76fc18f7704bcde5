package clockbench.impact.share;

/** A part of all CPU time, from 0 to 1, with the 95% range of its sampling error. */
public record Share(double value, double low, double high) {
    /** The clock matters if it surely takes this much of the CPU. */
    public static final double NOTICEABLE = 0.01;

    /** Otherwise it does not, if it surely takes less than this. The overlap lets an ordinary profile always decide. */
    public static final double SMALL = 0.02;

    private static final double Z = 1.96;

    /** Gives Wilson's interval, which is right for a share near zero too. */
    public static Share sampled(double value, double samples) {
        double prior = Z * Z / Math.max(1, samples);
        double centre = (value + prior / 2) / (1 + prior);
        double reach = Math.sqrt(prior * Math.max(0, value * (1 - value)) + prior * prior / 4) / (1 + prior);
        return new Share(
                value, Math.max(0, Math.min(value, centre - reach)), Math.max(value, Math.min(1, centre + reach)));
    }
}

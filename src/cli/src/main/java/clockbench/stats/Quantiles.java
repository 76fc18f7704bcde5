package clockbench.stats;

import java.util.Collection;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/** Order statistics, which a few disturbed values do not move. */
public final class Quantiles {
    private Quantiles() {}

    /** Returns NaN for no values. */
    public static double median(Collection<Double> values) {
        return new Median()
                .evaluate(values.stream().mapToDouble(Double::doubleValue).toArray());
    }
}

package clockbench.measure.suite;

import java.util.Arrays;
import java.util.List;

/**
 * What JMH timed in one iteration, on the threads of one row.
 *
 * @param nanos JMH's score, the time per operation and thread
 * @param threadNanos the time of all those threads, summed
 * @param operations their operations, summed
 */
public record IterationTime(double nanos, double threadNanos, double operations) {
    public static final IterationTime NONE = new IterationTime(Double.NaN, 0, 0);

    /**
     * Takes what JMH tells: each thread's time per operation, and the operations of all. Threads start and stop together,
     * so each spent the same time.
     *
     * @param ofTheRow the scores of the row's threads, which in a {@code @Group} are only some of {@code ofAll}
     */
    public static IterationTime of(double[] ofTheRow, double[] ofAll, double allOperations) {
        double each = allOperations / rate(ofAll);
        return new IterationTime(
                Arrays.stream(ofTheRow).average().orElse(Double.NaN), each * ofTheRow.length, each * rate(ofTheRow));
    }

    private static double rate(double[] scores) {
        return Arrays.stream(scores).map(nanos -> 1 / nanos).sum();
    }

    /**
     * Returns all the time over all the operations. An average of the scores would overrate an iteration that a stall
     * left few operations.
     */
    public static double mean(List<IterationTime> iterations) {
        return iterations.stream().mapToDouble(IterationTime::threadNanos).sum()
                / iterations.stream().mapToDouble(IterationTime::operations).sum();
    }
}

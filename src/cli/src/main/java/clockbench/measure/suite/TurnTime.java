package clockbench.measure.suite;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What JMH timed in one turn.
 *
 * @param nanos JMH's score, the time per operation and thread
 * @param roles one for each method of a {@code @Group}, and otherwise one
 */
public record TurnTime(double nanos, List<Role> roles) {
    public static final TurnTime NONE = new TurnTime(Double.NaN, List.of());

    /** The threads that run one method, with their time and their operations summed. */
    public record Role(int threads, double nanos, double operations) {}

    /**
     * Takes what JMH tells: each thread's time per operation, by role, and the operations of all. Threads start and stop
     * together, so each spent the same time.
     */
    public static TurnTime of(double score, List<double[]> threadScores, double operations) {
        double[] rates = threadScores.stream()
                .mapToDouble(
                        scores -> Arrays.stream(scores).map(nanos -> 1 / nanos).sum())
                .toArray();
        double each = operations / Arrays.stream(rates).sum();
        return new TurnTime(
                score,
                IntStream.range(0, rates.length)
                        .mapToObj(role -> {
                            int threads = threadScores.get(role).length;
                            return new Role(threads, each * threads, each * rates[role]);
                        })
                        .toList());
    }

    /**
     * Returns the score that JMH would give the turns as one iteration: all of a thread's time over all its operations,
     * averaged over the threads. An average of the turns' scores would overrate a turn that a stall left few operations.
     */
    public static double mean(List<TurnTime> turns) {
        double sum = 0;
        int threads = 0;
        for (int index = 0; !turns.isEmpty() && index < turns.get(0).roles.size(); index++) {
            double nanos = 0;
            double operations = 0;
            for (TurnTime turn : turns) {
                nanos += turn.roles.get(index).nanos();
                operations += turn.roles.get(index).operations();
            }
            int inRole = turns.get(0).roles.get(index).threads();
            sum += inRole * nanos / operations;
            threads += inRole;
        }
        return sum / threads;
    }
}

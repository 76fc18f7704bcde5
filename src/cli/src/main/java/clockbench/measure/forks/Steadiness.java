package clockbench.measure.forks;

import clockbench.hook.Conditions;
import java.time.Duration;
import java.util.List;

/**
 * Whether a fork of a team's benchmark took its iterations in a steady state. They last a fraction of a second in all, so
 * what a long run would pay once can be most of their cost, and the empty benchmark sees none of it.
 *
 * @param length how long each one lasts
 */
record Steadiness(List<Conditions> iterations, Duration length) {
    /** The first touch of memory costs up to about this much. */
    private static final double NANOS_PER_FRESH_BYTE = 1;

    private static final double MOST_TIME_ON_FRESH_MEMORY = 0.1;

    /** A heap that grows in more of the iterations than this is no exception to pass over. */
    private static final double MOST_ITERATIONS_GROWING = 0.25;

    /** A heap that was touched ahead is touched again when it grows, all in one pause. */
    boolean counts(int index) {
        return !iterations.get(index).heapGrew() || keepsGrowing();
    }

    private boolean keepsGrowing() {
        return iterations.stream().filter(Conditions::heapGrew).count() > MOST_ITERATIONS_GROWING * iterations.size();
    }

    /** JMH's own code is still being compiled in any fork, but that keeps no compiler busy throughout. */
    boolean isSteady() {
        double nanos = (double) length.toNanos() * iterations.size();
        long freshBytes = iterations.stream()
                .filter(one -> !one.heapGrew())
                .mapToLong(Conditions::freshBytes)
                .sum();
        Duration compiling = Duration.ofMillis(
                iterations.stream().mapToLong(Conditions::compileMillis).sum());
        return !keepsGrowing()
                && freshBytes * NANOS_PER_FRESH_BYTE <= MOST_TIME_ON_FRESH_MEMORY * nanos
                && compiling.toNanos() <= nanos;
    }
}

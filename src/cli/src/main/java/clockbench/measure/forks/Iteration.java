package clockbench.measure.forks;

import clockbench.measure.suite.IterationTime;

/**
 * One iteration of one fork, as one row sees it.
 *
 * @param pass iterations with the same number ran close together in time, and are paired
 * @param clocksource the one that was wanted; {@code before} and {@code after} are what the kernel said
 * @param counts false if it does not show the benchmark's cost, as when its threads did not run at once
 */
record Iteration(int pass, String clocksource, String before, String after, boolean counts, IterationTime time) {
    boolean onItsClocksource() {
        return before.equals(clocksource) && after.equals(clocksource);
    }

    double nanos() {
        return time.nanos();
    }

    Iteration with(IterationTime measured, boolean showsTheCost) {
        return new Iteration(pass, clocksource, before, after, showsTheCost, measured);
    }
}

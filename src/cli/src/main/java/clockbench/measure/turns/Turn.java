package clockbench.measure.turns;

import clockbench.measure.suite.TurnTime;

/**
 * One iteration of one fork.
 *
 * @param pass turns of one pass are paired
 * @param clocksource the one that was wanted; {@code before} and {@code after} are what the kernel said
 * @param counts whether it shows the benchmark's own cost, as it does not if its threads did not run at once
 */
record Turn(int pass, String clocksource, String before, String after, boolean counts, TurnTime time) {
    boolean onItsClocksource() {
        return before.equals(clocksource) && after.equals(clocksource);
    }

    double nanos() {
        return time.nanos();
    }

    Turn with(TurnTime measured, boolean typical) {
        return new Turn(pass, clocksource, before, after, counts && typical, measured);
    }
}

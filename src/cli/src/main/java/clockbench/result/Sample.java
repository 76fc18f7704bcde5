package clockbench.result;

import clockbench.host.LoadMeter;

/**
 * One fork under one clocksource, or the reason why there was none.
 *
 * @param jvm its JVM's place in the plan, from 1
 * @param clocksource the one that was wanted; {@code before} and {@code after} are what the kernel said around its turns
 * @param note why there are no figures, or what to know of them
 * @param blackhole JMH's blackhole mode, which changes the overhead in every row
 * @param load what disturbed the round that this fork was part of
 * @param elapsedSeconds from the run's start to the end of that round; 0 where it was not recorded
 */
public record Sample(
        int round,
        int jvm,
        String clocksource,
        String before,
        String after,
        Task task,
        ForkFigures figures,
        String note,
        String blackhole,
        LoadMeter.Load load,
        int elapsedSeconds) {

    public boolean usable() {
        return !Double.isNaN(figures.nanos()) && onItsClocksource();
    }

    public boolean onItsClocksource() {
        return before.equals(clocksource) && after.equals(clocksource);
    }
}

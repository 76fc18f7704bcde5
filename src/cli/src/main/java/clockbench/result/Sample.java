package clockbench.result;

import clockbench.host.LoadMeter;

/**
 * One fork, or the reason why there was none.
 *
 * @param clocksource the one that was wanted; {@code before} and {@code after} are what the kernel said
 * @param nanos the median of the fork's iterations; NaN where there is none, and the note says why
 * @param blackhole JMH's blackhole mode, which changes the overhead in every row
 * @param load what disturbed the round that this fork was part of
 */
public record Sample(
        int round,
        String clocksource,
        String before,
        String after,
        Task task,
        double nanos,
        String note,
        String blackhole,
        LoadMeter.Load load) {
    public boolean usable() {
        return !Double.isNaN(nanos) && onItsClocksource();
    }

    public boolean onItsClocksource() {
        return before.equals(clocksource) && after.equals(clocksource);
    }

    public Sample with(LoadMeter.Load measured) {
        return new Sample(round, clocksource, before, after, task, nanos, note, blackhole, measured);
    }
}

package clockbench.result;

import clockbench.host.LoadMeter;

/**
 * One fork under one clocksource, or the reason why there was none.
 *
 * @param jvm its JVM's place in the plan, from 1
 * @param clocksource the one that was wanted; {@code before} and {@code after} are what the kernel said around its iterations
 * @param note why there are no figures, or what to know of them
 * @param blackhole JMH's blackhole mode, which changes the overhead in every row
 * @param load what disturbed the round that this fork was part of
 * @param elapsedSeconds from the run's start to the end of that round; 0 where it was not recorded
 * @param facts what a verdict needs to know about the row, as far as this fork showed it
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
        int elapsedSeconds,
        RowFacts facts) {

    /** Makes a sample whose facts follow from its name and note. */
    public Sample(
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
        this(
                round,
                jvm,
                clocksource,
                before,
                after,
                task,
                figures,
                note,
                blackhole,
                load,
                elapsedSeconds,
                RowFacts.derivedFrom(task.benchmark(), note));
    }

    public boolean usable() {
        return !Double.isNaN(figures.nanos()) && onItsClocksource();
    }

    public boolean onItsClocksource() {
        return before.equals(clocksource) && after.equals(clocksource);
    }
}

package clockbench.analysis;

import clockbench.host.LoadMeter;
import clockbench.result.Sample;
import clockbench.result.Stored;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** The doubts that travel with a run's numbers. */
final class RunWarnings {
    private static final int BUSY_PERCENT = 20;
    private static final int LOST_PERCENT = 5;

    private RunWarnings() {}

    static String of(Stored.Recording recording, int finishedRounds) {
        List<Sample> samples = recording.samples();
        List<String> warnings = new ArrayList<>();
        if (finishedRounds < recording.plan().rounds()) {
            warnings.add(
                    "Incomplete: " + finishedRounds + " of " + recording.plan().rounds() + " rounds finished.");
        }
        samples.stream()
                .filter(sample -> !sample.onItsClocksource())
                .collect(Collectors.groupingBy(RunWarnings::whyUnused, LinkedHashMap::new, Collectors.counting()))
                .forEach((why, count) ->
                        warnings.add(Figures.count(count, "sample") + " not used: " + why + "; dmesg may say why."));
        long busy = mean(samples, LoadMeter.Load::busy);
        if (busy >= BUSY_PERCENT) {
            warnings.add("The machine was busy: other work took " + busy + "% of its CPU time. Stop it and run again.");
        }
        long steal = mean(samples, LoadMeter.Load::steal);
        if (steal >= LOST_PERCENT) {
            warnings.add("The hypervisor stole " + steal + "% of the CPU time, so costs read high. Run again later.");
        }
        long throttled = mean(samples, LoadMeter.Load::throttled);
        if (throttled >= LOST_PERCENT) {
            warnings.add(
                    "A CPU quota throttled " + throttled + "% of its periods, so costs read high. Raise the limit.");
        }
        return String.join(" ", warnings);
    }

    private static String whyUnused(Sample sample) {
        return sample.before().equals(sample.clocksource())
                ? "the clocksource changed from " + sample.before() + " to " + sample.after() + " in mid-run"
                : "the kernel refused or dropped " + sample.clocksource() + " and was on " + sample.before();
    }

    private static long mean(List<Sample> samples, ToDoubleFunction<LoadMeter.Load> part) {
        return Math.round(
                samples.stream().map(Sample::load).mapToDouble(part).average().orElse(0));
    }
}

package clockbench.result;

import clockbench.host.LoadMeter;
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

    static List<Warning> of(Recording recording, int finishedRounds) {
        List<Sample> samples = recording.samples();
        List<Warning> warnings = new ArrayList<>();
        if (finishedRounds < recording.plan().rounds()) {
            warnings.add(new Warning.Incomplete(finishedRounds, recording.plan().rounds()));
        }
        samples.stream()
                .filter(sample -> !sample.onItsClocksource())
                .collect(Collectors.groupingBy(
                        sample -> List.of(sample.clocksource(), sample.before(), sample.after()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .forEach(alike -> warnings.add(whyUnused(alike.get(0), alike.size())));
        long busy = mean(samples, LoadMeter.Load::busy);
        if (busy >= BUSY_PERCENT) {
            warnings.add(new Warning.Busy(busy));
        }
        long steal = mean(samples, LoadMeter.Load::steal);
        if (steal >= LOST_PERCENT) {
            warnings.add(new Warning.Stolen(steal));
        }
        long throttled = mean(samples, LoadMeter.Load::throttled);
        if (throttled >= LOST_PERCENT) {
            warnings.add(new Warning.Throttled(throttled));
        }
        return warnings;
    }

    private static Warning whyUnused(Sample sample, int count) {
        return sample.before().equals(sample.clocksource())
                ? new Warning.ClocksourceChanged(sample.before(), sample.after(), count)
                : new Warning.ClocksourceRefused(sample.clocksource(), sample.before(), count);
    }

    private static long mean(List<Sample> samples, ToDoubleFunction<LoadMeter.Load> part) {
        return Math.round(
                samples.stream().map(Sample::load).mapToDouble(part).average().orElse(0));
    }
}

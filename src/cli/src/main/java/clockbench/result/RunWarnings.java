package clockbench.result;

import clockbench.bench.Catalogue;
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

    static List<Warning> of(List<Sample> samples, List<Clocksource> clocksources, int finishedRounds, int rounds) {
        List<Warning> warnings = new ArrayList<>();
        if (finishedRounds < rounds) {
            warnings.add(new Warning.Incomplete(finishedRounds, rounds));
        }
        samples.stream()
                .filter(sample -> !sample.onItsClocksource())
                .collect(Collectors.groupingBy(
                        sample -> List.of(sample.clocksource(), sample.before(), sample.after()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .forEach(alike -> warnings.add(whyUnused(alike.get(0), alike.size())));
        boolean waitRecorded = clocksources.stream()
                .flatMap(clocksource -> clocksource.rows().stream())
                .anyMatch(row -> row.own() != null);
        long busy = mean(samples, LoadMeter.Load::busy);
        if (busy >= BUSY_PERCENT) {
            warnings.add(waitRecorded ? new Warning.BusyAndAllowedFor(busy) : new Warning.Busy(busy));
        }
        long steal = mean(samples, LoadMeter.Load::steal);
        if (steal >= LOST_PERCENT) {
            warnings.add(new Warning.Stolen(steal));
        }
        long throttled = mean(samples, LoadMeter.Load::throttled);
        if (throttled >= LOST_PERCENT) {
            warnings.add(
                    waitRecorded ? new Warning.ThrottledAndAllowedFor(throttled) : new Warning.Throttled(throttled));
        }
        List<String> unsteady = samples.stream()
                .filter(sample -> !sample.facts().steady())
                .map(sample -> sample.task().benchmark())
                .distinct()
                .toList();
        if (!unsteady.isEmpty()) {
            warnings.add(new Warning.Unsteady(unsteady));
        }
        List<String> unaffected = rowsThatShouldNotDiffer(clocksources);
        if (!unaffected.isEmpty()) {
            warnings.add(new Warning.Disturbed(unaffected));
        }
        return warnings;
    }

    /** Tells whether other work or the hypervisor took much of the CPUs. */
    static boolean wasBusy(List<Sample> samples) {
        return mean(samples, LoadMeter.Load::busy) >= BUSY_PERCENT
                || mean(samples, LoadMeter.Load::steal) >= LOST_PERCENT;
    }

    /** Returns the empty string where a quota did too little to be warned of. */
    static String throttledPercent(List<Sample> samples) {
        long throttled = mean(samples, LoadMeter.Load::throttled);
        return throttled >= LOST_PERCENT ? Long.toString(throttled) : "";
    }

    /** Returns the rows that differ between clocksources though they read none. Only paired iterations can show that. */
    private static List<String> rowsThatShouldNotDiffer(List<Clocksource> clocksources) {
        return clocksources.stream()
                .flatMap(clocksource -> clocksource.rows().stream())
                .filter(row -> row.fastest() != null
                        && row.ratio() != null
                        && row.ratio().isMarked())
                .map(Row::benchmark)
                .filter(name -> Catalogue.find(name)
                        .filter(entry -> entry.kind().ignoresTheClocksource())
                        .isPresent())
                .distinct()
                .toList();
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

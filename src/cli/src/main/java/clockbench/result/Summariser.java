package clockbench.result;

import clockbench.probe.Probes;
import clockbench.stats.Estimate;
import clockbench.stats.LogMean;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns forks into runs. The fork is the sample: JMH's own error pools iterations, and is too small. */
public final class Summariser {

    private Summariser() {}

    public static List<Run> runs(Recording recording) {
        return List.of(run(recording));
    }

    public static Run run(Recording recording) {
        Plan plan = recording.plan();
        Map<String, Map<Task, List<Sample>>> samples = recording.samples().stream()
                .collect(Collectors.groupingBy(Sample::clocksource, Collectors.groupingBy(Sample::task)));
        BiFunction<String, Task, List<Sample>> samplesOf =
                (name, task) -> samples.getOrDefault(name, Map.of()).getOrDefault(task, List.of());
        String active = plan.clocksources().get(0);
        List<Source> sources = new ArrayList<>();
        for (String name : plan.clocksources()) {
            List<Row> rows = plan.tasks().stream()
                    .map(task -> row(
                            task,
                            samplesOf.apply(name, task),
                            name.equals(active) ? List.of() : samplesOf.apply(active, task)))
                    .toList();
            sources.add(new Source(
                    name, name.equals(active), recording.probes().get(0).getOrDefault(name, Probes.NONE), rows));
        }
        int finished = plan.clocksources().stream()
                .mapToInt(name -> samplesOf.apply(name, plan.tasks().get(0)).size())
                .min()
                .orElse(0);
        return new Run(
                plan.id(),
                plan.label(),
                plan.started(),
                finished >= plan.rounds(),
                plan.host(),
                sources,
                RunWarnings.of(recording, finished));
    }

    private static Row row(Task task, List<Sample> samples, List<Sample> underActive) {
        Map<Integer, Double> forks = byRound(samples);
        Map<Integer, Double> base = byRound(underActive);
        List<Double> ratios = forks.entrySet().stream()
                .filter(fork -> base.containsKey(fork.getKey()))
                .map(fork -> fork.getValue() / base.getOrDefault(fork.getKey(), Double.NaN))
                .toList();
        return new Row(
                task.benchmark(),
                task.threads(),
                estimate(forks.values()),
                forks.isEmpty() ? OptionalInt.empty() : OptionalInt.of(forks.size()),
                estimate(ratios),
                forks.isEmpty() ? whyEmpty(samples) : "");
    }

    private static Map<Integer, Double> byRound(List<Sample> samples) {
        return samples.stream()
                .filter(Sample::usable)
                .collect(Collectors.toMap(Sample::round, Sample::nanos, (first, again) -> first, TreeMap::new));
    }

    private static String whyEmpty(List<Sample> samples) {
        if (samples.isEmpty()) {
            return "the run stopped before measuring it";
        }
        return samples.stream()
                .filter(Sample::onItsClocksource)
                .map(Sample::note)
                .findFirst()
                .orElse("the kernel did not stay on this clocksource");
    }

    private static @Nullable Estimate estimate(Collection<Double> values) {
        return values.isEmpty() ? null : LogMean.of(values).estimate().rounded();
    }
}

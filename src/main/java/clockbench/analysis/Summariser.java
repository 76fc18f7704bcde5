package clockbench.analysis;

import clockbench.host.Clocksources;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.probe.Probes;
import clockbench.result.Estimate;
import clockbench.result.JmhScore;
import clockbench.result.Plan;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.Sample;
import clockbench.result.Source;
import clockbench.result.Stored;
import clockbench.result.Task;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.jspecify.annotations.Nullable;

/** Turns forks into runs. The fork is the sample: JMH's own error pools iterations, and is too small. */
public final class Summariser {
    private static final String NO_FORKS =
            "no per-fork data, so the interval is weaker: JMH's own error, which is too small";

    private Summariser() {}

    public static List<Run> runs(Stored stored) {
        if (stored instanceof Stored.Recording recording) {
            return List.of(run(recording));
        }
        return stored instanceof Stored.PlainJmh plain ? List.of(run(plain)) : ((Stored.Summaries) stored).runs();
    }

    public static Run run(Stored.Recording recording) {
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
            sources.add(
                    new Source(name, name.equals(active), recording.probes().getOrDefault(name, Probes.NONE), rows));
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
                forks.size(),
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

    private static Run run(Stored.PlainJmh plain) {
        List<Row> rows = plain.scores().stream().map(Summariser::row).toList();
        return new Run(
                plain.id(),
                plain.label(),
                "",
                true,
                Host.UNKNOWN.with(Fact.JDK, plain.jdk()),
                List.of(new Source(Clocksources.UNKNOWN, true, Probes.NONE, rows)),
                rows.stream().anyMatch(row -> row.forks() == 0) ? "This file has " + NO_FORKS + "." : "");
    }

    private static Row row(JmhScore score) {
        if (score.forks().isEmpty()) {
            double freedom = score.samples() - 1.0;
            LogMean mean = new LogMean(
                    Math.log(score.nanos()), score.relativeError() / LogMean.quantile(0.9995, freedom), freedom);
            return new Row(score.name(), score.threads(), mean.estimate().rounded(), 0, null, NO_FORKS);
        }
        List<Double> medians = score.forks().stream()
                .map(fork -> new Median()
                        .evaluate(fork.stream().mapToDouble(Double::doubleValue).toArray()))
                .toList();
        return new Row(score.name(), score.threads(), estimate(medians), medians.size(), null, "");
    }
}

package clockbench.result;

import clockbench.host.Fact;
import clockbench.probe.Probes;
import clockbench.stats.Estimate;
import clockbench.stats.LogMean;
import clockbench.stats.Quantiles;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sums up forks as runs. The fork is the sample: JMH's own error pools iterations, and is too small. */
public final class Summariser {
    private Summariser() {}

    /** Returns a run for each JVM. */
    public static List<Run> runs(Recording recording) {
        return IntStream.rangeClosed(1, recording.plan().jvms().size())
                .mapToObj(jvm -> run(recording, jvm))
                .toList();
    }

    private static Run run(Recording recording, int jvm) {
        Plan plan = recording.plan();
        List<Sample> own = recording.samples().stream()
                .filter(sample -> sample.jvm() == jvm)
                .toList();
        Map<String, Map<Task, List<Sample>>> samples =
                own.stream().collect(Collectors.groupingBy(Sample::clocksource, Collectors.groupingBy(Sample::task)));
        BiFunction<String, Task, List<Sample>> samplesOf =
                (name, task) -> samples.getOrDefault(name, Map.of()).getOrDefault(task, List.of());
        String active = plan.clocksources().get(0);
        List<Clocksource> clocksources = new ArrayList<>();
        for (String name : plan.clocksources()) {
            List<Row> rows = plan.tasks().stream()
                    .map(task -> row(
                            task,
                            samplesOf.apply(name, task),
                            name.equals(active) ? List.of() : samplesOf.apply(active, task)))
                    .toList();
            clocksources.add(new Clocksource(
                    name, name.equals(active), recording.probes().get(jvm - 1).getOrDefault(name, Probes.NONE), rows));
        }
        int finished = plan.clocksources().stream()
                .mapToInt(name -> samplesOf.apply(name, plan.tasks().get(0)).size())
                .min()
                .orElse(0);
        return new Run(
                        plan.idOf(jvm),
                        plan.label(),
                        plan.started(),
                        finished >= plan.rounds(),
                        plan.jvms()
                                .get(jvm - 1)
                                .with(Fact.THROTTLED_PERCENT, RunWarnings.throttledPercent(own))
                                .with(Fact.DURATION_SECONDS, duration(recording.samples())),
                        clocksources,
                        RunWarnings.of(own, clocksources, finished, plan.rounds()),
                        jvm == 1 ? "" : plan.id(),
                        List.of())
                .withBusy(RunWarnings.wasBusy(own));
    }

    private static String duration(List<Sample> samples) {
        int seconds = samples.stream().mapToInt(Sample::elapsedSeconds).max().orElse(0);
        return seconds == 0 ? "" : Integer.toString(seconds);
    }

    private static Row row(Task task, List<Sample> samples, List<Sample> underActive) {
        Map<Integer, ForkFigures> forks = byRound(samples);
        List<Double> fastest = present(forks, ForkFigures::fastestNanos);
        Estimate cost = estimate(present(forks, ForkFigures::nanos));
        Estimate mean = mean(present(forks, ForkFigures::meanNanos));
        RowFacts facts = facts(task, samples);
        return new Row(
                task.benchmark(),
                task.threads(),
                cost,
                forks.isEmpty() ? OptionalInt.empty() : OptionalInt.of(forks.size()),
                estimate(
                        fastest.isEmpty()
                                ? pairedByRound(forks, byRound(underActive))
                                : present(forks, ForkFigures::ratio)),
                forks.isEmpty()
                        ? whyEmpty(samples)
                        : samples.stream()
                                .filter(Sample::usable)
                                .map(Sample::note)
                                .max(Comparator.comparingInt(String::length)) // One fork may have more to say.
                                .orElse(""),
                cost == null || fastest.isEmpty() ? null : FastestIteration.of(fastest, cost.value(), facts.builtIn()),
                estimate(present(forks, ForkFigures::jvmRatio)),
                mean,
                mean == null ? null : ownTime(forks.values(), mean, facts.builtIn()),
                facts);
    }

    /** A row is steady only if every fork that counts was. */
    private static RowFacts facts(Task task, List<Sample> samples) {
        List<Sample> used = samples.stream().filter(Sample::usable).toList();
        return (used.isEmpty() ? samples : used)
                .stream()
                        .map(Sample::facts)
                        .min(Comparator.comparing(RowFacts::steady))
                        .orElse(RowFacts.derivedFrom(task.benchmark(), ""));
    }

    /** Returns null unless every fork recorded its wait. */
    private static @Nullable OwnTime ownTime(Collection<ForkFigures> forks, Estimate measuredMean, boolean builtIn) {
        List<ForkOwnTime> own =
                forks.stream().flatMap(fork -> Stream.ofNullable(fork.own())).toList();
        if (own.size() < forks.size()) {
            return null;
        }
        Estimate mean = Quantiles.meanWithBounds(
                        own.stream().map(ForkOwnTime::meanNanos).toList())
                .roundedAsShares();
        double median = LogMean.of(own.stream().map(ForkOwnTime::medianNanos).toList())
                .estimate()
                .value();
        FastestIteration fastest =
                FastestIteration.of(own.stream().map(ForkOwnTime::fastestNanos).toList(), median, builtIn);
        return new OwnTime(
                fastest.nanos(),
                fastest.repeatedNanos(),
                Estimate.round(median),
                mean,
                roundPart(measuredMean.value() - mean.value()),
                roundPart(own.stream().collect(Collectors.averagingDouble(ForkOwnTime::asleepNanos))),
                roundPart(own.stream().collect(Collectors.averagingDouble(ForkOwnTime::doubtfulNanos))));
    }

    /** Rounds to the four decimals that files keep. Unlike a cost, a part of one may be zero. */
    private static double roundPart(double nanos) {
        return Math.max(0, Math.rint(nanos * 10_000)) / 10_000;
    }

    /** Rounds as the file does, so that a run is the same before and after it is saved. */
    private static @Nullable Estimate mean(List<Double> forks) {
        return forks.isEmpty() ? null : Quantiles.meanWithBounds(forks).roundedAsShares();
    }

    /** Forks that did not alternate, as in the first release's runs, ran under one clocksource each. */
    private static List<Double> pairedByRound(Map<Integer, ForkFigures> forks, Map<Integer, ForkFigures> base) {
        return forks.entrySet().stream()
                .filter(fork -> base.containsKey(fork.getKey()))
                .map(fork -> fork.getValue().nanos()
                        / base.getOrDefault(fork.getKey(), ForkFigures.NONE).nanos())
                .toList();
    }

    private static Map<Integer, ForkFigures> byRound(List<Sample> samples) {
        return samples.stream()
                .filter(Sample::usable)
                .collect(Collectors.toMap(Sample::round, Sample::figures, (first, again) -> first, TreeMap::new));
    }

    private static List<Double> present(Map<Integer, ForkFigures> forks, Function<ForkFigures, Double> figure) {
        return forks.values().stream()
                .map(figure)
                .filter(value -> !value.isNaN())
                .toList();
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

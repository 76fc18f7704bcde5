package clockbench.result.jmh;

import clockbench.error.BadInputException;
import clockbench.host.Clocksources;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.io.TextFile;
import clockbench.probe.Probes;
import clockbench.result.Clocksource;
import clockbench.result.Row;
import clockbench.result.RowFacts;
import clockbench.result.Run;
import clockbench.result.Task;
import clockbench.result.Warning;
import clockbench.stats.Estimate;
import clockbench.stats.LogMean;
import clockbench.stats.Quantiles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.DoubleUnaryOperator;

/** Turns a plain JMH file's scores into a run. The fork is the sample: JMH's own error pools iterations, and is too small. */
final class PlainJmhRun {
    private static final Warning ONE_THREAD = new Warning.Recorded(
            "JMH's table gives no thread counts, so each row is"
                    + " taken to be on one thread; a throughput on more would read too cheap. Give its whole log, or -rf json.");

    private static final String THREADS_UNKNOWN = "JMH's file does not say how many threads ran this member, so its"
            + " cost is the time between operations of any of them; for the cost per thread, run JMH with -bm avgt";

    private PlainJmhRun() {}

    /** The id comes from the scores, so that the same results are the same run whenever they are read. */
    static Run of(String label, String jdk, List<JmhScore> scores) {
        JmhRowNames names = new JmhRowNames(scores);
        Map<Task, Row> rows = new LinkedHashMap<>();
        StringBuilder numbers = new StringBuilder();
        for (JmhScore score : scores) {
            Row row = row(names.of(score), score);
            if (rows.put(row.task(), row) != null) {
                throw new BadInputException(score.place() + ": " + row.benchmark()
                        + " appears twice; keep each JMH run in a file of its own");
            }
            numbers.append(row.benchmark()).append(score.nanos());
        }
        List<Warning> warnings = new ArrayList<>();
        if (scores.stream().anyMatch(score -> score.subject().benchmark().threads() == 0)) {
            warnings.add(ONE_THREAD);
        }
        if (scores.stream().anyMatch(score -> score.forks().isEmpty())) {
            warnings.add(new Warning.NoPerForkData());
        }
        return new Run(
                Run.PLAIN_JMH + TextFile.digest(numbers.toString()),
                label,
                "",
                true,
                Host.UNKNOWN.with(Fact.JDK, jdk),
                List.of(new Clocksource(Clocksources.UNKNOWN, true, Probes.NONE, List.copyOf(rows.values()))),
                warnings,
                "",
                List.of(),
                false,
                true);
    }

    private static Row row(String name, JmhScore score) {
        List<Double> medians = score.forks().stream().map(Quantiles::median).toList();
        boolean hasForks = !medians.isEmpty();
        List<String> notes = new ArrayList<>();
        if (!hasForks) {
            notes.add(Warning.NoPerForkData.REASON);
        }
        if (score.subject().ofAllThreads()) {
            notes.add(THREADS_UNKNOWN);
        }
        return new Row(
                name,
                score.subject().threads(),
                (hasForks ? LogMean.of(medians).estimate() : printed(score)).rounded(),
                hasForks ? OptionalInt.of(medians.size()) : OptionalInt.empty(),
                null,
                String.join("; ", notes),
                null,
                null,
                (hasForks ? meanOfForks(score) : printed(score)).roundedAsShares(),
                null,
                facts(score));
    }

    private static RowFacts facts(JmhScore score) {
        JmhBenchmark benchmark = score.subject().benchmark();
        return new RowFacts(
                benchmark.builtIn().isPresent(),
                JmhRowNames.fullName(score.subject()),
                benchmark.mode(),
                benchmark.batchSize(),
                true,
                false,
                List.copyOf(benchmark.parameters().keySet()),
                score.secondaryResults());
    }

    /** One fork has no others to bound its mean, so its fastest and slowest iterations do. */
    private static Estimate meanOfForks(JmhScore score) {
        Estimate mean = Quantiles.meanWithBounds(score.forks().stream()
                .map(fork -> mean(fork, score.subject().benchmark()))
                .toList());
        List<Double> iterations = score.forks().get(0);
        return score.forks().size() == 1 && iterations.size() > 1
                ? new Estimate(mean.value(), Collections.min(iterations), Collections.max(iterations))
                : mean;
    }

    /** Rounding is no noise that more samples would lessen, so all of it goes into the interval. */
    private static Estimate printed(JmhScore score) {
        Estimate noisy = LogMean.ofJmhError(score.nanos(), score.relativeError(), score.samples())
                .estimate();
        double least = 1 - score.rounding();
        double most = 1 + score.rounding();
        return score.subject().benchmark().isThroughput()
                ? new Estimate(noisy.value(), noisy.low() / most, noisy.high() / least)
                : new Estimate(noisy.value(), noisy.low() * least, noisy.high() * most);
    }

    /** JMH averages its iterations' scores, and a throughput's score is the inverse of a time. */
    private static double mean(List<Double> nanos, JmhBenchmark benchmark) {
        DoubleUnaryOperator score = benchmark.isThroughput() ? value -> 1 / value : value -> value;
        return score.applyAsDouble(
                nanos.stream().mapToDouble(score::applyAsDouble).average().orElseThrow());
    }
}

package clockbench.result.jmh;

import clockbench.host.Clocksources;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.probe.Probes;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.Source;
import clockbench.result.Warning;
import clockbench.stats.Estimate;
import clockbench.stats.LogMean;
import clockbench.stats.Quantiles;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.DoubleUnaryOperator;

/** Turns a plain JMH file's scores into a run. The fork is the sample: JMH's own error pools iterations, and is too small. */
public final class PlainJmhRun {
    private PlainJmhRun() {}

    public static Run of(String id, String label, String jdk, List<JmhScore> scores, List<Warning> doubts) {
        List<Row> rows = scores.stream().map(PlainJmhRun::row).toList();
        List<Warning> warnings = new ArrayList<>(doubts);
        if (rows.stream().anyMatch(row -> row.forks().isEmpty())) {
            warnings.add(new Warning.NoPerForkData());
        }
        return new Run(
                id,
                label,
                "",
                true,
                Host.UNKNOWN.with(Fact.JDK, jdk),
                List.of(new Source(Clocksources.UNKNOWN, true, Probes.NONE, rows)),
                warnings,
                "",
                List.of());
    }

    private static Row row(JmhScore score) {
        if (score.forks().isEmpty()) {
            Estimate cost = printed(score);
            return new Row(
                    score.name(),
                    score.threads(),
                    cost.rounded(),
                    OptionalInt.empty(),
                    null,
                    Warning.NoPerForkData.REASON,
                    null,
                    null,
                    cost.roundedAsShares());
        }
        List<Double> medians = score.forks().stream().map(Quantiles::median).toList();
        return new Row(
                score.name(),
                score.threads(),
                LogMean.of(medians).estimate().rounded(),
                OptionalInt.of(medians.size()),
                null,
                "",
                null,
                null,
                Quantiles.meanWithBounds(score.forks().stream()
                                .map(fork -> mean(fork, score.mode()))
                                .toList())
                        .roundedAsShares());
    }

    /** Rounding is no noise that more samples would lessen, so all of it goes into the interval. */
    private static Estimate printed(JmhScore score) {
        Estimate noisy = LogMean.ofJmhError(score.nanos(), score.relativeError(), score.samples())
                .estimate();
        double least = 1 - score.rounding();
        double most = 1 + score.rounding();
        return score.mode().equals("thrpt")
                ? new Estimate(noisy.value(), noisy.low() / most, noisy.high() / least)
                : new Estimate(noisy.value(), noisy.low() * least, noisy.high() * most);
    }

    /** JMH averages its iterations' scores, and a throughput's score is the inverse of a time. */
    private static double mean(List<Double> nanos, String mode) {
        DoubleUnaryOperator score = mode.equals("thrpt") ? value -> 1 / value : value -> value;
        return score.applyAsDouble(
                nanos.stream().mapToDouble(score::applyAsDouble).average().orElseThrow());
    }
}

package clockbench.measure.forks;

import clockbench.measure.suite.Harness;
import clockbench.result.ForkFigures;
import clockbench.result.ForkOwnTime;
import clockbench.stats.Quantiles;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A single-shot benchmark's fork, which ran from start to end under one clocksource.
 *
 * @param before what the kernel said at its start, and {@code after} at its end
 */
record WholeFork(String before, String after, Harness.Results results, int count) {
    List<Integer> all() {
        return IntStream.range(0, count).boxed().toList();
    }

    /** The shots are not paired, so the ratio of two clocksources is left to be taken between the forks of a round. */
    ForkFigures figures(String member, double nanosInFirstJvm) {
        List<Double> scores =
                all().stream().map(shot -> results.time(shot, member).nanos()).toList();
        double median = Quantiles.median(scores);
        double mean = scores.stream().mapToDouble(Double::doubleValue).average().orElse(Double.NaN);
        ForkOwnTime own = OwnTimes.of(all().stream().map(results::cpuUse).toList(), member, Duration.ZERO)
                .orElse(null);
        return new ForkFigures(median, Double.NaN, mean, Double.NaN, median / nanosInFirstJvm).with(own);
    }
}

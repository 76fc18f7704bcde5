package clockbench.measure.turns;

import clockbench.measure.suite.Harness;
import clockbench.result.ForkFigures;
import clockbench.stats.Quantiles;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A single-shot benchmark's fork, which ran from start to end under one clocksource.
 *
 * @param before what the kernel said at its start, and {@code after} at its end
 */
record WholeFork(String before, String after, Harness.Iterations iterations, int count) {
    List<Integer> all() {
        return IntStream.range(0, count).boxed().toList();
    }

    /** With no fastest turn, a fork's ratio is left to be taken between the forks of its round. */
    ForkFigures figures(double nanosInFirstJvm) {
        List<Double> scores =
                all().stream().map(shot -> iterations.time(shot).nanos()).toList();
        double median = Quantiles.median(scores);
        double mean = scores.stream().mapToDouble(Double::doubleValue).average().orElse(Double.NaN);
        return new ForkFigures(median, Double.NaN, mean, Double.NaN, median / nanosInFirstJvm);
    }
}

package clockbench.measure.forks;

import clockbench.io.Child;
import clockbench.jvm.Jvm;
import clockbench.measure.suite.JarPair;
import clockbench.measure.suite.Workload;
import clockbench.result.Labels;
import clockbench.result.PairedRow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Measures two jars in alternation, in rounds that each have a fresh pair of forks of every undecided benchmark.
 *
 * @param fewestPairs how many rounds every benchmark takes part in
 */
public record PairRunner(JarPair jars, Jvm jvm, int fewestPairs, Consumer<String> progress) {
    /** A row that this many pairs of forks cannot decide lies at the margin, or is too noisy for more to help. */
    public static final int MOST_PAIRS = 15;

    private static final int ITERATIONS = 40;

    /** An undecided row usually has rare pauses. More iterations take in more of them, and cost less than more forks. */
    private static final int ITERATIONS_WHEN_UNDECIDED = 120;

    /** Returns every row of either jar. */
    public List<PairedRow> run(Predicate<PairedRow> needsMoreForks) {
        Child.killAllAtExit();
        progress.accept("Measuring both jars: about " + estimatedSeconds() + " s left");
        try (LoadedJmh newJmh = new LoadedJmh(jars.newer().suite(), List.of(jvm));
                LoadedJmh oldJmh = new LoadedJmh(jars.older().suite(), List.of(jvm))) {
            PairedSeries.Jar newJar = new PairedSeries.Jar(jars.newer().suite(), newJmh);
            PairedSeries.Jar oldJar = new PairedSeries.Jar(jars.older().suite(), oldJmh);
            List<PairedSeries> all = jars.common().stream()
                    .map(benchmark -> new PairedSeries(benchmark, newJar, oldJar, jvm, progress))
                    .toList();
            measureFirstRounds(all);
            measureUndecided(all, needsMoreForks);
            return Stream.concat(all.stream().flatMap(series -> series.rows().stream()), jars.unmatched().stream())
                    .toList();
        } finally {
            Child.killAll();
        }
    }

    private void measureFirstRounds(List<PairedSeries> all) {
        TimeLeft timeLeft = new TimeLeft(fewestPairs, roundTime(), progress, System::nanoTime);
        for (int round = 1; round <= fewestPairs; round++) {
            timeLeft.beginRound();
            for (int i = 0; i < all.size(); i++) {
                if (!all.get(i).hasFailed()) {
                    all.get(i).measurePair(ITERATIONS);
                    timeLeft.did(pairTime(jars.common().get(i).older()));
                }
            }
        }
    }

    private void measureUndecided(List<PairedSeries> all, Predicate<PairedRow> needsMoreForks) {
        List<PairedSeries> undecided = new ArrayList<>(all);
        for (int round = fewestPairs + 1; round <= MOST_PAIRS; round++) {
            undecided.removeIf(
                    series -> series.hasFailed() || series.rows().stream().noneMatch(needsMoreForks));
            List<String> names = undecided.stream()
                    .flatMap(series -> series.rows().stream())
                    .filter(needsMoreForks)
                    .map(PairedRow::benchmark)
                    .toList();
            if (names.isEmpty()) {
                return;
            }
            progress.accept(
                    "Round " + round + " of at most " + MOST_PAIRS + ", to be sure of " + Labels.listed(names, 3));
            undecided.forEach(series -> series.measurePair(ITERATIONS_WHEN_UNDECIDED));
        }
    }

    /** Returns how long the first rounds take on an ordinary machine, with the brief trial of each benchmark. */
    public long estimatedSeconds() {
        return roundTime()
                .multipliedBy(fewestPairs)
                .plus(Schedule.TRIAL.multipliedBy(jars.common().size()))
                .toSeconds();
    }

    private Duration roundTime() {
        return jars.common().stream()
                .map(benchmark -> pairTime(benchmark.older()))
                .reduce(Duration.ZERO, Duration::plus);
    }

    /** The two forks warm up at the same time, unless they take single shots. */
    private static Duration pairTime(Workload workload) {
        return workload.alternates()
                ? workload.forkTime().plus(workload.pace().multipliedBy(2L * ITERATIONS))
                : workload.forkTime().multipliedBy(2);
    }
}

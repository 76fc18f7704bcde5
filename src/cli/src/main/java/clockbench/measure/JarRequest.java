package clockbench.measure;

import clockbench.document.Markup;
import clockbench.host.Host;
import clockbench.jvm.Jvm;
import clockbench.measure.forks.Loopback;
import clockbench.measure.forks.PairRunner;
import clockbench.measure.suite.JarPair;
import clockbench.result.JarComparison;
import clockbench.result.PairedRow;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * A comparison of two jars that the user asked for, checked.
 *
 * @param fewestPairs how many forks of each jar every benchmark gets; an undecided one gets more
 */
public record JarRequest(String label, Host machine, JarPair jars, Jvm jvm, int fewestPairs) {
    /** Waits for any other JMH run on this machine, and measures. The margin is only stored. */
    public JarComparison measure(double margin, Predicate<PairedRow> needsMoreForks, Consumer<String> say) {
        Loopback.require();
        JmhLock lock = JmhLock.take(say);
        try (lock) {
            return new JarComparison(
                    Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
                    jvm.version(),
                    jars.newer().jmhVersion(),
                    jars.older().jmhVersion(),
                    margin,
                    jars.newer().suite().picked(),
                    new PairRunner(jars, jvm, fewestPairs, say).run(needsMoreForks));
        }
    }

    /** Returns what {@code --dry-run} prints. */
    public String describe() {
        return "In both jars: "
                + jars.common().stream()
                        .map(benchmark ->
                                Markup.oneLine(benchmark.newer().task().benchmark()))
                        .distinct()
                        .collect(Collectors.joining(", "))
                + "\nJVM:          " + jvm.version()
                + "\nForks:        " + fewestPairs + " of each jar, and up to "
                + Math.max(fewestPairs, PairRunner.MOST_PAIRS) + " where a row is undecided"
                + "\nDuration:     about " + new PairRunner(jars, jvm, fewestPairs, line -> {}).estimatedSeconds()
                + " s\n";
    }
}

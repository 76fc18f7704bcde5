package clockbench.cli;

import clockbench.bench.Catalogue;
import clockbench.measure.Choices;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What to measure: the options that {@code run}, {@code gate} and the sweep share. */
final class RunOptions {

    /** A comma within a row's parameters, as in {@code put[size=1,mode=a]}, or in a pattern's braces separates nothing. */
    static final String BETWEEN_ROWS = ",(?![^\\[]*]|\\d*})";

    @Option(
            names = "--label",
            paramLabel = "TEXT",
            description = "This kind of machine's name in reports. Default: its instance type or CPU.")
    private @Nullable String label;

    @Option(
            names = "--node",
            paramLabel = "TEXT",
            description = "Tells this machine from others with its label. Default: its host name.")
    private @Nullable String node;

    @Option(names = "--rounds", paramLabel = "N", description = "Forks of each benchmark. Default: 4.")
    private @Nullable Integer rounds;

    @Option(names = "--suite", paramLabel = "core|all", description = "Which benchmarks. Default: core.")
    private Catalogue.@Nullable Suite suite;

    @Option(
            names = "--benchmarks",
            paramLabel = "NAME",
            split = BETWEEN_ROWS,
            splitSynopsisLabel = ",",
            completionCandidates = BenchmarkNames.class,
            description =
                    "These benchmarks, instead of a suite: ${COMPLETION-CANDIDATES}. With --jar, its methods. Or JMH's regular expressions.")
    private @Nullable List<String> benchmarks;

    @Option(
            names = "--threads",
            paramLabel = "N|max",
            split = ",",
            description = "Thread counts for every benchmark. Default: 1, and max for nanoTime.")
    private @Nullable List<String> threads;

    @Option(
            names = "--jvm",
            paramLabel = "PATH",
            description =
                    "A java executable or a JDK's folder to measure, Java 8 or later. May be repeated. Default: this machine's.")
    private List<String> jvms = new ArrayList<>();

    @Option(names = "--jvm-arg", paramLabel = "ARG", description = "An option for the measured JVMs. May be repeated.")
    private List<String> jvmArguments = new ArrayList<>();

    @Option(names = "--jar", paramLabel = "FILE", description = "Measure your own JMH benchmarks, from their jar.")
    private @Nullable Path jar;

    @Option(
            names = {"-p", "--param"},
            paramLabel = "NAME=A,B",
            description = "With --jar, values for a @Param, as in JMH. May be repeated.")
    private List<String> parameters = new ArrayList<>();

    static final class BenchmarkNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Catalogue.names(Catalogue.Suite.ALL).iterator();
        }
    }

    Choices choices() {
        return new Choices(label, node, rounds, suite, benchmarks, threads, jvms, jvmArguments, jar, parameters);
    }
}

package clockbench.result.jmh;

import clockbench.bench.Catalogue;
import clockbench.error.BadInputException;
import clockbench.result.RowFacts;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Names the rows of one plain JMH run as a run of its jar would. A name starts with the method, and with its class too
 * where two classes share the method's name or it would pass for one of clockbench's.
 */
final class JmhRowNames {
    /** Ends the name of a member whose time is not per thread, so that it meets only rows that were read alike. */
    static final String ALL_THREADS = " (all threads)";

    private final Map<String, String> shortNames;
    private final Map<String, Set<String>> modes;

    JmhRowNames(List<JmhScore> scores) {
        List<JmhBenchmark> benchmarks =
                scores.stream().map(score -> score.subject().benchmark()).toList();
        shortNames = RowNames.shorten(
                benchmarks.stream().map(JmhBenchmark::name).toList(),
                name -> Catalogue.find(name).isPresent());
        modes = benchmarks.stream()
                .collect(Collectors.groupingBy(
                        JmhBenchmark::name, Collectors.mapping(JmhBenchmark::mode, Collectors.toSet())));
    }

    String of(JmhScore score) {
        JmhScore.Subject subject = score.subject();
        JmhBenchmark benchmark = subject.benchmark();
        return benchmark
                        .builtIn()
                        .map(Catalogue::method)
                        .orElse(shortNames.getOrDefault(benchmark.name(), benchmark.name()))
                + member(subject)
                + RowNames.parameters(benchmark.parameters())
                + (subject.ofAllThreads() ? ALL_THREADS : "")
                + mode(score);
    }

    /** Returns the empty string where the file has only a shortened name. */
    static String fullName(JmhScore.Subject subject) {
        JmhBenchmark benchmark = subject.benchmark();
        return benchmark.nameIsFull()
                ? benchmark.name() + member(subject) + (subject.ofAllThreads() ? ALL_THREADS : "")
                : benchmark.builtIn().map(RowFacts::fullNameOf).orElse("");
    }

    private static String member(JmhScore.Subject subject) {
        return subject.member().isEmpty() ? "" : ":" + subject.member();
    }

    /** A benchmark's first mode needs no mention, and each further one does. */
    private String mode(JmhScore score) {
        String mode = score.subject().benchmark().mode();
        Set<String> all = modes.getOrDefault(score.subject().benchmark().name(), Set.of());
        if (all.size() == 1
                || mode.equals(RowFacts.MODES.stream()
                        .filter(all::contains)
                        .findFirst()
                        .orElse(""))) {
            return "";
        }
        if (!RowFacts.MODES.contains(mode)) {
            throw new BadInputException(
                    score.place() + ": the mode '" + mode + "' is none of JMH's; use the file as JMH wrote it");
        }
        return " (" + mode + ")";
    }
}

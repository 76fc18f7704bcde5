package clockbench.result.jmh;

import clockbench.bench.Catalogue;
import clockbench.bench.ClockBenchmarks;
import clockbench.error.BadInputException;
import clockbench.result.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One primary result of plain JMH.
 *
 * @param parameters such as {@code [zone=UTC]}, or empty
 * @param relativeError half of JMH's 99.9% interval over the score, or NaN
 * @param rounding the share by which the printed score may differ from the measured one
 * @param forks each fork's iterations in nanoseconds; empty where the file has none
 */
public record JmhScore(
        String place,
        String name,
        String parameters,
        String mode,
        int threads,
        double nanos,
        double relativeError,
        double rounding,
        int samples,
        List<List<Double>> forks) {

    /** Of a benchmark's several modes, the first here is the one that a run of its jar measures. */
    private static final List<String> MODES = List.of("avgt", "thrpt", "sample", "ss");

    /**
     * Names each score by its method and parameters, so that it meets our row of that name. The class is added where
     * two classes share a method's name or a team's method would pass for the control, and the mode to all but the first of a benchmark's several.
     */
    public static List<JmhScore> withShortNames(List<JmhScore> scores) {
        String control = Catalogue.BASELINE.method();
        List<String> names = scores.stream().map(JmhScore::name).toList();
        Map<String, String> shortNames = new HashMap<>(RowNames.shorten(names, control::equals));
        String ours = ClockBenchmarks.class.getSimpleName() + "." + control;
        shortNames.replaceAll((name, shortName) -> shortName.equals(ours) ? control : shortName);
        Map<String, Set<String>> modes = scores.stream()
                .collect(Collectors.groupingBy(JmhScore::name, Collectors.mapping(JmhScore::mode, Collectors.toSet())));
        Set<Task> seen = new HashSet<>();
        List<JmhScore> named = new ArrayList<>();
        for (JmhScore s : scores) {
            Set<String> own = modes.getOrDefault(s.name, Set.of());
            boolean showMode = own.size() > 1
                    && !s.mode.equals(
                            MODES.stream().filter(own::contains).findFirst().orElse(""));
            if (showMode && !MODES.contains(s.mode)) {
                throw new BadInputException(
                        s.place + ": the mode '" + s.mode + "' is none of JMH's; use the file as JMH wrote it");
            }
            String name = shortNames.get(s.name) + s.parameters + (showMode ? " (" + s.mode + ")" : "");
            if (!seen.add(new Task(name, s.threads))) {
                throw new BadInputException(
                        s.place + ": " + name + " appears twice; keep each JMH run in a file of its own");
            }
            named.add(new JmhScore(
                    s.place,
                    name,
                    s.parameters,
                    s.mode,
                    s.threads,
                    s.nanos,
                    s.relativeError,
                    s.rounding,
                    s.samples,
                    s.forks));
        }
        return named;
    }

    /**
     * Pools the results of a {@code @Param} value that one run listed twice. JMH keeps a benchmark's results together,
     * so a repeat further on is another run's, and is left to be refused.
     */
    static List<JmhScore> withRepeatsPooled(List<JmhScore> scoresOfOneRun) {
        Map<List<Object>, List<JmhScore>> repeats = new LinkedHashMap<>();
        int benchmark = 0;
        for (int i = 0; i < scoresOfOneRun.size(); i++) {
            JmhScore score = scoresOfOneRun.get(i);
            if (i == 0 || score.parameters.isEmpty() || !score.isOfTheSameBenchmarkAs(scoresOfOneRun.get(i - 1))) {
                benchmark++;
            }
            repeats.computeIfAbsent(List.of(benchmark, score.parameters), key -> new ArrayList<>())
                    .add(score);
        }
        return repeats.values().stream()
                .map(same -> same.size() == 1 ? same.get(0) : pooled(same))
                .toList();
    }

    private boolean isOfTheSameBenchmarkAs(JmhScore other) {
        return name.equals(other.name) && mode.equals(other.mode) && threads == other.threads;
    }

    /** Where there are no forks to go by, the error reaches to the far end of every repeat's own interval. */
    private static JmhScore pooled(List<JmhScore> repeats) {
        JmhScore first = repeats.get(0);
        double mean = repeats.stream().mapToDouble(JmhScore::nanos).average().orElseThrow();
        double reach = repeats.stream()
                .mapToDouble(score -> Math.abs(score.nanos - mean) + score.nanos * score.relativeError)
                .reduce(0, Math::max);
        return new JmhScore(
                first.place,
                first.name,
                first.parameters,
                first.mode,
                first.threads,
                mean,
                reach / mean,
                repeats.stream().mapToDouble(JmhScore::rounding).reduce(0, Math::max),
                repeats.stream().mapToInt(JmhScore::samples).sum(),
                repeats.stream().flatMap(score -> score.forks.stream()).toList());
    }
}

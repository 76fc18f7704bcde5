package clockbench.result.jmh;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Turns the results of one JMH run into scores: one for each benchmark, or for each member where it is a group. */
final class JmhScores {
    /** Sample mode adds eight of these, such as {@code p0.99}, to each benchmark and member. */
    private static final Pattern PERCENTILE = Pattern.compile("(.*\\P{Alnum})?p[01][.,]\\d+");

    /** Older versions of JMH put a dot before a profiler's results, which a console may print as any other mark. */
    private static final Pattern LEADING_MARKS = Pattern.compile("^[^a-zA-Z_$]+(?=[a-zA-Z])");

    /** A {@code @Param} value that is listed twice is measured twice, and the repeats are counted from 1. */
    private record Repeat(JmhBenchmark benchmark, int number) {}

    private JmhScores() {}

    static List<JmhScore> of(List<JmhMetric> metricsOfOneRun) {
        Map<List<Object>, Integer> seen = new HashMap<>();
        Map<Repeat, JmhMetric> primary = new LinkedHashMap<>();
        Map<Repeat, List<JmhMetric>> secondary = new HashMap<>();
        for (JmhMetric metric : metricsOfOneRun) {
            Repeat repeat = new Repeat(
                    metric.benchmark(), seen.merge(List.of(metric.benchmark(), metric.label()), 1, Integer::sum));
            if (metric.label().isEmpty()) {
                primary.put(repeat, metric);
            } else {
                secondary.computeIfAbsent(repeat, key -> new ArrayList<>()).add(metric);
            }
        }
        List<JmhScore> scores = new ArrayList<>();
        primary.forEach((repeat, metric) -> scores.addAll(scores(metric, secondary.getOrDefault(repeat, List.of()))));
        return withRepeatsPooled(scores);
    }

    private static List<JmhScore> scores(JmhMetric primary, List<JmhMetric> secondary) {
        List<JmhMetric> members = GroupMembers.of(primary, secondary);
        List<String> unjudged = secondary.stream()
                .filter(metric -> !members.contains(metric))
                .map(metric -> PERCENTILE.matcher(metric.label()).matches()
                        ? "percentiles"
                        : LEADING_MARKS.matcher(metric.label()).replaceFirst(""))
                .distinct()
                .toList();
        JmhBenchmark benchmark = primary.benchmark();
        // Where the file gives no thread count, each benchmark or member is taken to have had one thread.
        int threads = benchmark.threads() > 0 ? benchmark.threads() : Math.max(1, members.size());
        if (members.isEmpty()) {
            return List.of(score(primary, threads, threads, unjudged));
        }
        int whereNotLogged = threads == members.size() ? 1 : 0;
        return members.stream()
                .map(member -> score(
                        member,
                        threads,
                        benchmark.threadsByMember().getOrDefault(member.label(), whereNotLogged),
                        unjudged))
                .toList();
    }

    /** @param ownThreads how many of the benchmark's threads this result covers; 0 where the file does not say */
    private static JmhScore score(JmhMetric metric, int threads, int ownThreads, List<String> unjudged) {
        JmhUnit unit = JmhUnit.parse(metric.place(), metric.unit());
        int sharers = Math.max(1, ownThreads);
        return new JmhScore(
                metric.place(),
                new JmhScore.Subject(metric.benchmark(), metric.label(), threads, unit.throughput() && ownThreads == 0),
                unit.nanos(metric.place(), metric.score(), sharers),
                (Math.abs(metric.error()) + metric.rounding()) / metric.score(),
                metric.rounding() / metric.score(),
                metric.samples(),
                metric.forks().stream()
                        .map(fork -> fork.stream()
                                .map(score -> unit.nanos(metric.place(), score, sharers))
                                .toList())
                        .toList(),
                unjudged);
    }

    /**
     * Pools the results of a {@code @Param} value that one run listed twice. JMH keeps a benchmark's results together,
     * so a repeat further on is another run's, and is left to be refused.
     */
    private static List<JmhScore> withRepeatsPooled(List<JmhScore> scores) {
        Map<List<Object>, List<JmhScore>> repeats = new LinkedHashMap<>();
        int stretch = 0;
        for (int i = 0; i < scores.size(); i++) {
            JmhScore.Subject subject = scores.get(i).subject();
            if (i == 0
                    || !differAtMostInParameters(
                            subject.benchmark(), scores.get(i - 1).subject().benchmark())) {
                stretch++;
            }
            repeats.computeIfAbsent(List.of(stretch, subject), key -> new ArrayList<>())
                    .add(scores.get(i));
        }
        return repeats.values().stream().map(JmhScore::pooled).toList();
    }

    private static boolean differAtMostInParameters(JmhBenchmark one, JmhBenchmark other) {
        return !one.parameters().isEmpty()
                && one.name().equals(other.name())
                && one.mode().equals(other.mode())
                && one.threads() == other.threads();
    }
}

package clockbench.result.jmh;

import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds the members of a {@code @Group} among a benchmark's secondary results. Only JMH's log names them. In its other
 * files an {@code @AuxCounters} field looks just like a member, so the members are those whose scores make up the group's.
 */
final class GroupMembers {
    private static final Pattern METHOD_NAME = Pattern.compile("\\p{javaJavaIdentifierPart}+");

    /** JMH adds the scores up exactly. A counter misses by more, since it also counts while threads start and stop. */
    private static final double TOLERATED_SHARE = 1e-5;

    /** These two bound the search. A larger group stays one row, and its members are named as not judged. */
    private static final int MOST_CANDIDATES = 8;

    private static final int MOST_THREADS_IN_A_GROUP = 24;

    private GroupMembers() {}

    /** Returns two or more members, or none if the benchmark is no group. */
    static List<JmhMetric> of(JmhMetric group, List<JmhMetric> secondary) {
        JmhBenchmark benchmark = group.benchmark();
        List<JmhMetric> logged = secondary.stream()
                .filter(metric -> benchmark.threadsByMember().containsKey(metric.label()))
                .toList();
        if (logged.size() > 1 && logged.size() == benchmark.threadsByMember().size()) {
            return logged;
        }
        List<JmhMetric> candidates = secondary.stream()
                .filter(metric -> METHOD_NAME.matcher(metric.label()).matches()
                        && metric.unit().equals(group.unit())
                        && metric.score() > 0)
                .toList();
        if (candidates.size() < 2
                || benchmark.threads() == 1
                || !benchmark.threadsByMember().isEmpty()) {
            return List.of();
        }
        // JMH has no counters in these two modes.
        if (benchmark.mode().equals("sample") || benchmark.mode().equals("ss")) {
            return candidates;
        }
        return largestFirst(candidates).stream()
                .filter(members -> benchmark.threads() == 0 || members.size() <= benchmark.threads())
                .filter(members -> benchmark.isThroughput() ? addUpTo(group, members) : averageTo(group, members))
                .findFirst()
                .orElse(List.of());
    }

    /** Returns every choice of two or more candidates. */
    private static List<List<JmhMetric>> largestFirst(List<JmhMetric> candidates) {
        if (candidates.size() > MOST_CANDIDATES) {
            return List.of(candidates);
        }
        return IntStream.range(0, 1 << candidates.size())
                .filter(chosen -> Integer.bitCount(chosen) > 1)
                .mapToObj(chosen -> IntStream.range(0, candidates.size())
                        .filter(i -> (chosen & (1 << i)) != 0)
                        .mapToObj(candidates::get)
                        .toList())
                .sorted(Comparator.comparingInt(members -> -members.size()))
                .toList();
    }

    /** A group's throughput is the sum of its members'. */
    private static boolean addUpTo(JmhMetric group, List<JmhMetric> members) {
        double sum = members.stream().mapToDouble(JmhMetric::score).sum();
        double rounding = members.stream().mapToDouble(JmhMetric::rounding).sum();
        return Math.abs(sum - group.score()) <= tolerance(group) + rounding;
    }

    /** A group's time is the mean over its threads, of which each member has a whole number. */
    private static boolean averageTo(JmhMetric group, List<JmhMetric> members) {
        double[] scores =
                members.stream().mapToDouble(JmhMetric::score).sorted().toArray();
        double sum = members.stream().mapToDouble(JmhMetric::score).sum();
        double tolerance = tolerance(group) + members.get(0).rounding();
        return IntStream.rangeClosed(scores.length, MOST_THREADS_IN_A_GROUP)
                .filter(size -> group.benchmark().threads() % size == 0)
                .anyMatch(size ->
                        canMakeUp(size * group.score() - sum, size - scores.length, scores, 0, size * tolerance));
    }

    /** Tells whether so many more threads, each with one of the ascending scores from {@code first} on, give a total. */
    private static boolean canMakeUp(double total, int threads, double[] scores, int first, double tolerance) {
        if (total < threads * scores[first] - tolerance || total > threads * scores[scores.length - 1] + tolerance) {
            return false;
        }
        return threads == 0
                || IntStream.range(first, scores.length)
                        .anyMatch(i -> canMakeUp(total - scores[i], threads - 1, scores, i, tolerance));
    }

    private static double tolerance(JmhMetric group) {
        return group.score() * TOLERATED_SHARE + group.rounding();
    }
}

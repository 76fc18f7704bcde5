package clockbench.result.jmh;

import java.util.List;

/**
 * The time that plain JMH measured for one row, in nanoseconds per operation and thread.
 *
 * @param relativeError half of JMH's 99.9% interval over the score, or NaN
 * @param rounding the share by which the printed score may differ from the measured one
 * @param forks each fork's iterations in nanoseconds; empty where the file has none
 * @param secondaryResults the names of the benchmark's results that are no row
 */
record JmhScore(
        String place,
        Subject subject,
        double nanos,
        double relativeError,
        double rounding,
        int samples,
        List<List<Double>> forks,
        List<String> secondaryResults) {

    /**
     * A benchmark, or one member of it.
     *
     * @param member empty unless the benchmark is a group
     * @param threads those of the whole benchmark
     * @param ofAllThreads whether the time is that between two operations of any of the member's threads, since the file
     *     gives their throughput together, and not their number
     */
    record Subject(JmhBenchmark benchmark, String member, int threads, boolean ofAllThreads) {
        /** Returns what tells this row from the others of its run. */
        List<Object> identity() {
            return List.of(
                    benchmark.name(),
                    member,
                    RowNames.parameters(benchmark.parameters()),
                    benchmark.mode(),
                    threads,
                    ofAllThreads);
        }
    }

    /**
     * Puts the forks of several measurements of one row together. Where one of them has no forks to go by, the error
     * reaches to the far end of every measurement's own interval.
     */
    static JmhScore pooled(List<JmhScore> repeats) {
        JmhScore first = repeats.get(0);
        if (repeats.size() == 1) {
            return first;
        }
        double mean = repeats.stream().mapToDouble(JmhScore::nanos).average().orElseThrow();
        double reach = repeats.stream()
                .mapToDouble(score -> Math.abs(score.nanos - mean) + score.nanos * score.relativeError)
                .reduce(0, Math::max);
        return new JmhScore(
                first.place,
                first.subject,
                mean,
                reach / mean,
                repeats.stream().mapToDouble(JmhScore::rounding).reduce(0, Math::max),
                repeats.stream().mapToInt(JmhScore::samples).sum(),
                repeats.stream().anyMatch(score -> score.forks.isEmpty())
                        ? List.of()
                        : repeats.stream()
                                .flatMap(score -> score.forks.stream())
                                .toList(),
                repeats.stream()
                        .flatMap(score -> score.secondaryResults.stream())
                        .distinct()
                        .toList());
    }
}

package clockbench.result.jmh;

import java.util.List;

/**
 * One result as JMH wrote it, in its own unit: a line of a CSV file or table, or a metric in JSON.
 *
 * @param label empty for a benchmark's primary result, and otherwise the name of a secondary one
 * @param score NaN for a secondary result that is no number
 * @param error half of JMH's 99.9% interval, or NaN
 * @param rounding the most by which the printed score may differ from the measured one
 * @param forks the score of each iteration of each fork; empty where the file has none
 */
record JmhMetric(
        String place,
        JmhBenchmark benchmark,
        String label,
        double score,
        double error,
        double rounding,
        String unit,
        int samples,
        List<List<Double>> forks) {

    /** Stands for a secondary result whose figures cannot be read, as a profiler's often cannot. */
    static JmhMetric withoutFigures(String place, JmhBenchmark benchmark, String label) {
        return new JmhMetric(place, benchmark, label, Double.NaN, Double.NaN, 0, "", 0, List.of());
    }
}

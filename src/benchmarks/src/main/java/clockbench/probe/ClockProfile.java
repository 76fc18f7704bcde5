package clockbench.probe;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** One clock's step and the tail of its read, all in nanoseconds. The step is NaN if the clock never moved. */
public record ClockProfile(
        double step, double resolution, double p50, double p99, double p999, double p9999, double max) {
    /** Column and property names, in the order of {@link #values}. */
    public static final List<String> KEYS =
            List.of("step_ns", "resolution_ns", "p50_ns", "p99_ns", "p99_9_ns", "p99_99_ns", "max_ns");

    public static ClockProfile of(ToDoubleFunction<String> valueOfKey) {
        double[] v = KEYS.stream().mapToDouble(valueOfKey).toArray();
        return new ClockProfile(v[0], v[1], v[2], v[3], v[4], v[5], v[6]);
    }

    public List<Double> values() {
        return List.of(step, resolution, p50, p99, p999, p9999, max);
    }

    public List<Double> tail() {
        return List.of(p50, p99, p999, p9999, max);
    }
}

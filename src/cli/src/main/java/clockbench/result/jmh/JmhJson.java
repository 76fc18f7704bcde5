package clockbench.result.jmh;

import clockbench.error.BadInputException;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Reads JMH's JSON. */
public final class JmhJson {
    private JmhJson() {}

    public static JmhFile read(String origin, JsonNode json) {
        if (!json.isArray()) {
            throw new BadInputException(
                    origin + " is JSON, but not JMH's list of results; for a clockbench run, name its folder");
        }
        // Lists that were joined by hand may come from different JVMs, whose results are no repeats of each other.
        Map<String, List<JmhMetric>> byJvm = new LinkedHashMap<>();
        for (int i = 0; i < json.size(); i++) {
            JsonNode result = json.get(i);
            String jvm = result.path("jvm") + " " + result.path("jdkVersion") + " " + result.path("jvmArgs");
            byJvm.computeIfAbsent(jvm, key -> new ArrayList<>())
                    .addAll(metrics(origin + ", result " + (i + 1), result));
        }
        return new JmhFile(
                origin,
                json.path(0).path("jdkVersion").asText(""),
                byJvm.values().stream()
                        .flatMap(metrics -> JmhScores.of(metrics).stream())
                        .toList());
    }

    private static List<JmhMetric> metrics(String place, JsonNode result) {
        for (String key : List.of("/benchmark", "/threads", "/primaryMetric/score", "/primaryMetric/scoreUnit")) {
            if (result.at(key).asText("").isEmpty()) {
                throw new BadInputException(place + " lacks " + key + "; use the file as JMH wrote it");
            }
        }
        Map<String, String> parameters = new TreeMap<>();
        result.path("params").forEachEntry((name, value) -> parameters.put(name, value.asText()));
        parameters.values().removeIf(String::isEmpty);
        JmhBenchmark benchmark = new JmhBenchmark(
                result.path("benchmark").asText(),
                true,
                parameters,
                result.path("mode").asText().strip().toLowerCase(Locale.ROOT),
                Math.max(1, result.path("threads").asInt()),
                Math.max(0, result.path("measurementBatchSize").asInt()),
                Map.of());
        int samples = result.path("forks").asInt()
                * result.path("measurementIterations").asInt();
        List<JmhMetric> metrics = new ArrayList<>();
        metrics.add(metric(place, benchmark, "", result.path("primaryMetric"), samples));
        result.path("secondaryMetrics")
                .forEachEntry((label, metric) -> metrics.add(metric(place, benchmark, label, metric, samples)));
        return metrics;
    }

    private static JmhMetric metric(String place, JmhBenchmark benchmark, String label, JsonNode metric, int samples) {
        List<List<Double>> forks = metric.path(metric.has("rawData") ? "rawData" : "rawDataHistogram")
                .valueStream()
                .map(fork -> fork.valueStream()
                        .filter(iteration -> !iteration.isArray() || !iteration.isEmpty())
                        .map(JmhJson::mean)
                        .toList())
                .filter(iterations -> !iterations.isEmpty())
                .toList();
        return new JmhMetric(
                place,
                benchmark,
                label,
                metric.path("score").asDouble(Double.NaN),
                metric.path("scoreError").asDouble(Double.NaN),
                0,
                metric.path("scoreUnit").asText(),
                samples,
                forks);
    }

    /** An iteration is a number or, in sample mode, a list of pairs of value and count. */
    private static double mean(JsonNode iteration) {
        if (!iteration.isArray()) {
            return iteration.asDouble(Double.NaN);
        }
        return iteration
                        .valueStream()
                        .mapToDouble(
                                pair -> pair.path(0).asDouble() * pair.path(1).asDouble())
                        .sum()
                / iteration
                        .valueStream()
                        .mapToDouble(pair -> pair.path(1).asDouble())
                        .sum();
    }
}

package clockbench.result.jmh;

import clockbench.csv.Sheet;
import clockbench.error.BadInputException;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads JMH's JSON. */
public final class JmhJson {
    private JmhJson() {}

    public static List<JmhScore> read(String origin, JsonNode json) {
        if (!json.isArray()) {
            throw new BadInputException(
                    origin + " is JSON, but not JMH's list of results; for a clockbench run, name its folder");
        }
        // Lists that were joined by hand may come from different JVMs, whose results are no repeats of each other.
        Map<String, List<JmhScore>> byJvm = new LinkedHashMap<>();
        for (int i = 0; i < json.size(); i++) {
            JsonNode result = json.get(i);
            String jvm = result.path("jvm") + " " + result.path("jdkVersion") + " " + result.path("jvmArgs");
            byJvm.computeIfAbsent(jvm, key -> new ArrayList<>()).add(score(origin + ", result " + (i + 1), result));
        }
        return byJvm.values().stream()
                .flatMap(scores -> JmhScore.withRepeatsPooled(scores).stream())
                .toList();
    }

    private static JmhScore score(String place, JsonNode result) {
        for (String key : List.of("/benchmark", "/threads", "/primaryMetric/score", "/primaryMetric/scoreUnit")) {
            if (result.at(key).asText("").isEmpty()) {
                throw new BadInputException(place + " lacks " + key + "; use the file as JMH wrote it");
            }
        }
        JsonNode metric = result.path("primaryMetric");
        JmhUnit unit = JmhUnit.parse(place, metric.path("scoreUnit").asText());
        int threads = Math.max(1, result.path("threads").asInt());
        SortedMap<String, String> parameters = new TreeMap<>();
        result.path("params").forEachEntry((name, value) -> parameters.put(Sheet.key(name), value.asText()));
        double score = metric.path("score").asDouble(Double.NaN);
        List<List<Double>> forks = metric.path(metric.has("rawData") ? "rawData" : "rawDataHistogram")
                .valueStream()
                .map(fork -> fork.valueStream()
                        .filter(iteration -> !iteration.isArray() || !iteration.isEmpty())
                        .map(iteration -> unit.nanos(place, mean(iteration), threads))
                        .toList())
                .filter(iterations -> !iterations.isEmpty())
                .toList();
        return new JmhScore(
                place,
                result.path("benchmark").asText(),
                RowNames.parameters(parameters),
                result.path("mode").asText().strip().toLowerCase(Locale.ROOT),
                threads,
                unit.nanos(place, score, threads),
                metric.path("scoreError").asDouble(Double.NaN) / score,
                0,
                result.path("forks").asInt()
                        * result.path("measurementIterations").asInt(),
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

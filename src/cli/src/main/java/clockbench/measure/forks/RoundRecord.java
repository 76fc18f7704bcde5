package clockbench.measure.forks;

import clockbench.hook.IterationHook;
import clockbench.host.Fact;
import clockbench.host.LoadMeter;
import clockbench.jvm.Redaction;
import clockbench.result.Plan;
import clockbench.result.Sample;
import clockbench.result.Task;
import clockbench.result.store.RunFolder;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Stores a round's iterations as its samples, and as JMH's own results for each JVM and clocksource. */
record RoundRecord(Plan plan, int round, List<ForkSeries> allSeries, LoadMeter.Load load) {
    void saveIn(RunFolder folder) {
        Map<Task, ForkSeries> inFirstJvm = allSeries.stream()
                .filter(series -> series.jvm() == 1)
                .collect(Collectors.toMap(ForkSeries::task, series -> series));
        List<Sample> samples = new ArrayList<>();
        for (String clocksource : plan.clocksources()) {
            for (ForkSeries series : allSeries) {
                for (String member : series.workload().members()) {
                    samples.add(sample(series, member, clocksource, inFirstJvm.getOrDefault(series.task(), series)));
                }
            }
            for (int jvm = 1; jvm <= plan.jvms().size(); jvm++) {
                ArrayNode results = results(jvm, clocksource);
                if (!results.isEmpty()) {
                    folder.saveJmh(round, jvm, clocksource, results.toPrettyString() + "\n");
                }
            }
        }
        folder.append(samples);
    }

    private Sample sample(ForkSeries series, String member, String clocksource, ForkSeries inFirstJvm) {
        List<String> seen = series.seenUnder(clocksource);
        return new Sample(
                round,
                series.jvm(),
                clocksource,
                seen.get(0),
                seen.get(1),
                series.workload().row(member),
                series.figures(member, clocksource, plan.clocksources().get(0), inFirstJvm),
                series.note(clocksource),
                plan.host().get(Fact.BLACKHOLE),
                load,
                (int) Math.max(
                        1,
                        Duration.between(Instant.parse(plan.started()), Instant.now())
                                .toSeconds()),
                series.facts(member));
    }

    private ArrayNode results(int jvm, String clocksource) {
        ObjectMapper mapper = new ObjectMapper();
        ArrayNode results = mapper.createArrayNode();
        for (ForkSeries series : allSeries) {
            Optional<String> json = series.jvm() == jvm ? series.json(clocksource) : Optional.empty();
            try {
                if (json.isPresent()) {
                    ObjectNode result = (ObjectNode) mapper.readTree(json.get()).get(0);
                    results.add(forPublishing(
                            inBatches(result, series.workload().method().scale())));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return results;
    }

    /** Gives the scores per batch, as plain JMH would. */
    private static ObjectNode inBatches(ObjectNode result, int size) {
        if (size > 1) {
            result.put("measurementBatchSize", size).set("primaryMetric", times(result.path("primaryMetric"), size));
            result.withObjectProperty("secondaryMetrics").properties().stream()
                    .filter(metric ->
                            metric.getValue().path("scoreUnit").asText().equals("ns/op"))
                    .forEach(metric -> metric.setValue(times(metric.getValue(), size)));
        }
        return result;
    }

    private static JsonNode times(JsonNode node, int factor) {
        if (node instanceof ArrayNode list) {
            return list.arrayNode()
                    .addAll(list.valueStream().map(item -> times(item, factor)).toList());
        }
        node.properties().forEach(field -> field.setValue(times(field.getValue(), factor)));
        return node.isNumber() ? DoubleNode.valueOf(node.asDouble() * factor) : node;
    }

    /** JMH records the JVM's path and options, which can name the user, and counts the iterations under every clocksource. */
    private static ObjectNode forPublishing(ObjectNode result) {
        List<String> arguments = result.path("jvmArgs")
                .valueStream()
                .map(JsonNode::asText)
                .filter(argument -> !argument.startsWith("-D" + IterationHook.PROPERTY))
                .map(Redaction::ofArgument)
                .toList();
        arguments.forEach(result.putArray("jvmArgs")::add);
        return result.put("jvm", "java")
                .put(
                        "measurementIterations",
                        result.at("/primaryMetric/rawData/0").size());
    }
}

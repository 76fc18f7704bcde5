package clockbench.result.store;

import clockbench.error.BadInputException;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.io.Json;
import clockbench.jvm.Redaction;
import clockbench.result.Plan;
import clockbench.result.Task;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The text of {@code host.json}. */
final class HostJson {
    private HostJson() {}

    static String write(Plan plan) {
        ObjectNode json = new ObjectMapper().createObjectNode();
        json.put(FormatVersion.KEY, FormatVersion.CURRENT);
        json.put("run", plan.id()).put("label", plan.label()).put("started", plan.started());
        put(json.putObject("host"), plan.host());
        if (plan.jvms().size() > 1) {
            ArrayNode others = json.putArray("other_jvms");
            plan.jvms().stream().skip(1).forEach(jvm -> put(others.addObject(), jvm));
        }
        plan.clocksources().forEach(json.putArray("clocksources")::add);
        json.put("rounds", plan.rounds());
        ArrayNode tasks = json.putArray("tasks");
        plan.tasks()
                .forEach(task ->
                        tasks.addObject().put("benchmark", task.benchmark()).put("threads", task.threads()));
        return json.toPrettyString() + "\n";
    }

    static Plan read(String origin, String text) {
        JsonNode json = Json.parse(origin, text);
        FormatVersion.require(origin, json.path(FormatVersion.KEY).asInt());
        for (String key : List.of("/run", "/label", "/rounds", "/clocksources/0", "/tasks/0/benchmark")) {
            if (json.at(key).asText("").isEmpty()) {
                throw new BadInputException(origin + " lacks " + key + "; copy the run folder again");
            }
        }
        return new Plan(
                json.path("run").asText(),
                json.path("label").asText(),
                json.path("started").asText(),
                Stream.concat(
                                Stream.of(json.path("host")),
                                json.path("other_jvms").valueStream())
                        .map(HostJson::host)
                        .toList(),
                json.path("clocksources").valueStream().map(JsonNode::asText).toList(),
                json.path("rounds").asInt(),
                json.path("tasks")
                        .valueStream()
                        .map(task -> new Task(
                                task.path("benchmark").asText(),
                                task.path("threads").asInt(1)))
                        .toList());
    }

    private static void put(ObjectNode json, Host host) {
        for (Fact fact : Fact.values()) {
            json.put(fact.key(), host.facts().get(fact));
        }
    }

    private static Host host(JsonNode json) {
        Host host = new Host(Stream.of(Fact.values())
                .collect(Collectors.toMap(
                        fact -> fact, fact -> json.path(fact.key()).asText(""))));
        return host.with(Fact.JVM_ARGS, Redaction.ofStored(host.get(Fact.JVM_ARGS)))
                .with(Fact.GIVEN_JVM_ARGS, Redaction.ofStored(host.get(Fact.GIVEN_JVM_ARGS)));
    }
}

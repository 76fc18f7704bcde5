package clockbench.fleet.page;

import clockbench.document.JsonOutput;
import clockbench.fleet.KindStanding;
import clockbench.fleet.Standing;
import clockbench.host.Fact;
import clockbench.impact.projection.Projection;
import clockbench.judge.Conclusion;
import clockbench.judge.Passes;
import clockbench.judge.RowComparison;
import clockbench.result.Run;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The top of a fleet's page, for scripts. */
final class FleetJson {
    private FleetJson() {}

    /** Gives an entry for each kind of machine and JVM, with its worst node's verdict. */
    static String of(Fleet fleet) {
        Map<String, List<FleetNode>> byKind = fleet.byKind();
        ObjectNode json = JsonOutput.object()
                .put("baseline", fleet.options().baseline())
                .put("summary", new Opening(fleet).callout().lead());
        ArrayNode machines = json.putArray("machines");
        for (KindStanding kind : fleet.standings().kinds()) {
            List<FleetNode> members = byKind.getOrDefault(kind.kind().name(), List.of());
            Run run = kind.slowest().latest().run();
            ObjectNode machine = machines.addObject()
                    .put("label", run.label())
                    .put("jdk", run.host().facts().get(Fact.JDK));
            fill(machine, kind.slowest(), kind.passes(), members);
            machine.put("fine_nodes", kind.fineNodes());
            JsonOutput.put(
                    machine,
                    "cpu_change",
                    fleet.profile()
                            .flatMap(profile -> profile.move(kind))
                            .map(Projection::change)
                            .orElse(Double.NaN));
            ArrayNode each = machine.putArray("nodes");
            members.forEach(node ->
                    fill(each.addObject(), node.standing(), node.standing().passes(), List.of(node)));
        }
        return JsonOutput.text(json);
    }

    private static void fill(ObjectNode json, Standing standing, Passes passes, List<FleetNode> members) {
        Run run = standing.latest().run();
        Conclusion conclusion = standing.conclusion();
        json.put("node", run.host().facts().get(Fact.NODE))
                .put("run", run.id())
                .put("verdict", conclusion.verdict().word())
                .put("passes", passes.json());
        JsonOutput.put(json, "ratio", standing.isBase() ? 1 : conclusion.ratio());
        json.put(
                        "benchmark",
                        standing.isBase()
                                ? null
                                : conclusion
                                        .compared()
                                        .map(RowComparison::benchmark)
                                        .orElse(null))
                .put("changed", members.stream().anyMatch(node -> node.change() != null))
                .put("clock", FleetNode.gravest(members).verdict().word())
                .put(
                        "switch_to",
                        members.stream()
                                .map(node -> node.diagnosis().switchTo())
                                .filter(Objects::nonNull)
                                .findFirst()
                                .orElse(null));
    }
}

package clockbench.fleet.page;

import clockbench.document.JsonOutput;
import clockbench.fleet.KindStanding;
import clockbench.fleet.RowComparison;
import clockbench.fleet.Standing;
import clockbench.host.Fact;
import clockbench.impact.projection.Projection;
import clockbench.judge.Outcome;
import clockbench.result.Run;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The top of a fleet's page, for scripts. */
final class FleetJson {
    private FleetJson() {}

    /** Gives an entry for each kind of machine and JVM, with its worst node's verdict. */
    static String of(Fleet fleet) {
        ObjectNode json = JsonOutput.object()
                .put("baseline", fleet.options().baseline())
                .put("summary", new Opening(fleet).callout().lead());
        ArrayNode machines = json.putArray("machines");
        for (KindStanding kind : fleet.standings().kinds()) {
            Run run = kind.slowest().decidingRun().run();
            ObjectNode machine = machines.addObject()
                    .put("label", run.label())
                    .put("jdk", run.host().facts().get(Fact.JDK));
            fill(machine, fleet, kind.slowest(), kind.outcome(), kind.nodes());
            machine.put("fine_nodes", kind.nodesNoSlower());
            JsonOutput.put(
                    machine,
                    "cpu_change",
                    fleet.profile()
                            .flatMap(profile -> profile.move(kind))
                            .map(Projection::change)
                            .orElse(Double.NaN));
            ArrayNode each = machine.putArray("nodes");
            kind.nodes().forEach(node -> fill(each.addObject(), fleet, node, node.outcome(), List.of(node)));
        }
        return JsonOutput.text(json);
    }

    private static void fill(ObjectNode json, Fleet fleet, Standing standing, Outcome outcome, List<Standing> members) {
        Run run = standing.decidingRun().run();
        Optional<RowComparison> row = Optional.ofNullable(standing.slowest()).filter(RowComparison::isCompared);
        json.put("node", run.host().facts().get(Fact.NODE))
                .put("run", run.id())
                .put("verdict", standing.verdict().word())
                .put("passes", outcome.json());
        JsonOutput.put(json, "ratio", row.map(RowComparison::ratio).orElse(Double.NaN));
        json.put(
                        "benchmark",
                        row.filter(one -> !one.isItself())
                                .map(one -> one.shown().row().benchmark())
                                .orElse(null))
                .put("changed", fleet.anyChanged(members))
                .put("clock", Fleet.clock(members).word())
                .put(
                        "switch_to",
                        members.stream()
                                .map(node -> node.node().diagnosis().switchTo())
                                .filter(Objects::nonNull)
                                .findFirst()
                                .orElse(null));
    }
}

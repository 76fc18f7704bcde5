package clockbench.fleet.page;

import clockbench.document.JsonOutput;
import clockbench.fleet.KindStanding;
import clockbench.fleet.Standing;
import clockbench.fleet.Standings;
import clockbench.host.Fact;
import clockbench.impact.ClockShare;
import clockbench.impact.Projection;
import clockbench.judge.Conclusion;
import clockbench.judge.RowComparison;
import clockbench.result.Run;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The top of a fleet's page, for scripts. */
public final class FleetJson {
    private FleetJson() {}

    /**
     * Gives an entry for each kind of machine and JVM, with its worst node's verdict.
     *
     * @param baseline the label of some run, as {@link BaseLabel#among} gives it
     */
    public static String of(List<Run> runs, @Nullable String baseline, @Nullable ClockShare profile) {
        Standings standings = Standings.of(runs, baseline);
        List<FleetNode> nodes = FleetNode.allOf(standings);
        Map<String, List<FleetNode>> byKind = FleetNode.byKind(nodes);
        ObjectNode json = JsonOutput.object()
                .put("baseline", baseline)
                .put("summary", new OpeningSentence(standings, nodes).callout().lead());
        ArrayNode machines = json.putArray("machines");
        for (KindStanding kind : standings.kinds()) {
            List<FleetNode> members = byKind.getOrDefault(kind.kind().name(), List.of());
            Run run = kind.worst().latest().run();
            ObjectNode machine = machines.addObject()
                    .put("label", run.label())
                    .put("jdk", run.host().facts().get(Fact.JDK));
            fill(machine, kind.worst(), members);
            machine.put("fine_nodes", kind.fineNodes());
            JsonOutput.put(
                    machine,
                    "cpu_change",
                    profile == null || kind.isBase()
                            ? Double.NaN
                            : ProfileSection.projection(profile, kind)
                                    .map(Projection::change)
                                    .orElse(Double.NaN));
            ArrayNode each = machine.putArray("nodes");
            members.forEach(node -> fill(each.addObject(), node.standing(), List.of(node)));
        }
        return JsonOutput.text(json);
    }

    private static void fill(ObjectNode json, Standing standing, List<FleetNode> members) {
        Run run = standing.latest().run();
        Conclusion conclusion = standing.conclusion();
        json.put("node", run.host().facts().get(Fact.NODE))
                .put("run", run.id())
                .put("verdict", conclusion.verdict().word());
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

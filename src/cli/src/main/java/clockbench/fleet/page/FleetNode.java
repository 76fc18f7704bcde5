package clockbench.fleet.page;

import clockbench.doctor.Diagnosis;
import clockbench.fleet.Change;
import clockbench.fleet.Standing;
import clockbench.fleet.Standings;
import clockbench.judge.Verdict;
import clockbench.report.Machine;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A node on a fleet's page: its verdict, with the doctor's and with how it has changed. */
record FleetNode(
        Standing standing, Machine machine, @Nullable Change change) {

    static List<FleetNode> allOf(Standings standings) {
        return standings.kinds().stream()
                .flatMap(kind -> kind.nodes().stream())
                .map(FleetNode::of)
                .toList();
    }

    private static FleetNode of(Standing standing) {
        Machine machine = new Machine(
                standing.name(), standing.latest().run(), standing.latest().diagnosis(), standing.comparison());
        return new FleetNode(standing, machine, Change.in(standing).orElse(null));
    }

    String name() {
        return machine.name();
    }

    Diagnosis diagnosis() {
        return machine.diagnosis();
    }

    boolean is(Verdict verdict) {
        return standing.conclusion().verdict() == verdict;
    }

    static Map<String, List<FleetNode>> byKind(List<FleetNode> nodes) {
        return nodes.stream()
                .collect(Collectors.groupingBy(node -> node.standing.machine().label()));
    }

    /** Returns the gravest of the doctor's verdicts on some nodes. */
    static Diagnosis gravest(List<FleetNode> nodes) {
        return nodes.stream()
                .map(FleetNode::machine)
                .max(Comparator.comparingInt(Machine::gravity))
                .orElseThrow()
                .diagnosis();
    }
}

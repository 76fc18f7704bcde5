package clockbench.fleet.page;

import clockbench.doctor.Diagnosis;
import clockbench.fleet.Change;
import clockbench.fleet.Standing;
import clockbench.judge.Passes;
import clockbench.judge.RowComparison;
import clockbench.report.Machine;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A node on a fleet's page: its verdict, with the doctor's and with how it has changed. */
record FleetNode(
        Standing standing, Machine machine, @Nullable Change change) {
    static FleetNode of(Standing standing) {
        Machine machine = new Machine(
                standing.name(), standing.latest().run(), standing.latest().diagnosis());
        return new FleetNode(standing, machine, Change.in(standing).orElse(null));
    }

    String name() {
        return machine.name();
    }

    Diagnosis diagnosis() {
        return machine.diagnosis();
    }

    /** Returns the row whose figures explain a node's verdict. */
    static Optional<RowComparison> shownRow(Standing standing) {
        return standing.passes() == Passes.YES
                ? standing.conclusion().compared()
                : standing.blockingRow().filter(RowComparison::isCommon);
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

package clockbench.fleet.page;

import clockbench.doctor.Diagnosis;
import clockbench.fleet.Change;
import clockbench.fleet.Standing;
import clockbench.judge.ComparedMachine;
import clockbench.judge.Conclusion;
import clockbench.judge.Passes;
import clockbench.judge.RowComparison;
import clockbench.judge.Verdict;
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

    /** Returns the row whose figures explain a verdict: one that blocks a check, one that is clearly slower, or the main one. */
    static Optional<RowComparison> shownRow(Standing standing) {
        if (standing.passes() != Passes.YES) {
            return standing.blockingRow().filter(RowComparison::isCommon);
        }
        ComparedMachine base = standing.comparison().base();
        List<RowComparison> slower = standing.comparison().with(Verdict.SLOWER).stream()
                .filter(row -> base.needs(row.benchmark()))
                .toList();
        return slower.isEmpty()
                ? standing.comparison().mainRow().or(standing.conclusion()::compared)
                : Optional.of(Conclusion.telling(slower));
    }

    /** Returns the cost over the base's on that row, or infinity where there is none. */
    static double shownRatio(Standing standing) {
        return shownRow(standing).map(RowComparison::ratio).orElse(Double.POSITIVE_INFINITY);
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

package clockbench.fleet;

import clockbench.judge.Margins;
import clockbench.judge.Outcome;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Where a kind of machine stands. It is as bad as its worst node, so that a slow one cannot hide in an average.
 *
 * @param nodes the worst first
 */
public record KindStanding(MachineKind kind, List<Standing> nodes) {

    static KindStanding of(MachineKind kind, Baseline baseline, Margins margins) {
        return new KindStanding(
                kind,
                kind.nodes().stream()
                        .map(node -> Standing.of(node, baseline, margins))
                        .sorted(Comparator.comparing(Standing::outcome)
                                .thenComparing(Standing.BY_VERDICT)
                                .reversed())
                        .toList());
    }

    public String name() {
        return kind.name();
    }

    public Standing worst() {
        return nodes.get(0);
    }

    /** Returns what {@code check} says of the kind. */
    public Outcome outcome() {
        return worst().outcome();
    }

    /** Returns the node that differs most, which at the margins of {@code compare} need not be the one that blocks a check. */
    public Standing slowest() {
        return Collections.max(nodes, Standing.BY_VERDICT);
    }

    public long nodesNoSlower() {
        return nodes.stream().filter(Standing::isNoSlower).count();
    }

    public long nodesThatPass() {
        return nodes.stream().filter(node -> node.outcome().passes()).count();
    }

    public boolean isPreloaded() {
        return worst().node().isPreloaded();
    }

    /** Tells whether the others are compared with this kind. */
    public boolean isBaseline() {
        return worst().baseline().nodes().contains(worst().node()) && !isPreloaded();
    }
}

package clockbench.fleet;

import clockbench.judge.ComparedMachine;
import clockbench.judge.Comparison;
import clockbench.judge.Conclusion;
import clockbench.judge.Tolerance;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Where a kind of machine stands. It is as bad as its worst node, so that a slow one cannot hide in an average.
 *
 * @param nodes the worst first
 */
public record KindStanding(MachineKind kind, List<Standing> nodes) {
    /**
     * Holds each node to its base.
     *
     * @param choose picks the clocksource of each node's run
     */
    public static KindStanding of(
            MachineKind kind,
            UnaryOperator<ComparedMachine> choose,
            Function<ComparedMachine, ComparedMachine> baseOf,
            Tolerance tolerance) {
        return new KindStanding(
                kind,
                kind.nodes().stream()
                        .map(node -> node.current().stream()
                                .map(run -> {
                                    ComparedMachine side = choose.apply(kind.side(node, run));
                                    return new Standing(node, run, Comparison.of(baseOf.apply(side), side, tolerance));
                                })
                                .max(Standing.GRAVITY)
                                .orElseThrow())
                        .sorted(Standing.GRAVITY.reversed())
                        .toList());
    }

    public Standing worst() {
        return nodes.get(0);
    }

    public Conclusion conclusion() {
        return worst().conclusion();
    }

    public long fineNodes() {
        return nodes.stream().filter(node -> node.conclusion().fine()).count();
    }

    /** Tells whether the others are held to this kind. */
    public boolean isBase() {
        return worst().comparison().base().label().equals(kind.name());
    }
}

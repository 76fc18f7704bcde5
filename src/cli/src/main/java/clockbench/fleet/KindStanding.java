package clockbench.fleet;

import clockbench.judge.ComparedMachine;
import clockbench.judge.Comparison;
import clockbench.judge.Conclusion;
import clockbench.judge.Margins;
import clockbench.judge.Passes;
import clockbench.judge.Tolerance;
import clockbench.result.Run;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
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
            Margins margins) {
        BiFunction<ComparedMachine, Tolerance, Comparison> compare = (run, tolerance) -> {
            ComparedMachine side = choose.apply(run);
            return Comparison.of(baseOf.apply(side), side, tolerance);
        };
        List<Standing> nodes = new ArrayList<>();
        for (Node node : kind.nodes()) {
            List<Run> current = node.current().stream().map(DatedRun::run).toList();
            Comparison checked = kind.checked(node).stream()
                    .map(side -> compare.apply(side, margins.toCheck()))
                    .max(Comparator.comparing((Comparison one) -> one.passes())
                            .thenComparing(
                                    one -> current.contains(one.candidate().run()))
                            .thenComparing(Comparison::conclusion, Conclusion.GRAVITY))
                    .orElseThrow();
            nodes.add(node.current().stream()
                    .map(run -> new Standing(
                            node,
                            run,
                            compare.apply(kind.side(node, run), margins.toCompare()),
                            checked,
                            checked.passes() == Passes.YES && node.neverBare() ? Passes.UNKNOWN : checked.passes()))
                    .max(Standing.GRAVITY)
                    .orElseThrow());
        }
        nodes.sort(Comparator.comparing(Standing::passes)
                .thenComparing(Standing.GRAVITY)
                .reversed());
        return new KindStanding(kind, nodes);
    }

    public Standing worst() {
        return nodes.get(0);
    }

    /** Returns what {@code check} would say of the kind. */
    public Passes passes() {
        return worst().passes();
    }

    /** Returns the node that differs most, which at the margins of {@code compare} need not be the one that blocks a check. */
    public Standing slowest() {
        return Collections.max(nodes, Standing.GRAVITY);
    }

    public Conclusion conclusion() {
        return slowest().conclusion();
    }

    public long fineNodes() {
        return nodes.stream().filter(node -> node.conclusion().fine()).count();
    }

    /** Tells whether the others are held to this kind. */
    public boolean isBase() {
        return worst().comparison().base().label().equals(kind.name());
    }
}

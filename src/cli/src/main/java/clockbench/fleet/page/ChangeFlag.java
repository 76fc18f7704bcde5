package clockbench.fleet.page;

import clockbench.document.Block;
import clockbench.fleet.Change;
import clockbench.judge.Comparison;
import clockbench.judge.RowComparison;
import clockbench.result.Row;
import clockbench.stats.Figures;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How a node differs from its earlier runs, in words and with a chart of its history. */
record ChangeFlag(FleetNode node, Change change) {
    /** Puts the one that got worst first. */
    static List<ChangeFlag> allOf(List<FleetNode> nodes) {
        return nodes.stream()
                .flatMap(node -> Stream.ofNullable(node.change()).map(change -> new ChangeFlag(node, change)))
                .sorted(Comparator.comparingDouble(flag -> -flag.change.ratio()))
                .toList();
    }

    Block block() {
        Block.Callout callout = new Block.Callout("changed", lead(), details());
        return Optional.ofNullable(change.cost())
                .map(RowComparison::task)
                .or(() -> node.machine().run().active().mainRow().map(Row::task))
                .map(task -> HistoryPlot.of(node.standing(), task))
                .filter(plot -> plot.points().size() > 1)
                .<Block>map(plot -> new Block.Trend(callout, plot.chart(node.name()), plot.bars()))
                .orElse(callout);
    }

    String lead() {
        String what = change.cost() == null ? " changed" : change.ratio() > 1 ? " got slower" : " got faster";
        return node.name() + what + " between " + change.before().day() + " and "
                + change.latest().day() + ".";
    }

    String details() {
        Stream<Comparison.Difference> cost = Stream.ofNullable(change.cost())
                .map(row -> new Comparison.Difference(
                        row.name(),
                        Figures.of(row.costs().base().value()),
                        Figures.of(row.costs().candidate().value()) + " ns (" + Figures.of(row.ratio()) + "x)"));
        List<Comparison.Difference> besides = change.circumstances();
        return "Changed: " + listed(Stream.concat(cost, change.settings().stream())) + ". "
                + (besides.isEmpty()
                        ? "No change of kernel or JDK was seen."
                        : "With it: " + listed(besides.stream()) + ".");
    }

    private static String listed(Stream<Comparison.Difference> differences) {
        return differences
                .map(one -> one.what() + " from " + one.base() + " to " + one.candidate())
                .collect(Collectors.joining("; "));
    }
}

package clockbench.fleet.page;

import clockbench.document.Block;
import clockbench.fleet.Change;
import clockbench.fleet.Differences;
import clockbench.stats.Figures;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How a node differs from its earlier runs, in words and with a chart of its history. */
record ChangeFlag(Change change) {

    Block block() {
        Block.Callout callout = new Block.Callout("changed", lead(), details());
        return Optional.ofNullable(change.cost())
                .map(row -> row.shown().row())
                .or(() -> change.latest().run().active().mainRow())
                .map(row -> HistoryPlot.of(change, row.task()))
                .filter(plot -> plot.points().size() > 1)
                .<Block>map(plot ->
                        new Block.Trend(callout, plot.chart(change.node().name()), plot.bars()))
                .orElse(callout);
    }

    String lead() {
        String what = change.cost() == null ? " changed" : change.ratio() > 1 ? " got slower" : " got faster";
        return change.node().name() + what + " between " + change.before().day() + " and "
                + change.latest().day() + ".";
    }

    String details() {
        Stream<Differences.Difference> cost = Stream.ofNullable(change.cost())
                .map(row -> new Differences.Difference(
                        row.name(),
                        Figures.time(row.costs().baseNanos()),
                        Figures.time(row.costs().candidateNanos()) + " (" + Figures.of(row.ratio()) + "x)"));
        List<Differences.Difference> besides = change.circumstances();
        return "Changed: " + listed(Stream.concat(cost, change.settings().stream())) + ". "
                + (besides.isEmpty()
                        ? "No change of kernel or JDK was seen."
                        : "With it: " + listed(besides.stream()) + ".");
    }

    private static String listed(Stream<Differences.Difference> differences) {
        return differences
                .map(one -> one.what() + " from " + one.base() + " to " + one.candidate())
                .collect(Collectors.joining("; "));
    }
}

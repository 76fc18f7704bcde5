package clockbench.fleet.page;

import clockbench.document.Block;
import clockbench.document.Chart;
import clockbench.document.Column;
import clockbench.fleet.RowComparison;
import clockbench.fleet.Standing;
import clockbench.report.CostChart;
import clockbench.report.CostsCsv;
import clockbench.report.ReportedRun;
import clockbench.report.ReportedRuns;
import clockbench.result.Task;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The latest cost of every row on each node. */
final class FleetCosts {
    /** With more benchmarks than this, a column for each cannot be read, and most of its cells may be empty. */
    private static final int MOST_COLUMNS = 24;

    private FleetCosts() {}

    static List<Block> blocks(Fleet fleet, ReportedRuns machines) {
        return List.of(
                new Block.Heading("Nanoseconds per " + machines.unit()),
                new Block.Charts(chart(fleet, machines)),
                matrix(machines),
                new Block.Bullets(machines.skipped().toList()));
    }

    /** Draws the row on which machines differ most. */
    private static List<Chart> chart(Fleet fleet, ReportedRuns machines) {
        return fleet.kinds().stream()
                .flatMap(kind -> kind.worst().decidingRow().stream())
                .max(Comparator.comparingDouble(RowComparison::factor))
                .map(row -> CostChart.ofMachines(machines, row.shown().row().task()))
                .orElse(List.of());
    }

    private static Block.Table matrix(ReportedRuns machines) {
        List<Task> tasks = machines.mainTasks();
        if (tasks.size() > MOST_COLUMNS) {
            Set<Task> main = new HashSet<>(tasks);
            return machines.lines(
                    List.of(Column.figureCells("ns", ReportedRuns.Line::cell)), line -> main.contains(line.task()));
        }
        return machines.table(
                tasks.stream()
                        .map(task -> Column.figureCells(
                                machines.name(task), (ReportedRun.Setting setting) -> setting.cell(task)))
                        .toList(),
                Stream::of);
    }

    /** The clocksource in use stands beside the baseline. Another was not judged, and has only its costs. */
    static String csv(Fleet fleet) {
        CostsCsv csv = new CostsCsv();
        for (Standing node : fleet.nodes()) {
            Map<Task, CostsCsv.Beside> judged = new HashMap<>();
            for (RowComparison row : node.isBaseline() ? List.<RowComparison>of() : node.compared()) {
                // No rule requires the other rows, so they are never called worse.
                String verdict = row.required()
                        ? Fleet.verdict(row.outcome(), row.verdict()).text()
                        : row.verdict().word();
                judged.put(
                        row.shown().row().task(),
                        new CostsCsv.Beside(row.costs().base().run().name(), row.ratio(), verdict));
            }
            Fleet.reported(node)
                    .settings()
                    .forEach(setting -> csv.add(
                            setting,
                            row -> setting.clocksource().active()
                                    ? judged.getOrDefault(row.task(), CostsCsv.Beside.NOTHING)
                                    : CostsCsv.Beside.NOTHING));
        }
        return csv.toString();
    }
}

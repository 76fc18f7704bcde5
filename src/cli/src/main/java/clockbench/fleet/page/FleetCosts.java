package clockbench.fleet.page;

import clockbench.document.Block;
import clockbench.document.Chart;
import clockbench.document.Column;
import clockbench.fleet.Standing;
import clockbench.judge.ComparedMachine;
import clockbench.judge.Passes;
import clockbench.judge.RowComparison;
import clockbench.judge.RowKey;
import clockbench.report.CostChart;
import clockbench.report.CostsCsv;
import clockbench.report.Machine;
import clockbench.report.Machines;
import clockbench.result.Task;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Every cost of each node's latest run. */
final class FleetCosts {
    /** With more benchmarks than this, a column for each cannot be read, and most of its cells may be empty. */
    private static final int MOST_COLUMNS = 24;

    private FleetCosts() {}

    static List<Block> blocks(Fleet fleet, Machines machines) {
        return List.of(
                new Block.Heading("Nanoseconds per " + machines.unit()),
                new Block.Charts(chart(fleet, machines)),
                matrix(machines),
                new Block.Bullets(machines.skipped().toList()));
    }

    /** Draws the row on which machines differ most. */
    private static List<Chart> chart(Fleet fleet, Machines machines) {
        return fleet.kinds().stream()
                .flatMap(kind -> FleetNode.shownRow(kind.worst()).stream())
                .max(Comparator.comparingDouble(RowComparison::factor))
                .map(row -> CostChart.ofMachines(machines, row.task()))
                .orElse(List.of());
    }

    private static Block.Table matrix(Machines machines) {
        List<Task> tasks = machines.mainTasks();
        if (tasks.size() > MOST_COLUMNS) {
            Set<Task> main = new HashSet<>(tasks);
            return machines.lines(
                    List.of(Column.figureCells("ns", Machines.Line::cell)), line -> main.contains(line.task()));
        }
        return machines.table(
                tasks.stream()
                        .map(task -> Column.figureCells(
                                machines.name(task), (Machine.Setting setting) -> setting.cell(task)))
                        .toList(),
                Stream::of);
    }

    /** The clocksource in use stands beside the baseline. Another was not judged, and has only its costs. */
    static String csv(Fleet fleet) {
        CostsCsv csv = new CostsCsv();
        for (FleetNode node : fleet.nodes()) {
            Map<Task, CostsCsv.Beside> judged = node.standing().isBase() ? Map.of() : judged(node.standing());
            node.machine()
                    .settings()
                    .forEach(setting -> csv.add(
                            setting,
                            row -> setting.source().active()
                                    ? judged.getOrDefault(row.task(), CostsCsv.Beside.NOTHING)
                                    : CostsCsv.Beside.NOTHING));
        }
        return csv.toString();
    }

    private static Map<Task, CostsCsv.Beside> judged(Standing standing) {
        ComparedMachine base = standing.comparison().base();
        Map<RowKey, RowComparison> checked = new HashMap<>();
        standing.checked().common().forEach(row -> checked.put(row.key(), row));
        Map<Task, CostsCsv.Beside> judged = new HashMap<>();
        for (RowComparison row : standing.comparison().common()) {
            Passes passes = standing.checked().passes(checked.getOrDefault(row.key(), row));
            judged.put(
                    row.task(),
                    new CostsCsv.Beside(
                            base.name(),
                            row.ratio(),
                            // No rule holds the other rows, so they are never called worse.
                            base.needs(row.benchmark())
                                    ? Outcome.of(passes, row.verdict()).cell().text()
                                    : row.verdict().word()));
        }
        return judged;
    }
}

package clockbench.report;

import clockbench.bench.Catalogue;
import clockbench.document.Block;
import clockbench.document.Cell;
import clockbench.document.Column;
import clockbench.result.Row;
import clockbench.result.Task;
import clockbench.stats.Estimate;
import clockbench.stats.Figures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One JVM's costs: a row per benchmark, and the columns of each clocksource. */
record SweepTable(ReportedRuns machine) {
    static final String PAIRED =
            "A ratio compares iterations that ran side by side, so it may differ from one column over the"
                    + " other; ~ marks no real difference.";

    /** Gives one narrow table of every row. */
    Block.Table brief() {
        List<Column<Task>> columns = new ArrayList<>(List.of(Column.words("ns per " + machine.unit(), machine::name)));
        for (ReportedRun.Setting setting : machine.settings()) {
            columns.add(Column.figureCells(
                    setting.clocksourceName(),
                    task -> machine.settings().size() == 1 ? setting.cell(task) : costAnd(setting, task, Row::ratio)));
        }
        return Column.table(
                columns,
                machine.tasks().stream()
                        .sorted(Comparator.comparing(task -> task.benchmark().equals(Catalogue.EMPTY.method())))
                        .toList());
    }

    /** Gives a cost with a paired ratio in place of its interval. */
    static Cell costAnd(ReportedRun.Setting setting, Task task, Function<Row, @Nullable Estimate> ratio) {
        return setting.cell(task)
                .withAside(setting.row(task)
                        .map(ratio)
                        .map(shown -> "(" + ratio(Optional.of(shown)).text() + ")")
                        .orElse(""));
    }

    static Cell ratio(Optional<Estimate> ratio) {
        return ratio.map(shown -> Cell.ratio(shown.isMarked() ? "" : "~", shown))
                .orElse(Cell.of(""));
    }

    /** Gives a table for each group of benchmarks, with intervals. */
    List<Block> full() {
        List<Task> tasks = machine.mainTasks();
        List<Block> blocks = new ArrayList<>();
        Map<RowGroup, List<Task>> groups = RowGroup.of(tasks);
        if (groups.isEmpty()) {
            blocks.add(table(tasks, false));
        }
        groups.forEach((group, members) -> {
            blocks.add(new Block.Paragraph(group.meaning()));
            blocks.add(table(members, group == RowGroup.WAITS));
        });
        if (machine.settings().size() > 1) {
            blocks.add(new Block.Paragraph(PAIRED));
        }
        return blocks;
    }

    private Block.Table table(List<Task> tasks, boolean withTail) {
        List<Column<Task>> columns = new ArrayList<>(List.of(Column.words("Benchmark", machine::name)));
        for (ReportedRun.Setting setting : machine.settings()) {
            columns.add(Column.figureCells(setting.clocksourceName(), setting::cell));
            if (withTail) {
                columns.add(Column.figures(
                        "p99",
                        task -> Optional.ofNullable(
                                        setting.clocksource().probes().clocks().get(task.benchmark()))
                                .map(profile -> Figures.whole(profile.p99()))
                                .orElse("")));
            }
            if (!setting.clocksource().active()) {
                columns.add(Column.figureCells(
                        "vs " + setting.reported().run().active().name(),
                        task -> ratio(setting.row(task).map(Row::ratio))));
            }
        }
        return Column.table(columns, tasks);
    }

    /** Gives the figures from which each cost was worked out, where the run holds more than one. */
    List<Block> otherCosts() {
        return List.of(
                new Block.Heading("The figures behind each cost, in nanoseconds"),
                machine.lines(
                        List.of(
                                Column.figures(
                                        "Fastest",
                                        line -> row(line)
                                                .map(Row::fastest)
                                                .map(fastest -> Figures.of(fastest.nanos()))
                                                .orElse("")),
                                estimates("Median", Row::cost),
                                estimates("Mean", Row::mean)),
                        line -> row(line)
                                .filter(row -> row.fastest() != null || row.mean() != null)
                                .isPresent()));
    }

    private static Column<ReportedRuns.Line> estimates(String heading, Function<Row, @Nullable Estimate> estimate) {
        return Column.figureCells(
                heading, line -> row(line).map(estimate).map(Cell::estimate).orElse(Cell.of("")));
    }

    private static Optional<Row> row(ReportedRuns.Line line) {
        return line.setting().row(line.task());
    }
}

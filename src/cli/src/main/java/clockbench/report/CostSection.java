package clockbench.report;

import clockbench.compare.Tolerance;
import clockbench.result.Row;
import clockbench.result.Source;
import clockbench.result.Task;
import clockbench.stats.Figures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What each clock costs under each clocksource. */
final class CostSection {
    private static final String UNIT = ": ns per read, log scale";

    private CostSection() {}

    static List<Block> of(Fleet fleet) {
        List<Task> tasks = fleet.mainTasks();
        List<Chart> charts = charts(fleet, tasks);
        List<Block> blocks = new ArrayList<>();
        blocks.add(new Block.Heading("Nanoseconds per read, with 95% intervals"));
        blocks.add(new Block.Charts(charts.stream().limit(1).toList()));
        if (fleet.single()) {
            Machine machine = fleet.machines().get(0);
            blocks.addAll(SweepTable.of(machine.run(), tasks));
        } else {
            blocks.add(fleet.table(
                    tasks.stream().map(Fleet::name).toList(),
                    0,
                    setting -> Stream.of(tasks.stream()
                            .map(task -> cost(setting.source(), task))
                            .toList())));
            blocks.add(
                    new Block.Paragraph(Tolerance.DRIFT + " For a verdict on two machines, use clockbench compare."));
        }
        blocks.add(new Block.Bullets(skipped(fleet)));
        blocks.add(new Block.Charts(charts.stream().skip(1).toList()));
        return blocks;
    }

    private static String cost(Source source, Task task) {
        return row(source, task)
                .map(row -> row.cost() == null ? "skipped" : Figures.withInterval(row.cost()))
                .orElse("");
    }

    private static Optional<Row> row(Source source, Task task) {
        return source.row(task.benchmark(), task.threads());
    }

    /** Gives one line per clocksource and reason. */
    private static List<String> skipped(Fleet fleet) {
        List<String> lines = new ArrayList<>();
        for (Machine.Setting setting : fleet.settings()) {
            setting.source().rows().stream()
                    .filter(row -> row.cost() == null)
                    .collect(Collectors.groupingBy(
                            Row::note,
                            LinkedHashMap::new,
                            Collectors.mapping(Row::benchmark, Collectors.toCollection(LinkedHashSet::new))))
                    .forEach((why, names) -> lines.add(
                            "Skipped " + String.join(", ", names) + " (" + fleet.name(setting) + "): " + why + "."));
        }
        return lines;
    }

    /** One machine gets one chart of its clocks. A fleet gets a chart of its machines for each clock, nanoTime first. */
    private static List<Chart> charts(Fleet fleet, List<Task> tasks) {
        List<Machine.Setting> settings = fleet.settings();
        List<String> colours = settings.stream()
                .map(setting -> setting.source().name())
                .distinct()
                .toList();
        BiFunction<Machine, Task, List<DotPlot.Mark>> marks = (machine, task) -> machine.settings()
                .flatMap(setting -> row(setting.source(), task)
                        .map(Row::cost)
                        .map(cost -> new DotPlot.Mark(
                                setting.sourceName(),
                                colours.indexOf(setting.source().name()),
                                cost))
                        .stream())
                .toList();
        if (fleet.single()) {
            return DotPlot.of(Map.of(
                    "Cost per clock" + UNIT,
                    tasks.stream()
                            .map(task -> new DotPlot.Group(
                                    Fleet.name(task),
                                    marks.apply(fleet.machines().get(0), task)))
                            .toList()));
        }
        Map<String, List<DotPlot.Group>> panels = new LinkedHashMap<>();
        tasks.stream()
                .filter(task -> !task.benchmark().equals("baseline"))
                .sorted(Comparator.comparing(task -> !task.benchmark().equals("nanoTime")))
                .forEach(task -> panels.put(
                        Fleet.name(task) + UNIT,
                        fleet.machines().stream()
                                .map(machine -> new DotPlot.Group(machine.name(), marks.apply(machine, task)))
                                .toList()));
        return DotPlot.of(panels);
    }
}

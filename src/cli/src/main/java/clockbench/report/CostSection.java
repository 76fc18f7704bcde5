package clockbench.report;

import clockbench.document.Block;
import clockbench.document.Cell;
import clockbench.document.Chart;
import clockbench.document.Column;
import clockbench.document.DotPlot;
import clockbench.result.Row;
import clockbench.result.Source;
import clockbench.result.Task;
import clockbench.stats.Figures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What each clock costs under each clocksource. */
public final class CostSection {
    /** With more benchmarks than this, a column for each cannot be read, and most of its cells may be empty. */
    private static final int MOST_COLUMNS = 24;

    /** A chart is for a glance. The table has every row. */
    private static final int MOST_GROUPS = 40;

    private CostSection() {}

    public static List<Block> of(Machines fleet) {
        List<Task> tasks = fleet.mainTasks();
        List<Chart> charts = charts(fleet, tasks);
        List<Block> blocks = new ArrayList<>();
        blocks.add(new Block.Heading("Nanoseconds per " + fleet.unit()
                + (fleet.isJudged() ? ", as they were compared" : ", with 95% intervals")));
        blocks.add(new Block.Charts(charts.stream().limit(1).toList()));
        if (!fleet.isJudged()) {
            blocks.addAll(SweepTable.of(fleet.machines().get(0).run(), tasks));
        } else {
            blocks.add(matrix(fleet, tasks));
            blocks.add(new Block.Paragraph(
                    "These are the costs that decided, from each node's latest run, with how far each may be out."
                            + " What other work on a machine explains has been taken off."));
        }
        blocks.add(new Block.Bullets(fleet.settings().stream()
                .flatMap(setting -> skipped(setting.source(), fleet.name(setting)))
                .toList()));
        blocks.add(new Block.Charts(charts.stream().skip(1).toList()));
        return blocks;
    }

    private static Block.Table matrix(Machines fleet, List<Task> tasks) {
        if (tasks.size() > MOST_COLUMNS) {
            Set<Task> main = new HashSet<>(tasks);
            return fleet.table(
                    List.of(
                            Column.words(
                                    "Benchmark",
                                    (Machines.Priced priced) ->
                                            Machines.name(priced.row().task())),
                            Column.figureCells("ns", Machines.Priced::cell)),
                    setting -> Machines.Priced.allOf(setting)
                            .filter(priced -> main.contains(priced.row().task())));
        }
        return fleet.table(
                tasks.stream()
                        .map(task -> Column.figureCells(
                                Machines.name(task),
                                (Machine.Setting setting) -> setting.row(task)
                                        .map(row -> new Machines.Priced(row, setting.figure(task)).cell())
                                        .orElse(Cell.of(""))))
                        .toList(),
                Stream::of);
    }

    /** Gives one line per reason. */
    static Stream<String> skipped(Source source, String where) {
        return source.rows().stream()
                .filter(row -> row.cost() == null)
                .collect(Collectors.groupingBy(
                        Row::note,
                        LinkedHashMap::new,
                        Collectors.mapping(Row::benchmark, Collectors.toCollection(LinkedHashSet::new))))
                .entrySet()
                .stream()
                .map(reason -> "Skipped " + String.join(", ", reason.getValue()) + " (" + where + "): "
                        + reason.getKey() + ".");
    }

    /** One machine gets one chart of its clocks. A fleet gets a chart of its machines for each clock, nanoTime first. */
    private static List<Chart> charts(Machines fleet, List<Task> tasks) {
        String unit = ": ns per " + fleet.unit() + ", log scale";
        Map<String, Integer> colours = new HashMap<>();
        fleet.settings().forEach(setting -> colours.putIfAbsent(setting.source().name(), colours.size()));
        BiFunction<List<Machine.Setting>, Task, List<DotPlot.Mark>> marks = (settings, task) -> settings.stream()
                .flatMap(setting -> setting
                        .figure(task)
                        .map(cost -> new DotPlot.Mark(
                                setting.sourceName(),
                                colours.getOrDefault(setting.source().name(), 0),
                                cost))
                        .stream())
                .toList();
        if (!fleet.isJudged()) {
            return DotPlot.of(Map.of(
                    (fleet.unit().equals("read") ? "Cost per clock" : "Cost per benchmark") + unit + part(tasks),
                    ends(tasks).stream()
                            .map(task -> new DotPlot.Group(Machines.name(task), marks.apply(fleet.settings(), task)))
                            .toList()));
        }
        // Where not every node fits, each kind is shown by its worst, which comes first.
        Set<String> kinds = new HashSet<>();
        List<Machine> shown = fleet.machines().stream()
                .filter(machine -> fleet.machines().size() <= MOST_GROUPS
                        || kinds.add(Objects.requireNonNull(machine.comparison())
                                .candidate()
                                .label()))
                .toList();
        List<List<Machine.Setting>> machines =
                ends(shown).stream().map(machine -> machine.settings().toList()).toList();
        Map<String, List<DotPlot.Group>> panels = new LinkedHashMap<>();
        tasks.stream()
                .filter(task -> !task.benchmark().equals("baseline"))
                .sorted(Comparator.comparing(task -> !task.benchmark().equals("nanoTime")))
                .limit(MOST_COLUMNS)
                .forEach(task -> panels.put(
                        Machines.name(task)
                                + unit
                                + (shown.size() < fleet.machines().size() ? "; worst nodes" : "")
                                + part(shown),
                        machines.stream()
                                .map(settings -> new DotPlot.Group(
                                        settings.get(0).machine().name(),
                                        Machines.concat(
                                                marks.apply(settings, task),
                                                baseAsCompared(settings.get(0).machine(), task, colours.size()))))
                                .toList()));
        return DotPlot.of(panels);
    }

    /** Beside a run of another sort, such as an older release's, the base counts at another cost than its own dot shows. */
    private static List<DotPlot.Mark> baseAsCompared(Machine machine, Task task, int colour) {
        return Stream.ofNullable(machine.comparison())
                .flatMap(comparison -> comparison.common().stream()
                        .filter(row -> task.equals(new Task(row.benchmark(), row.threads())))
                        .map(row -> row.costs().base())
                        .filter(compared -> comparison
                                .base()
                                .source()
                                .row(task.benchmark(), task.threads())
                                .flatMap(comparison.base()::figure)
                                .filter(shown -> !Figures.of(shown.value()).equals(Figures.of(compared.value())))
                                .isPresent()))
                .map(compared -> new DotPlot.Mark("the base, like for like", colour, compared))
                .toList();
    }

    /** A fleet is in order of cost, so its ends are the baseline, the best and the worst. */
    private static <T> List<T> ends(List<T> all) {
        return all.size() <= MOST_GROUPS
                ? all
                : Machines.concat(
                        all.subList(0, MOST_GROUPS / 2), all.subList(all.size() - MOST_GROUPS / 2, all.size()));
    }

    private static String part(List<?> all) {
        return all.size() <= MOST_GROUPS ? "" : "; the first and last " + MOST_GROUPS / 2 + " of " + all.size();
    }
}

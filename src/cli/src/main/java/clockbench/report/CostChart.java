package clockbench.report;

import clockbench.bench.Catalogue;
import clockbench.document.Chart;
import clockbench.document.DotPlot;
import clockbench.result.Task;
import clockbench.stats.Estimate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Costs as dots on a log scale. It shows how far apart they lie, so there is none where they lie together. */
public final class CostChart {
    /** A chart is for a glance. The table has every row. */
    private static final int MOST_GROUPS = 16;

    /** Costs that are nearer than this are as quickly compared in a table. */
    private static final double FAR_APART = 2;

    private CostChart() {}

    /** Draws each benchmark of one machine, under each clocksource. */
    static List<Chart> ofBenchmarks(ReportedRuns machine) {
        List<Task> tasks = machine.mainTasks();
        if (tasks.stream().noneMatch(task -> lieApart(machine, task))) {
            return List.of();
        }
        Map<String, Integer> colours = new HashMap<>();
        return DotPlot.of(Map.of(
                title("Each benchmark", machine, tasks),
                ends(tasks).stream()
                        .map(task -> new DotPlot.Group(machine.name(task), marks(machine.settings(), task, colours)))
                        .toList()));
    }

    /** Draws one benchmark on each machine, the slowest first. */
    public static List<Chart> ofMachines(ReportedRuns fleet, Task task) {
        if (!lieApart(fleet, task)) {
            return List.of();
        }
        Map<String, Integer> colours = new HashMap<>();
        List<ReportedRun> byCost = fleet.settings().stream()
                .filter(setting ->
                        setting.clocksource().active() && setting.figure(task).isPresent())
                .sorted(Comparator.comparingDouble(
                        setting -> -setting.figure(task).orElseThrow().value()))
                .map(ReportedRun.Setting::reported)
                .toList();
        return DotPlot.of(Map.of(
                title(fleet.name(task), fleet, byCost),
                ends(byCost).stream()
                        .map(machine -> new DotPlot.Group(
                                machine.name(), marks(machine.settings().toList(), task, colours)))
                        .toList()));
    }

    private static boolean lieApart(ReportedRuns machines, Task task) {
        DoubleSummaryStatistics costs = machines.settings().stream()
                .flatMap(setting -> setting.figure(task).stream())
                .mapToDouble(Estimate::value)
                .summaryStatistics();
        return !task.benchmark().equals(Catalogue.EMPTY.method()) && costs.getMax() > costs.getMin() * FAR_APART;
    }

    private static List<DotPlot.Mark> marks(
            List<ReportedRun.Setting> settings, Task task, Map<String, Integer> colours) {
        List<DotPlot.Mark> marks = new ArrayList<>();
        for (ReportedRun.Setting setting : settings) {
            int colour = colours.computeIfAbsent(setting.clocksource().name(), name -> colours.size());
            setting.figure(task)
                    .ifPresent(cost -> marks.add(new DotPlot.Mark(setting.clocksourceName(), colour, cost)));
        }
        return marks;
    }

    private static <T> List<T> ends(List<T> all) {
        return all.size() <= MOST_GROUPS
                ? all
                : ReportedRuns.concat(
                        all.subList(0, MOST_GROUPS / 2), all.subList(all.size() - MOST_GROUPS / 2, all.size()));
    }

    private static String title(String subject, ReportedRuns machines, List<?> groups) {
        return subject + ": ns per " + machines.unit() + ", log scale"
                + (groups.size() <= MOST_GROUPS
                        ? ""
                        : "; the first and last " + MOST_GROUPS / 2 + " of " + groups.size());
    }
}

package clockbench.report;

import clockbench.result.Row;
import clockbench.result.Task;
import clockbench.stats.Figures;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads per second for the whole machine, as threads are added. A shared device such as HPET shows as a ceiling. */
final class ScalingSection {
    private ScalingSection() {}

    static List<Block> of(Fleet fleet) {
        List<Task> main = fleet.mainTasks();
        List<Task> extra =
                fleet.tasks().stream().filter(task -> !main.contains(task)).toList();
        Set<String> scaled = extra.stream().map(Task::benchmark).collect(Collectors.toCollection(LinkedHashSet::new));
        if (scaled.isEmpty()) {
            return List.of();
        }
        List<Integer> threads = fleet.tasks().stream()
                .filter(task -> scaled.contains(task.benchmark()))
                .map(Task::threads)
                .distinct()
                .sorted()
                .toList();
        List<Chart> charts = scaled.stream()
                .flatMap(benchmark -> LinePlot.of(
                        benchmark + ": million reads per second, by threads",
                        threads.stream().map(String::valueOf).toList(),
                        series(fleet, benchmark, threads))
                        .stream())
                .toList();
        Block.Table table = fleet.table(
                List.of("Benchmark", "Threads", "ns per read", "Million reads/s, all threads"),
                1,
                setting -> setting.source().rows().stream()
                        .filter(row -> scaled.contains(row.benchmark()) && row.cost() != null)
                        // A fleet's matrix has just shown the one-thread rows.
                        .filter(row -> fleet.single() || row.threads() > 1)
                        .map(row -> List.of(
                                row.benchmark(),
                                Integer.toString(row.threads()),
                                Figures.withInterval(Objects.requireNonNull(row.cost())),
                                Figures.of(millionsPerSecond(row)))));
        return List.of(new Block.Heading("Scaling with threads"), new Block.Charts(charts), table);
    }

    private static List<LinePlot.Series> series(Fleet fleet, String benchmark, List<Integer> threads) {
        return fleet.settings().stream()
                .map(setting -> new LinePlot.Series(
                        fleet.name(setting),
                        threads.stream()
                                .map(count -> setting.source()
                                        .row(benchmark, count)
                                        .map(ScalingSection::millionsPerSecond)
                                        .orElse(Double.NaN))
                                .toList()))
                .filter(series -> series.values().stream().anyMatch(value -> value > 0))
                .toList();
    }

    private static double millionsPerSecond(Row row) {
        return row.cost() == null
                ? Double.NaN
                : row.threads() * 1000.0 / row.cost().value();
    }
}

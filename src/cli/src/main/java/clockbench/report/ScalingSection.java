package clockbench.report;

import clockbench.document.Block;
import clockbench.document.Chart;
import clockbench.document.Column;
import clockbench.document.LinePlot;
import clockbench.result.Task;
import clockbench.stats.Estimate;
import clockbench.stats.Figures;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Reads per second for the whole machine, as threads are added. A shared device such as HPET shows as a ceiling. */
public final class ScalingSection {
    /** A chart is for a glance. The table has every row. */
    private static final int MOST_CHARTS = 12;

    private static final int MOST_THREAD_COUNTS = 12;

    private ScalingSection() {}

    public static List<Block> of(ReportedRuns fleet) {
        Map<String, SortedSet<Integer>> scaled = new LinkedHashMap<>();
        fleet.tasks()
                .forEach(task -> scaled.computeIfAbsent(task.benchmark(), name -> new TreeSet<>())
                        .add(task.threads()));
        scaled.values().removeIf(threads -> threads.size() == 1);
        if (scaled.isEmpty()) {
            return List.of();
        }
        String unit = fleet.unit();
        List<Chart> charts = scaled.entrySet().stream()
                .filter(benchmark -> benchmark.getValue().size() > 2) // Two points have no shape.
                .limit(MOST_CHARTS)
                .flatMap(benchmark ->
                        chart(fleet, benchmark.getKey(), spread(List.copyOf(benchmark.getValue()))).stream())
                .toList();
        Block.Table table = fleet.lines(
                List.of(
                        Column.figureCells("ns per " + unit, ReportedRuns.Line::cell),
                        Column.figures(
                                "Million " + unit + "s/s, all threads",
                                line -> Figures.of(millionsPerSecond(
                                        line.task().threads(), line.setting().figure(line.task()))))),
                line -> scaled.containsKey(line.task().benchmark())
                        && line.setting().figure(line.task()).isPresent()
                        // A fleet's matrix has just shown the one-thread rows.
                        && (fleet.single() || line.task().threads() > 1));
        return List.of(new Block.Heading("Scaling with threads"), new Block.Charts(charts), table);
    }

    /** Keeps as many as an axis can label, the first and the last among them. */
    private static List<Integer> spread(List<Integer> threads) {
        int kept = Math.min(threads.size(), MOST_THREAD_COUNTS);
        return IntStream.range(0, kept)
                .mapToObj(i -> threads.get(i * (threads.size() - 1) / (kept - 1)))
                .toList();
    }

    private static Optional<Chart> chart(ReportedRuns fleet, String benchmark, List<Integer> threads) {
        return LinePlot.of(
                benchmark + ": million " + fleet.unit() + "s per second, by threads",
                threads.stream().map(String::valueOf).toList(),
                fleet.settings().stream()
                        .map(setting -> new LinePlot.Series(
                                fleet.name(setting),
                                threads.stream()
                                        .map(count ->
                                                millionsPerSecond(count, setting.figure(new Task(benchmark, count))))
                                        .toList()))
                        .toList());
    }

    private static double millionsPerSecond(int threads, Optional<Estimate> cost) {
        return cost.map(nanos -> threads * 1000.0 / nanos.value()).orElse(Double.NaN);
    }
}

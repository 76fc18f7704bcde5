package clockbench.report;

import clockbench.stats.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Series across a few named positions, on a logarithmic scale. */
final class LinePlot {
    private static final int TOP = 12;
    private static final int BOTTOM = 200;

    private LinePlot() {}

    /** Has one value per position, NaN where there is none. */
    record Series(String name, List<Double> values) {}

    /** Gives as many charts as it takes for each series in one to have a colour of its own. They share a scale. */
    static List<Chart> of(String title, List<String> positions, List<Series> all) {
        if (all.isEmpty()) {
            return List.of();
        }
        LogScale scale = LogScale.covering(all.stream()
                .flatMap(series -> series.values().stream())
                .mapToDouble(value -> value)
                .filter(value -> value > 0));
        return IntStream.iterate(0, first -> first < all.size(), first -> first + Chart.COLOURS)
                .mapToObj(first ->
                        chart(title, positions, scale, all.subList(first, Math.min(all.size(), first + Chart.COLOURS))))
                .toList();
    }

    private static Chart chart(String title, List<String> positions, LogScale scale, List<Series> all) {
        List<Chart.Line> lines = new ArrayList<>();
        List<Chart.Dot> dots = new ArrayList<>();
        List<Chart.Label> labels = new ArrayList<>();
        List<Chart.Key> legend = new ArrayList<>();
        for (double tick : scale.ticks()) {
            int y = (int) scale.place(tick, BOTTOM, TOP);
            lines.add(new Chart.Line("grid", 12, y, 100, y));
            labels.add(new Chart.Label("tick", 12, y + 4, -5, "end", LogScale.tickLabel(tick)));
        }
        IntFunction<Double> x = i -> Math.rint(18 + 76.0 * i / Math.max(1, positions.size() - 1));
        for (int i = 0; i < positions.size(); i++) {
            labels.add(new Chart.Label("tick", x.apply(i), BOTTOM + 20, 0, "middle", positions.get(i)));
        }
        for (Series series : all) {
            String colour = Chart.colour(legend.size());
            legend.add(new Chart.Key(colour, series.name()));
            Chart.Dot previous = null;
            for (int i = 0; i < positions.size(); i++) {
                double value = series.values().get(i);
                if (value > 0) {
                    Chart.Dot dot = new Chart.Dot(
                            colour,
                            x.apply(i),
                            (int) scale.place(value, BOTTOM, TOP),
                            series.name() + ", " + positions.get(i) + ": " + Figures.of(value));
                    if (previous != null) {
                        lines.add(new Chart.Line("trace " + colour, previous.x(), previous.y(), dot.x(), dot.y()));
                    }
                    dots.add(dot);
                    previous = dot;
                }
            }
        }
        return new Chart(title, BOTTOM + 28, lines, dots, labels, legend);
    }
}

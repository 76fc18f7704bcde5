package clockbench.report;

import clockbench.stats.Estimate;
import clockbench.stats.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Costs with their intervals, in named groups down the page. Each dot is labelled where it stands. */
final class DotPlot {
    private static final double LEFT = 3;
    private static final double RIGHT = 96;
    private static final int LANE = 16;

    private DotPlot() {}

    record Mark(String name, int colour, Estimate cost) {}

    record Group(String name, List<Mark> marks) {}

    /** Gives a chart per title, on one scale, leaving out whatever has no marks. */
    static List<Chart> of(Map<String, List<Group>> panels) {
        List<Mark> marks = panels.values().stream()
                .flatMap(List::stream)
                .flatMap(group -> group.marks().stream())
                .toList();
        if (marks.isEmpty()) {
            return List.of();
        }
        LogScale scale =
                LogScale.covering(marks.stream().mapToDouble(mark -> mark.cost().value()));
        return panels.entrySet().stream()
                .map(panel -> chart(
                        panel.getKey(),
                        scale,
                        panel.getValue().stream()
                                .filter(group -> !group.marks().isEmpty())
                                .toList()))
                .filter(chart -> !chart.dots().isEmpty())
                .toList();
    }

    private static Chart chart(String title, LogScale scale, List<Group> groups) {
        List<Chart.Line> lines = new ArrayList<>();
        List<Chart.Dot> dots = new ArrayList<>();
        List<Chart.Label> labels = new ArrayList<>();
        int y = 0;
        for (Group group : groups) {
            if (y > 0) {
                y += 8;
                lines.add(new Chart.Line("grid", 0, y, 100, y));
            }
            y += LANE;
            labels.add(new Chart.Label("group", 0, y, 0, "start", Markup.oneLine(group.name())));
            for (Mark mark : group.marks()) {
                y += LANE;
                Estimate cost = mark.cost();
                String colour = Chart.colour(mark.colour());
                String name = Markup.oneLine(mark.name());
                double x = scale.place(cost.value(), LEFT, RIGHT);
                double low = cost.hasInterval() ? scale.place(cost.low(), LEFT, RIGHT) : x;
                double high = cost.hasInterval() ? scale.place(cost.high(), LEFT, RIGHT) : x;

                lines.add(new Chart.Line("interval " + colour, low, y - 4, high, y - 4));
                dots.add(new Chart.Dot(colour, x, y - 4, name + ": " + Figures.withInterval(cost) + " ns"));
                String text = Figures.of(cost.value()) + " " + name;
                labels.add(
                        100 - high > low
                                ? new Chart.Label("value", high, y, 8, "start", text)
                                : new Chart.Label("value", low, y, -8, "end", text));
            }
        }
        for (double tick : scale.ticks()) {
            double x = scale.place(tick, LEFT, RIGHT);
            lines.add(0, new Chart.Line("grid", x, 4, x, y + 10));
            labels.add(new Chart.Label("tick", x, y + 24, 0, "middle", LogScale.tickLabel(tick)));
        }
        return new Chart(title, y + 30, lines, dots, labels, List.of());
    }
}

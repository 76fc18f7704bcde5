package clockbench.fleet.page;

import clockbench.document.Chart;
import clockbench.document.Markup;
import clockbench.fleet.Change;
import clockbench.judge.RunCosts;
import clockbench.report.ReportedRuns;
import clockbench.result.Task;
import clockbench.stats.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** One row's cost in a machine's recent runs. The scale starts at zero, so that noise looks as small as it is. */
record HistoryPlot(String benchmark, List<Point> points) {
    private static final int MOST_RUNS = 12;
    private static final int TOP = 20;
    private static final int BOTTOM = 52;
    private static final String BARS = "▁▂▃▄▅▆▇█";

    record Point(String day, double nanos) {}

    static HistoryPlot of(Change change, Task task) {
        return new HistoryPlot(
                task.benchmark(),
                ReportedRuns.concat(
                                Change.runsBefore(change.node(), change.latest(), MOST_RUNS - 1),
                                List.of(change.latest()))
                        .stream()
                        .flatMap(dated -> dated
                                .run()
                                .active()
                                .row(task.benchmark(), task.threads())
                                .flatMap(RunCosts.of(dated.run())::figure)
                                .map(cost -> new Point(dated.day(), cost.value()))
                                .stream())
                        .toList());
    }

    private double share(Point point) {
        return point.nanos() / points.stream().mapToDouble(Point::nanos).max().orElseThrow();
    }

    /** Draws it in characters, which every wiki can show. */
    String bars() {
        return points.stream()
                .map(point -> String.valueOf(BARS.charAt((int) Math.round(share(point) * (BARS.length() - 1)))))
                .collect(Collectors.joining("", "By run, since " + points.get(0).day() + ": ", ""));
    }

    /** Needs two points. The first and the last are labelled. */
    Chart chart(String name) {
        List<Chart.Line> lines = new ArrayList<>(List.of(new Chart.Line("grid", 0, BOTTOM, 100, BOTTOM)));
        List<Chart.Dot> dots = new ArrayList<>();
        List<Chart.Label> labels = new ArrayList<>();
        int last = points.size() - 1;
        for (int i = 0; i <= last; i++) {
            Point point = points.get(i);
            Chart.Dot dot = new Chart.Dot(
                    Chart.colour(0),
                    Math.rint(3 + 94.0 * i / last),
                    (int) Math.round(BOTTOM - share(point) * (BOTTOM - TOP)),
                    point.day() + ": " + Figures.time(point.nanos()));
            if (i > 0) {
                lines.add(new Chart.Line(
                        "trace " + dot.style(),
                        dots.get(i - 1).x(),
                        dots.get(i - 1).y(),
                        dot.x(),
                        dot.y()));
            }
            dots.add(dot);
            if (i == 0 || i == last) {
                String anchor = i == 0 ? "start" : "end";
                double edge = i == 0 ? 1 : 99;
                labels.add(new Chart.Label("value", edge, dot.y() - 8, 0, anchor, Figures.time(point.nanos())));
                labels.add(new Chart.Label("tick", edge, BOTTOM + 15, 0, anchor, Markup.oneLine(point.day())));
            }
        }
        return new Chart(name + ": " + benchmark + " by run", BOTTOM + 20, lines, dots, labels, List.of());
    }
}

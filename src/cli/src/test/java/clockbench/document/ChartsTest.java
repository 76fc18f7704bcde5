package clockbench.document;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.stats.Estimate;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChartsTest {
    @Test
    void oneWildIntervalDoesNotStretchTheAxis() {
        DotPlot.Mark wild = new DotPlot.Mark("tsc", 0, new Estimate(30, 0.001, 900_000));
        Chart chart = DotPlot.of(Map.of("cost", List.of(new DotPlot.Group("a", List.of(wild)))))
                .get(0);

        assertThat(chart.labels())
                .filteredOn(label -> label.style().equals("tick"))
                .extracting(Chart.Label::text)
                .containsExactly("10", "20", "50", "100");
        assertThat(chart.lines()).allMatch(line -> line.x1() >= 0 && line.x2() <= 100);
    }

    @Test
    void manySeriesShareOneChartWhichKeepsTheExtremes() {
        List<LinePlot.Series> series = IntStream.rangeClosed(1, 30)
                .mapToObj(i -> new LinePlot.Series("m" + i, List.of(1.0, (double) i)))
                .toList();
        Chart chart = LinePlot.of("tails", List.of("p50", "max"), series).orElseThrow();

        assertThat(chart.title()).isEqualTo("tails; the highest and lowest 6 of 30");
        assertThat(chart.legend()).extracting(Chart.Key::text).contains("m1", "m30");
        assertThat(chart.legend()).extracting(Chart.Key::style).hasSize(12).doesNotHaveDuplicates();
    }
}

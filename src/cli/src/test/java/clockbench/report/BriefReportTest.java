package clockbench.report;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Fixtures;
import clockbench.Golden;
import clockbench.document.Markup;
import clockbench.host.Fact;
import clockbench.result.Clocksource;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.store.ResultFiles;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class BriefReportTest {
    private static String screen(Run... runs) {
        return Markup.terminal().render(new RunReport(List.of(runs)).brief());
    }

    @Test
    void theFirstScreenOfAHealthySweepAndOfASlowOne() {
        String healthy = screen(ResultFiles.read(Fixtures.RESOURCES.resolve("format-1-by-turns"))
                .toArray(Run[]::new));

        Golden.assertMatches("sweep-healthy.txt", healthy);
        assertThat(healthy.lines()).hasSizeLessThanOrEqualTo(20);
        Golden.assertMatches("sweep-slow.txt", screen(Fixtures.sweep("a", 830, 25)));
    }

    @Test
    void aBenchmarkThatStallsIsShownAtTheMeanThatDecidesAndItsOtherCostsInTheFullReport() {
        Run run = Fixtures.run("a", Fixtures.measuredRow("stalls", 1, 250, 253, 834), Fixtures.empty(1));
        RunReport report = new RunReport(List.of(run));

        assertThat(screen(run)).containsPattern("stalls +834 ").doesNotContain("253");
        assertThat(report.costs()).contains(",stalls,1,834,");
        assertThat(Markup.text().render(report.full()))
                .containsPattern("\nstalls +834 ")
                .containsPattern("stalls +250 +253 .* 834 ");
    }

    @Test
    void aSkippedRowIsNamedWithItsThreads() {
        Row skipped = new Row("nanoTime", 2, null, OptionalInt.empty(), null, "one CPU was busy", null, null, null);

        assertThat(screen(Fixtures.run("a", Fixtures.row("nanoTime", 1, 30), skipped)))
                .contains("Skipped nanoTime on 2 threads (tsc): one CPU was busy.");
    }

    @Test
    void thePreloadLibraryStandsBesideTheBareMachineAndNeverForIt() {
        Run bare = Fixtures.run("a", 600);
        Row cured = new Row(
                "nanoTime", 1, Fixtures.around(30), OptionalInt.of(6), null, "", null, Fixtures.around(0.05), null);
        List<Clocksource> clocksources =
                List.of(new Clocksource("tsc", true, Fixtures.probes("vdso", 0), List.of(cured)));
        Run preloaded = new Run(
                "2",
                "a",
                "",
                true,
                bare.host().with(Fact.PRELOAD, "on"),
                clocksources,
                List.of(),
                bare.id(),
                List.of());

        assertThat(screen(bare, preloaded))
                .startsWith("Verdict: slow.")
                .contains("took 30.0 ns on JDK 17.0.1 with preload, against 600 ns")
                .containsPattern("nanoTime +600 +30.0 \\(0.05x\\)");
        assertThat(new RunReport(List.of(bare, preloaded)).costs())
                .contains("17.0.1 with preload,tsc,nanoTime,1,30.0,29.4,30.6,JDK 17.0.1,0.05,faster");
        assertThat(screen(preloaded)).startsWith("This is not the bare machine");
    }
}

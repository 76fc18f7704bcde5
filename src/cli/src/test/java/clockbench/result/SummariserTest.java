package clockbench.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import clockbench.Fixtures;
import clockbench.host.Host;
import clockbench.host.LoadMeter;
import clockbench.stats.Estimate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

public class SummariserTest {
    private static final Task TASK = new Task("nanoTime", 1);

    public static Sample sample(int round, String clocksource, double nanos) {
        return sample(round, clocksource, clocksource, clocksource, nanos, Fixtures.CALM);
    }

    private static Sample sample(
            int round, String clocksource, String before, String after, double nanos, LoadMeter.Load load) {
        return new Sample(
                round,
                1,
                clocksource,
                before,
                after,
                TASK,
                new ForkFigures(nanos, Double.NaN, Double.NaN, Double.NaN, Double.NaN),
                "",
                "compiler",
                load,
                0);
    }

    public static Run summarise(int rounds, List<Sample> samples) {
        List<String> clocksources =
                samples.stream().map(Sample::clocksource).distinct().toList();
        return Summariser.runs(new Recording(
                        new Plan("id", "label", "", List.of(Host.UNKNOWN), clocksources, rounds, List.of(TASK)),
                        samples,
                        List.of(Map.of())))
                .get(0);
    }

    @Test
    void theCostIsAGeometricMeanWithATInterval() {
        // The logarithms are ln 20 and ln 20 +- ln 2, so the half width is 4.3027 * ln 2 / sqrt 3, a factor of 5.595.
        Estimate cost = summarise(3, List.of(sample(1, "tsc", 10), sample(2, "tsc", 20), sample(3, "tsc", 40)))
                .active()
                .row("nanoTime", 1)
                .map(Row::cost)
                .orElseThrow();
        assertThat(cost.value()).isEqualTo(20);
        assertThat(cost.low()).isCloseTo(20 / 5.595, within(0.01));
        assertThat(cost.high()).isCloseTo(20 * 5.595, within(0.01));
    }

    @Test
    void pairingByRoundCancelsDrift() {
        Run run = summarise(
                2, List.of(sample(1, "tsc", 10), sample(1, "xen", 12), sample(2, "xen", 60), sample(2, "tsc", 50)));
        assertThat(run.clocksource("xen").orElseThrow().rows().get(0).ratio()).isEqualTo(new Estimate(1.2, 1.2, 1.2));
    }

    @Test
    void samplesOffTheirClocksourceAreNotUsedAndTheReportSaysWhy() {
        Run run = summarise(
                2,
                List.of(
                        sample(1, "tsc", 10),
                        sample(1, "hpet", "tsc", "tsc", Double.NaN, Fixtures.CALM),
                        sample(2, "tsc", "tsc", "hpet", 900, Fixtures.CALM)));
        assertThat(run.active().row("nanoTime", 1).map(Row::cost).orElseThrow().value())
                .isEqualTo(10);
        assertThat(run.complete()).isFalse();
        assertThat(run.warnings())
                .map(Warning::message)
                .asString()
                .contains("Incomplete: 1 of 2", "refused or dropped hpet", "changed from tsc to hpet");
    }

    @Test
    void aDisturbedMachineDrawsWarningsAndACalmOneNone() {
        assertThat(summarise(1, List.of(sample(1, "tsc", "tsc", "tsc", 10, new LoadMeter.Load(40, 9, 30))))
                        .warnings())
                .containsExactly(new Warning.Busy(40), new Warning.Stolen(9), new Warning.Throttled(30));
        assertThat(summarise(1, List.of(sample(1, "tsc", 10))).warnings()).isEmpty();
    }

    private static Run measuredRow(String benchmark, double... ratios) {
        Task task = new Task(benchmark, 1);
        List<Sample> samples = new ArrayList<>();
        for (int fork = 0; fork < ratios.length; fork++) {
            samples.add(new Sample(
                    fork,
                    1,
                    "tsc",
                    "tsc",
                    "tsc",
                    task,
                    new ForkFigures(28, 20 + fork, 28, Double.NaN, Double.NaN),
                    "",
                    "",
                    Fixtures.CALM,
                    0));
            samples.add(new Sample(
                    fork,
                    1,
                    "xen",
                    "xen",
                    "xen",
                    task,
                    new ForkFigures(28, 20, 28, ratios[fork], Double.NaN),
                    "",
                    "",
                    Fixtures.CALM,
                    0));
        }
        Plan plan =
                new Plan("id", "label", "", List.of(Host.UNKNOWN), List.of("tsc", "xen"), ratios.length, List.of(task));
        return Summariser.runs(new Recording(plan, samples, List.of(Map.of()))).get(0);
    }

    @Test
    void theQuietCostIsTheFastestTurn() {
        // The forks' fastest are 20, 21 and 22, which gives 5%, and the typical cost is 40% above, which gives 10%.
        Run run = measuredRow("nanoTime", 1, 1, 1);
        assertThat(run.active().rows().get(0).fastest()).isEqualTo(new FastestIteration(20, 0.15, Double.NaN));
    }

    @Test
    void aTeamsOwnRowKeepsTheFastestTurnThatASecondOfThreeForksReached() {
        assertThat(measuredRow("append", 1, 1, 1).active().rows().get(0).repeatedNanos())
                .isEqualTo(21);
        assertThat(measuredRow("append", 1, 1).active().rows().get(0).repeatedNanos())
                .isNaN();
    }

    @Test
    void aControlThatIsMarkedSaysThatTheRunWasDisturbed() {
        assertThat(measuredRow("coarseJni", 1.05, 1.05, 1.05).warnings())
                .containsExactly(new Warning.Disturbed(List.of("coarseJni")));
        assertThat(measuredRow("coarseJni", 1.02, 1.02, 1.02).warnings()).isEmpty();
        assertThat(measuredRow("coarseJni", 0.9, 1.1, 1.3).warnings()).isEmpty();
        assertThat(measuredRow("nanoTime", 1.05, 1.05, 1.05).warnings()).isEmpty();
    }
}

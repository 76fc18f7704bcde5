package clockbench.measure.forks;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Fixtures;
import clockbench.fleet.RowComparison;
import clockbench.fleet.Standing;
import clockbench.host.Host;
import clockbench.judge.Outcome;
import clockbench.judge.Verdict;
import clockbench.measure.suite.IterationTime;
import clockbench.result.ForkFigures;
import clockbench.result.Plan;
import clockbench.result.Recording;
import clockbench.result.Run;
import clockbench.result.Sample;
import clockbench.result.Summariser;
import clockbench.result.Task;
import clockbench.stats.Estimate;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Replays every turn of twelve sweeps of one unchanged machine, whose cores were shared during most. */
class SweepReplayTest {
    private static final List<String> SOURCES = List.of("tsc", "kvm-clock");
    private static List<String[]> turns;

    @BeforeAll
    static void read() throws IOException {
        // sweep, fork, turn, clocksource, benchmark, ns
        turns = Files.readAllLines(Fixtures.RESOURCES.resolve("turns-12-sweeps.csv")).stream()
                .skip(1)
                .map(line -> line.split(","))
                .toList();
    }

    private static List<Run> sweeps(double slowdown) {
        return turns.stream().collect(Collectors.groupingBy(turn -> turn[0])).entrySet().stream()
                .map(sweep -> sweep(sweep.getKey(), sweep.getValue(), slowdown))
                .toList();
    }

    private static Run sweep(String id, List<String[]> all, double slowdown) {
        List<Sample> samples = new ArrayList<>();
        all.stream()
                .collect(Collectors.groupingBy(turn -> List.of(turn[1], turn[4])))
                .forEach((fork, own) -> {
                    Function<String, ForkIterations> under = clocksource -> new ForkIterations(own.stream()
                            .filter(turn -> turn[3].equals(clocksource))
                            .map(turn -> new Iteration(
                                    Integer.parseInt(turn[2]),
                                    clocksource,
                                    clocksource,
                                    clocksource,
                                    true,
                                    twoMillisecondsAt(slowdown * Double.parseDouble(turn[5]))))
                            .toList());
                    for (String clocksource : SOURCES) {
                        ForkFigures figures = under.apply(clocksource)
                                .figures(
                                        clocksource.equals("tsc") ? ForkIterations.NONE : under.apply("tsc"),
                                        ForkIterations.NONE);
                        samples.add(new Sample(
                                Integer.parseInt(fork.get(0)),
                                1,
                                clocksource,
                                clocksource,
                                clocksource,
                                new Task(fork.get(1), 1),
                                figures,
                                "",
                                "",
                                Fixtures.CALM,
                                0));
                    }
                });
        List<Task> tasks = samples.stream().map(Sample::task).distinct().toList();
        return Summariser.runs(new Recording(
                        new Plan(id, id, "", List.of(Host.UNKNOWN), SOURCES, 4, tasks), samples, List.of(Map.of())))
                .get(0);
    }

    private static IterationTime twoMillisecondsAt(double nanos) {
        return ForkIterationsTest.timed(nanos, Math.max(1, Math.round(2e6 / nanos)));
    }

    private static List<Standing> everyOrderedPair(double slowdown) {
        List<Run> candidates = sweeps(slowdown);
        return sweeps(1).stream()
                .flatMap(base -> candidates.stream()
                        .filter(candidate -> !candidate.id().equals(base.id()))
                        .map(candidate -> Fixtures.standing(base, candidate)))
                .toList();
    }

    @Test
    void everySweepMarksNanoTimeAndNoneAControl() {
        assertThat(sweeps(1)).hasSize(12).allSatisfy(run -> {
            Estimate ratio = run.clocksource("kvm-clock")
                    .orElseThrow()
                    .row("nanoTime", 1)
                    .orElseThrow()
                    .ratio();
            assertThat(ratio.isMarked()).isTrue();
            assertThat(ratio.value()).isBetween(1.23, 1.34);
            assertThat(run.warnings()).isEmpty();
        });
    }

    @Test
    void theMachineIsNeverSlowerOrFasterThanItself() {
        List<Standing> pairs = everyOrderedPair(1);
        assertThat(pairs)
                .hasSize(132)
                .flatMap(Standing::rows)
                .filteredOn(row -> row.verdict() == Verdict.SLOWER || row.verdict() == Verdict.FASTER)
                .isEmpty();
        List<RowComparison> jdk = pairs.stream()
                .flatMap(pair -> pair.rows().stream())
                .filter(row -> row.required())
                .toList();
        long same = jdk.stream().filter(row -> row.verdict() == Verdict.SAME).count();
        assertThat(same).isGreaterThanOrEqualTo(jdk.size() * 9 / 10);
    }

    @Test
    void compareFindsASlowdownOfThirtyPercentInTheJdksClocks() {
        long found = everyOrderedPair(1.3).stream()
                .filter(pair -> pair.verdict() == Verdict.SLOWER)
                .count();
        assertThat(found / 132.0).isGreaterThanOrEqualTo(0.95);
    }

    @ParameterizedTest
    @CsvSource({"1, PASS", "2, FAIL"})
    void checkPassesEveryPairAsItIsAndFailsEveryOneThatIsTwiceAsSlow(double slowdown, Outcome outcome) {
        assertThat(everyOrderedPair(slowdown)).extracting(Standing::outcome).containsOnly(outcome);
    }

    @Test
    void checkPassesNoPairWithASlowdownOfSixtyPercent() {
        assertThat(everyOrderedPair(1.6)).extracting(Standing::outcome).doesNotContain(Outcome.PASS);
    }
}

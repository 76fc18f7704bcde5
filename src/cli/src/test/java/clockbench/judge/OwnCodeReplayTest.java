package clockbench.judge;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Fixtures;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.Source;
import clockbench.result.store.ResultFiles;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Replays recorded runs of a team's own jar. A label says what ran beside it. */
class OwnCodeReplayTest {
    private static final List<Run> FITTED = ResultFiles.read(Fixtures.RESOURCES.resolve("own-code-12-runs.csv"));

    /** Runs of {@code src/test/samples/four-habits}: some that the rules were fitted to, and some that they were not. */
    private static final List<List<Run>> HABITS = Stream.of("four-habits-runs.csv", "four-habits-unseen-runs.csv")
            .map(file -> ResultFiles.read(Fixtures.RESOURCES.resolve(file)))
            .toList();

    private static final List<String> ALL_HABITS = List.of("steady", "allocating", "stalling", "twoThreads");

    /** Keeps the control, and the rows that the map names, under their new names. */
    private static ComparedMachine with(Run run, Map<String, String> names) {
        List<Row> rows = run.active().rows().stream()
                .filter(row -> row.benchmark().equals("baseline") || names.containsKey(row.benchmark()))
                .map(row -> new Row(
                        names.getOrDefault(row.benchmark(), row.benchmark()),
                        row.threads(),
                        row.cost(),
                        row.forks(),
                        null,
                        row.note(),
                        row.quiet(),
                        null,
                        row.mean()))
                .toList();
        return ComparedMachine.of(run, new Source("tsc", true, run.active().probes(), rows));
    }

    private static Stream<Run> labelled(List<Run> runs, String label) {
        return runs.stream().filter(run -> run.label().equals(label));
    }

    private static List<Passes> againstEachIdleRun(
            Function<Run, ComparedMachine> asBase, String label, Function<Run, ComparedMachine> asCandidate) {
        return labelled(FITTED, "busy-0")
                .flatMap(base -> labelled(FITTED, label)
                        .filter(run -> !run.equals(base))
                        .map(run -> Comparison.of(asBase.apply(base), asCandidate.apply(run), Tolerance.CHECK)
                                .passes()))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"busy-0", "busy-1", "busy-2"})
    void unchangedCodeNeverFailsAndSlowerCodeNeverPasses(String label) {
        assertThat(againstEachIdleRun(ComparedMachine::of, label, ComparedMachine::of))
                .isNotEmpty()
                .doesNotContain(Passes.NO);
        for (String slower : List.of("spinSlower", "spinStalls")) {
            assertThat(againstEachIdleRun(
                            run -> with(run, Map.of("spin", "spin")), label, run -> with(run, Map.of(slower, "spin"))))
                    .isNotEmpty()
                    .doesNotContain(Passes.YES);
        }
    }

    /** Returns the sample's rows with so much work, as if they were its only ones. */
    private static ComparedMachine habits(Run run, int work, List<String> habits) {
        return with(
                run, habits.stream().collect(Collectors.toMap(habit -> habit + "[work=" + work + "]", habit -> habit)));
    }

    /** Takes each idle run as the baseline in turn. */
    private static List<Passes> checks(List<Run> runs, String label, int work, List<String> habits) {
        return labelled(runs, "idle")
                .flatMap(base -> labelled(runs, label)
                        .filter(run -> !run.equals(base))
                        .map(run -> Comparison.of(habits(base, 1, habits), habits(run, work, habits), Tolerance.CHECK)))
                .filter(comparison -> comparison.candidate().source().rows().size() > 1)
                .map(Comparison::passes)
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"idle", "busy1", "busy2", "quota"})
    void theSampleNeverFailsUnchangedAndNoHabitPassesTwiceAsSlow(String label) {
        for (List<Run> runs : HABITS) {
            assertThat(checks(runs, label, 1, ALL_HABITS)).isNotEmpty().doesNotContain(Passes.NO);
            assertThat(ALL_HABITS)
                    .allSatisfy(habit -> assertThat(checks(runs, label, 2, List.of(habit)))
                            .isNotEmpty()
                            .doesNotContain(Passes.YES));
        }
    }

    @Test
    void nineOfTenIdleRunsPassAgainstTheFirst() {
        assertThat(HABITS)
                .allSatisfy(
                        runs -> assertThat(checks(runs, "idle", 1, ALL_HABITS).subList(0, 10))
                                .filteredOn(Passes.YES::equals)
                                .hasSizeGreaterThanOrEqualTo(9));
    }
}

package clockbench.judge;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Fixtures;
import clockbench.fleet.Standing;
import clockbench.result.Clocksource;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.store.ResultFiles;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Replays runs of a team's own jar that did not record their wait for a CPU. A label says what ran beside the run. */
class OwnCodeReplayTest {
    private static final List<Run> FITTED = ResultFiles.read(Fixtures.RESOURCES.resolve("own-code-12-runs.csv"));

    /** Runs of {@code src/test/samples/four-habits}: some that the rules were fitted to, and some that they were not. */
    private static final List<List<Run>> HABITS = Stream.of("four-habits-runs.csv", "four-habits-unseen-runs.csv")
            .map(file -> ResultFiles.read(Fixtures.RESOURCES.resolve(file)))
            .toList();

    static final List<String> ALL_HABITS = List.of("steady", "allocating", "stalling", "twoThreads");

    /** Keeps the empty benchmark, and the rows that the map names, under their new names. */
    static Run with(Run run, Map<String, String> names) {
        List<Row> rows = run.active().rows().stream()
                .filter(row -> row.benchmark().equals("baseline") || names.containsKey(row.benchmark()))
                .map(row -> new Row(
                        names.getOrDefault(row.benchmark(), row.benchmark()),
                        row.threads(),
                        row.cost(),
                        row.forks(),
                        null,
                        row.note(),
                        row.fastest(),
                        null,
                        row.mean(),
                        row.own(),
                        row.facts()))
                .toList();
        return new Run(
                run.id(),
                run.label(),
                run.started(),
                true,
                run.host(),
                List.of(new Clocksource("tsc", true, run.active().probes(), rows)),
                run.warnings(),
                "",
                List.of());
    }

    private static Stream<Run> labelled(List<Run> runs, String label) {
        return runs.stream().filter(run -> run.label().equals(label));
    }

    private static List<Outcome> againstEachIdleRun(
            UnaryOperator<Run> asBase, String label, UnaryOperator<Run> asCandidate) {
        return labelled(FITTED, "busy-0")
                .flatMap(base -> labelled(FITTED, label)
                        .filter(run -> !run.equals(base))
                        .map(run -> Fixtures.standing(asBase.apply(base), asCandidate.apply(run))
                                .outcome()))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"busy-0", "busy-1", "busy-2"})
    void unchangedCodeNeverFailsAndSlowerCodeNeverPasses(String label) {
        assertThat(againstEachIdleRun(run -> run, label, run -> run))
                .isNotEmpty()
                .doesNotContain(Outcome.FAIL);
        for (String slower : List.of("spinSlower", "spinStalls")) {
            assertThat(againstEachIdleRun(
                            run -> with(run, Map.of("spin", "spin")), label, run -> with(run, Map.of(slower, "spin"))))
                    .isNotEmpty()
                    .doesNotContain(Outcome.PASS);
        }
    }

    /** Returns the sample's rows with so much work, as if they were its only ones. */
    private static Run habits(Run run, int work, List<String> habits) {
        return with(
                run, habits.stream().collect(Collectors.toMap(habit -> habit + "[work=" + work + "]", habit -> habit)));
    }

    /** Takes each idle run as the baseline in turn. */
    private static List<Outcome> checks(List<Run> runs, String label, int work, List<String> habits) {
        return labelled(runs, "idle")
                .flatMap(base -> labelled(runs, label)
                        .filter(run -> !run.equals(base))
                        .map(run -> Fixtures.standing(habits(base, 1, habits), habits(run, work, habits))))
                .filter(comparison -> comparison.node().rows().size() > 1)
                .map(Standing::outcome)
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"idle", "busy1", "busy2", "quota"})
    void theSampleNeverFailsUnchangedAndNoHabitPassesTwiceAsSlow(String label) {
        for (List<Run> runs : HABITS) {
            assertThat(checks(runs, label, 1, ALL_HABITS)).isNotEmpty().doesNotContain(Outcome.FAIL);
            assertThat(ALL_HABITS)
                    .allSatisfy(habit -> assertThat(checks(runs, label, 2, List.of(habit)))
                            .isNotEmpty()
                            .doesNotContain(Outcome.PASS));
        }
    }

    @Test
    void steadyCodeTwiceAsSlowFailsInNineOfTenChecksOnAnIdleMachine() {
        for (List<Run> runs : HABITS) {
            List<Outcome> outcomes = checks(runs, "idle", 2, List.of("steady"));
            assertThat(outcomes).filteredOn(Outcome.FAIL::equals).hasSizeGreaterThan(outcomes.size() * 9 / 10);
        }
    }

    @Test
    void nineOfTenIdleRunsPassAgainstTheFirst() {
        assertThat(HABITS)
                .allSatisfy(
                        runs -> assertThat(checks(runs, "idle", 1, ALL_HABITS).subList(0, 10))
                                .filteredOn(Outcome.PASS::equals)
                                .hasSizeGreaterThanOrEqualTo(9));
    }
}

package clockbench.judge;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Fixtures;
import clockbench.fleet.RowComparison;
import clockbench.result.Run;
import clockbench.result.store.ResultFiles;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Replays runs of {@code src/test/samples/four-habits} that recorded their wait for a CPU. A label says what ran beside
 * the run. The baseline was written on an idle guest whose core was shared.
 *
 * <p>No verdict was fitted to these runs, but the choice of which doubt a message names was.
 */
class OwnTimeReplayTest {
    private static final List<Run> RUNS = ResultFiles.read(Fixtures.RESOURCES.resolve("four-habits-own-time-runs.csv"));
    private static final int UNCHANGED = 1;
    private static final int TWICE_AS_SLOW = 2;

    private static List<Run> labelled(String label) {
        return RUNS.stream().filter(run -> run.label().equals(label)).toList();
    }

    /** Keeps the empty benchmark, and the rows with so much work under the names that they have in the baseline. */
    private static Run withWork(Run run, int work) {
        return OwnCodeReplayTest.with(
                run,
                OwnCodeReplayTest.ALL_HABITS.stream()
                        .collect(Collectors.toMap(name -> name + "[work=" + work + "]", name -> name + "[work=1]")));
    }

    private static List<RowComparison> checks(String label, int work) {
        return labelled(label).stream()
                .flatMap(run -> Fixtures.standing(labelled("baseline").get(0), withWork(run, work)).rows().stream())
                .filter(RowComparison::required)
                .toList();
    }

    private static boolean allocates(RowComparison row) {
        return row.name().startsWith("allocating");
    }

    @ParameterizedTest
    @ValueSource(strings = {"idle", "busy2"})
    void unchangedCodePasses(String label) {
        assertThat(checks(label, UNCHANGED))
                .hasSize(20)
                .allMatch(row -> row.outcome().passes());
    }

    @ParameterizedTest
    @ValueSource(strings = {"idle", "busy2"})
    void codeTwiceAsSlowFailsUnlessASharedCoreCouldExplainItAndNeverPasses(String label) {
        assertThat(checks(label, TWICE_AS_SLOW))
                .hasSize(20)
                .noneMatch(row -> row.outcome().passes())
                .filteredOn(row -> !allocates(row))
                .allMatch(row -> row.outcome() == Outcome.FAIL);
    }

    @Test
    void anIdleMachineIsToldOfItsSharedCoreAndNotToStopOtherWork() {
        RowComparison first = checks("idle", TWICE_AS_SLOW).stream()
                .filter(OwnTimeReplayTest::allocates)
                .findFirst()
                .orElseThrow();
        assertThat(first.sentence())
                .contains("1.67 times as long", "core was shared", "--against")
                .doesNotContain("busy");
    }

    @Test
    void aBusyMachineIsToldThatItsCollectorWaitedForACpu() {
        assertThat(checks("busy2", TWICE_AS_SLOW))
                .filteredOn(OwnTimeReplayTest::allocates)
                .hasSize(5)
                .allSatisfy(row -> assertThat(row.sentence()).contains("garbage collector", "--against"));
    }
}

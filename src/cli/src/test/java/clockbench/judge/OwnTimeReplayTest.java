package clockbench.judge;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Fixtures;
import clockbench.fleet.RowComparison;
import clockbench.result.Clocksource;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.store.ResultFiles;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Replays runs of {@code src/test/samples/four-habits} that recorded their wait for a CPU, and that no rule was fitted to.
 * A label says what ran beside the run. The baseline was written on an idle guest whose core was shared.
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
        String kept = "[work=" + work + "]";
        List<Row> rows = run.active().rows().stream()
                .filter(row -> row.facts().builtIn() || row.benchmark().endsWith(kept))
                .map(row -> new Row(
                        row.benchmark().replace(kept, "[work=1]"),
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

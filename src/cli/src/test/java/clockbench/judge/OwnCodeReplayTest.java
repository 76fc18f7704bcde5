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
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Replays recorded runs of a team's own jar. A label says what ran beside it. */
class OwnCodeReplayTest {
    private static final List<Run> FITTED = ResultFiles.read(Fixtures.RESOURCES.resolve("own-code-12-runs.csv"));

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
}

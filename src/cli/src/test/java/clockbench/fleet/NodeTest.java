package clockbench.fleet;

import static clockbench.Fixtures.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import clockbench.Fixtures;
import clockbench.gate.Check;
import clockbench.gate.Gate;
import clockbench.host.Fact;
import clockbench.judge.Margins;
import clockbench.judge.Outcome;
import clockbench.result.Run;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which runs stand for a machine. */
class NodeTest {
    private static Run at(String time, String label, double nanos, Fact fact, String value) {
        Run run = run(label, nanos);
        return new Run(
                run.id(),
                label,
                "2026-03-02T" + time + "Z",
                true,
                run.host().with(Fact.NODE, "localhost").with(fact, value),
                run.clocksources(),
                List.of(),
                "",
                List.of());
    }

    @ParameterizedTest
    @CsvSource({
        "30, 09:00:29, FAIL",
        "30, 09:00:31, PASS",
        "7200, 10:30:00, FAIL",
        "'', 09:59:00, FAIL",
        "'', 10:01:00, PASS",
        "soon, 09:01:00, FAIL",
        "-5, 09:00:01, FAIL"
    })
    void aRunReplacesOnlyOneThatHadEnded(String seconds, String next, Outcome outcome) {
        List<Run> runs = List.of(
                run("old", 25),
                at("09:00:00", "new", 600, Fact.DURATION_SECONDS, seconds),
                at(next, "new", 25, Fact.DURATION_SECONDS, "30"));

        assertThat(Standings.ofAPage(runs, "old", Margins.NONE).kinds().get(1).outcome())
                .isEqualTo(outcome);
    }

    @Test
    void aRunUnderThePreloadLibraryNeverStandsForTheMachine() {
        Run preloaded = at("12:00:00", "old", 25, Fact.PRELOAD, "on");
        List<Run> runs = List.of(at("09:00:00", "old", 600, Fact.PRELOAD, ""), preloaded, run("new", 100));

        assertThat(Standings.ofAPage(runs, "old", Margins.NONE).kinds())
                .extracting(
                        kind -> kind.kind().name(),
                        kind -> kind.worst().compared().get(1).costs().baseNanos())
                .containsExactly(
                        tuple("old", 600.0), tuple("old with the preload library", 600.0), tuple("new", 600.0));
        assertThat(Standings.ofAPage(runs, null, Margins.NONE).baseline().name())
                .isEqualTo("new");
        assertThat(Check.worst(Fixtures.gateWithLimits(Map.of("nanoTime", 50.0)).check(List.of(preloaded))))
                .isEqualTo(Outcome.COULD_NOT_CHECK);
    }

    @Test
    void aNodeThatWasNeverMeasuredBareIsNotCheckedThoughAnotherWas() {
        Run preloaded = at("12:00:00", "new", 25, Fact.PRELOAD, "on");
        Gate gate = Fixtures.gateWithLimits(Map.of("nanoTime", 50.0));
        for (String node : List.of("localhost", "another")) {
            List<Run> runs = List.of(run("old", 25), at("12:00:00", "new", 26, Fact.NODE, node), preloaded);
            boolean bare = node.equals("localhost");

            assertThat(Check.worst(gate.check(runs)) == Outcome.COULD_NOT_CHECK).isEqualTo(!bare);
            assertThat(Standings.ofAPage(runs, "old", Margins.NONE).kinds())
                    .filteredOn(kind -> kind.isPreloaded())
                    .extracting(KindStanding::outcome)
                    .containsExactly(bare ? Outcome.PASS : Outcome.COULD_NOT_CHECK);
        }
    }

    @ParameterizedTest
    @CsvSource({"-Dcache=HIDDEN, FAIL", "-Xmx1g, PASS"})
    void anEarlierReleasesRunWhoseOptionsAreNowHiddenIsNeverReplaced(String options, Outcome outcome) {
        List<Run> runs = List.of(
                run("old", 25),
                at("09:00:00", "new", 600, Fact.JVM_ARGS, options),
                at("12:00:00", "new", 25, Fact.JVM_ARGS, options));

        assertThat(Standings.ofAPage(runs, "old", Margins.NONE).kinds().get(1).outcome())
                .isEqualTo(outcome);
    }

    @ParameterizedTest
    @CsvSource({
        "2026-03-09T09:00:00Z, r, 2026-03-09",
        "2026-03-09 9:00, r, 2026-03-09",
        "2026/3/9, r, 2026-03-09",
        "2026-03-10T00:30:00.5+02:00, r, 2026-03-09",
        "03/09/2026, 20260309T090000Z-76d702ee, 2026-03-09",
        "03/09/2026, r, 03/09/2026"
    })
    void aRespeltDateIsReadOrTakenFromTheIdButNeverGuessed(String started, String id, String day) {
        Run run = Fixtures.run("a", 30);

        assertThat(DatedRun.of(new Run(
                                id, "a", started, true, run.host(), run.clocksources(), List.of(), "", List.of()))
                        .day())
                .isEqualTo(day);
    }
}

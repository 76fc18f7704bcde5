package clockbench.gate;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Fixtures;
import clockbench.doctor.Brief;
import clockbench.doctor.Diagnosis;
import clockbench.doctor.Evidence;
import clockbench.error.BadInputException;
import clockbench.error.WorkFailedException;
import clockbench.gate.GateResult.Ending;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.result.Run;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class GateResultTest {
    private static GateResult under(double limitNanos, Run run, boolean warnOnly) {
        Gate gate = new Gate(Map.of("nanoTime", limitNanos), true, Optional.empty(), false);
        return GateResult.ofThisMachine(
                gate.check(List.of(run)), List.of(run), warnOnly ? Leniency.WARN_ONLY : Leniency.NONE);
    }

    @Test
    void aSlowClockFailsWithItsCauseAndRemedyAndNoCommandOfOurs() {
        Run slow = Fixtures.run("new", 600);
        GateResult result = under(100, slow, false);

        assertThat(result.ending()).isEqualTo(Ending.FAILED);
        assertThat(Brief.causeAndRemedy(Diagnosis.of(Evidence.of(slow))))
                .hasSizeGreaterThan(1)
                .allSatisfy(line -> assertThat(List.of(result.reason(), result.report()))
                        .allSatisfy(text -> assertThat(text).containsIgnoringWhitespaces(line)));
        assertThat(result.report()).doesNotContain("clockbench doctor");
        assertThat(under(100, slow, true).ending()).isEqualTo(Ending.WARNED);
    }

    @Test
    void aHealthyClockIsNotBlamedAndAPassIsAdvisedNothing() {
        Run healthy = Fixtures.run("new", 25);

        assertThat(under(10, healthy, false).reason()).contains("FAIL  ", "No fault was found in this machine's clock");
        assertThat(under(100, healthy, false).ending()).isEqualTo(Ending.PASSED);
        assertThat(under(100, healthy, false).report()).doesNotContain("No fault");
    }

    @Test
    void anErrorsOwnWordsReachTheLogButNeverTheJunitFile() {
        WorkFailedException thrown = new WorkFailedException("benchmark put failed: SQLException: hunter2");

        assertThat(List.of(
                        GateResult.ofError(thrown),
                        GateResult.unmeasured(thrown),
                        GateResult.ofError(new BadInputException("Unknown option: '-Dpw=hunter2'"))))
                .allSatisfy(result -> {
                    assertThat(result.report() + result.reason()).contains("hunter2");
                    assertThat(result.markdown()).contains("no verdict").doesNotContain("hunter2");
                    assertThat(result.junit()).contains("the gate's log").doesNotContain("hunter2");
                });
    }

    @Test
    void aGateUnderTheLibraryJudgesOnlyThatJvmAndDoesNotAdviseTheLibraryAgain() {
        Gate gate = new Gate(Map.of("nanoTime", 100.0), false, Optional.empty(), true);
        Function<Double, GateResult> withTheLibraryAt = nanos -> {
            Host preloaded = Fixtures.INVARIANT_GUEST.with(Fact.PRELOAD, "on");
            List<Run> runs = List.of(
                    Fixtures.run("new", 600),
                    Fixtures.run("new", preloaded, Fixtures.clocksource("tsc", nanos, Double.NaN)));
            return GateResult.ofThisMachine(gate.check(runs), runs, Leniency.NONE);
        };

        assertThat(withTheLibraryAt.apply(14.0).ending()).isEqualTo(Ending.PASSED);
        assertThat(withTheLibraryAt.apply(590.0).reason()).contains("FAIL").doesNotContain("Try the preload library");
    }
}

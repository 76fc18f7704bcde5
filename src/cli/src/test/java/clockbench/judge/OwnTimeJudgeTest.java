package clockbench.judge;

import static clockbench.Fixtures.empty;
import static clockbench.Fixtures.measuredRow;
import static clockbench.Fixtures.run;
import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Fixtures;
import clockbench.result.OwnTime;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.stats.Estimate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The wait for a CPU is measured and taken out, and what is left of other work's doing is named. */
class OwnTimeJudgeTest {
    /** Returns a row that waited for a CPU three times as long as it ran. */
    private static Row waiting(String benchmark, double fastest, double mean, double asleep, double doubtful) {
        Row measured = measuredRow(benchmark, 1, fastest, 4 * mean, 4 * mean);
        OwnTime own = new OwnTime(
                fastest, fastest, fastest * 1.02, Estimate.ofShares(mean, 0.02, 0.02), 3 * mean, asleep, doubtful);
        return measured.with(own, measured.facts());
    }

    private static Run busy(double inflation, Row row) {
        return run("busy", waiting("baseline", 0.5, 0.5 * inflation, 0, 0), row).withBusy(true);
    }

    @ParameterizedTest
    @CsvSource({
        "1, 200, 207, 0, 0, PASS",
        "1, 400, 414, 0, 0, FAIL",
        "1, 200, 414, 0, 0, FAIL", // More garbage, or a lock, in some iterations only.
        "1, 200, 414, 0, 207, COULD_NOT_CHECK", // The collector waited for a CPU that long.
        "2, 200, 414, 0, 0, COULD_NOT_CHECK", // A shared core may have done it,
        "2, 200, 414, 207, 0, FAIL" // but it does not lengthen a sleep.
    })
    void codeOnABusyMachineIsJudgedByItsOwnTime(
            double inflation, double fastest, double mean, double asleep, double doubtful, Outcome outcome) {
        Run idle = run("idle", empty(1), measuredRow("append", 1, 200, 205, 207));

        assertThat(Fixtures.standing(idle, busy(inflation, waiting("append", fastest, mean, asleep, doubtful)))
                        .outcome())
                .isEqualTo(outcome);
    }

    @ParameterizedTest
    @CsvSource({"37, PASS", "300, FAIL"})
    void aClockWhoseCollectorWaitedServesOnEitherSide(double nanos, Outcome outcome) {
        Run busy = busy(1.1, waiting("instantNow", 36, 88, 0, 45));

        assertThat(Fixtures.standing(busy, run("idle", empty(1), measuredRow("instantNow", 1, nanos, nanos, nanos)))
                        .outcome())
                .isEqualTo(outcome);
        assertThat(Fixtures.standing(run("idle", empty(1), measuredRow("instantNow", 1, 36, 37, 38)), busy)
                        .verdict())
                .isEqualTo(Verdict.SAME);
    }

    @Test
    void aSharedCoreIsNamedWithWhatHelpsAndNobodyIsToldToStopOtherWork() {
        Run idle = run("idle", empty(1), measuredRow("append", 1, 200, 205, 207));

        assertThat(Fixtures.standing(idle, busy(2, waiting("append", 200, 414, 0, 0)))
                        .whyNot()
                        .orElseThrow())
                .contains("core was shared", "--against", "dedicated core")
                .doesNotContain("idle machine");
    }

    @Test
    void withoutTheWaitEvenASlowFastestIterationIsNoProof() {
        Run idle = run("idle", empty(1), measuredRow("append", 1, 200, 205, 207));

        for (double times : List.of(1.0, 3.0)) {
            Run busy = run("busy", empty(2), measuredRow("append", 1, times * 320, times * 400, times * 400))
                    .withBusy(true);
            assertThat(Fixtures.standing(idle, busy).outcome())
                    .isEqualTo(times == 1 ? Outcome.COULD_NOT_CHECK : Outcome.FAIL);
        }
    }
}

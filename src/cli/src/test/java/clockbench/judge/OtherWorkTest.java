package clockbench.judge;

import static clockbench.Fixtures.empty;
import static clockbench.Fixtures.measuredRow;
import static clockbench.Fixtures.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import clockbench.Fixtures;
import clockbench.fleet.RowComparison;
import clockbench.fleet.Standing;
import clockbench.host.Fact;
import clockbench.probe.Probes;
import clockbench.result.Clocksource;
import clockbench.result.FastestIteration;
import clockbench.result.Row;
import clockbench.result.RowNotes;
import clockbench.result.Run;
import clockbench.result.Warning;
import clockbench.stats.Estimate;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Other work explains only what it did to the empty benchmark. */
class OtherWorkTest {
    private static RowComparison compare(Run base, Run candidate) {
        List<RowComparison> rows = Fixtures.standing(base, candidate).compared();
        return rows.get(rows.size() - 1);
    }

    @ParameterizedTest
    @CsvSource({
        "1, 24, 25, SAME, 24",
        "2, 24, 45, SAME, 24", // Only the neighbour differs.
        "2, 40, 45, SLOWER, 40", // The neighbour hides a real difference.
        "1, 24, 100, SLOWER, 80", // 100 / 1.25
        "2, 24, 100, SLOWER, 40" // 100 / (2 * 1.25)
    })
    void aClockCostsItsFastestIterationOrWhatTheEmptyBenchmarkDoesNotExplain(
            double empty, double fastest, double mean, Verdict verdict, double nanos) {
        RowComparison row = compare(
                run("a", empty(1), measuredRow("nanoTime", 1, 24, 25, 25)),
                run("b", empty(empty), measuredRow("nanoTime", 1, fastest, fastest * 1.04, mean)));

        assertThat(row.verdict()).isEqualTo(verdict);
        assertThat(row.costs().candidateNanos()).isCloseTo(nanos, within(1e-9));
    }

    @ParameterizedTest
    @CsvSource({
        "1, 207, 1, 200, 866, SLOWER, 4.18", // Rare stalls, which neither the fastest turn nor the median one holds.
        "1.5, 800, 1.5, 200, 810, SAME, 1.01", // Neighbours that were alike cancel to pass,
        "2, 300, 2, 200, 450, INCONCLUSIVE, 1.5", // but not to fail,
        "1.5, 300, 1.5, 290, 300, INCONCLUSIVE, 1", // and not for the fastest turn.
        "1, 207, 2, 200, 400, INCONCLUSIVE, 1.93", // The neighbour may have done all of it, or none.
        "1, 207, 2, 200, 866, SLOWER, 4.18",
        "2, 400, 1, 400, 414, INCONCLUSIVE, 1.03", // A busy base does not excuse code that is twice as slow.
        "1, 866, 1, 200, 870, SAME, 1"
    })
    void aTeamsOwnCodeIsJudgedByItsMean(
            double baseControl,
            double baseMean,
            double empty,
            double fastest,
            double mean,
            Verdict verdict,
            double ratio) {
        RowComparison row = compare(
                run("a", empty(baseControl), measuredRow("append", 1, 200, 205, baseMean)),
                run("b", empty(empty), measuredRow("append", 1, fastest, fastest + 5, mean)));

        assertThat(row.verdict()).isEqualTo(verdict);
        assertThat(row.ratio()).isCloseTo(ratio, within(0.01));
    }

    @ParameterizedTest
    @CsvSource({"0.5, SLOWER", "0.7, INCONCLUSIVE"})
    void anEmptyBenchmarkThatWasNeverAsFastAsTheBasesShowsANeighbourWhoNeverLeft(double empty, Verdict verdict) {
        Run shared =
                run("b", measuredRow("baseline", 1, empty, 0.8, 0.8), measuredRow("localDateTimeNow", 1, 89, 100, 100));

        assertThat(compare(run("a", empty(1), measuredRow("localDateTimeNow", 1, 68, 70, 70)), shared)
                        .verdict())
                .isEqualTo(verdict);
    }

    @Test
    void aSlowerEmptyBenchmarkExplainsNothingOnAnotherProcessorOrJava() {
        Clocksource slow = new Clocksource(
                "tsc",
                true,
                Probes.NONE,
                List.of(measuredRow("baseline", 1, 2, 2, 2), measuredRow("nanoTime", 1, 60, 62, 62)));
        Run base = run("a", empty(1), measuredRow("nanoTime", 1, 24, 25, 25));

        assertThat(Stream.of(Fact.NODE, Fact.CPU, Fact.JDK)
                        .map(fact -> compare(base, run("b", Fixtures.INVARIANT_GUEST.with(fact, "11"), slow))
                                .verdict()))
                .containsExactly(Verdict.INCONCLUSIVE, Verdict.SLOWER, Verdict.SLOWER);
    }

    @ParameterizedTest
    @CsvSource({"200, 210, PASS", "200, 800, COULD_NOT_CHECK", "400, 800, FAIL"})
    void onABusyMachineARowPassesAsMeasuredOrFailsByItsFastestIteration(double fastest, double mean, Outcome outcome) {
        Run base = run("a", empty(1), measuredRow("append", 1, 200, 205, 207));
        Run calm = run("b", empty(1), measuredRow("append", 1, fastest, mean, mean));

        for (Warning warning : List.of(new Warning.Busy(66), new Warning.Stolen(9))) {
            Run busy = new Run("b", "b", "", true, calm.host(), calm.clocksources(), List.of(warning), "", List.of());
            assertThat(Fixtures.standing(base, busy).outcome()).isEqualTo(outcome);
        }
    }

    @ParameterizedTest
    @CsvSource({"1.9, PASS", "2.1, COULD_NOT_CHECK"})
    void doubtThatReachesTwiceTheBaseIsNoPassWhateverTheBestEstimate(double high, Outcome outcome) {
        Row wide =
                new Row("append", 1, new Estimate(100, 90, 100 * high), OptionalInt.of(6), null, "", null, null, null);

        assertThat(Fixtures.standing(run("a", Fixtures.row("append", 1, 100)), run("b", wide))
                        .outcome())
                .isEqualTo(outcome);
    }

    @ParameterizedTest
    @CsvSource({"2.2, 55, PASS", "1, 44, COULD_NOT_CHECK", "6, 150, COULD_NOT_CHECK", "2.2, 600, FAIL"})
    void aClockOnAllCpusIsLeftToItsRowOnOneThreadOnlyWhereTheEmptyBenchmarkExplainsIt(
            double empty, double mean, Outcome outcome) {
        Row one = measuredRow("nanoTime", 1, 24, 25, 25);
        Run base = run("a", empty(1.2), one, measuredRow("nanoTime", 2, 24, 28, 28.8));
        Run candidate = run("b", empty(empty), one, measuredRow("nanoTime", 2, 24, mean, mean));

        assertThat(Fixtures.standing(
                                List.of(base), candidate, new Margins(OptionalDouble.of(0.5), OptionalDouble.of(15)))
                        .outcome())
                .isEqualTo(outcome);
    }

    @ParameterizedTest
    @CsvSource({
        "1.6, 200, 290, PASS",
        "1.12, 200, 290, COULD_NOT_CHECK",
        "1.6, 260, 290, COULD_NOT_CHECK",
        "2.2, 200, 420, COULD_NOT_CHECK"
    })
    void aDoubtIsSmallWhereTheEmptyBenchmarkExplainsTheMeanAndTheFastestIterationKeepsTheMargin(
            double empty, double fastest, double mean, Outcome outcome) {
        Run base = run("a", empty(1), measuredRow("append", 1, 200, 205, 207));
        Run candidate = run("b", empty(empty), measuredRow("append", 1, fastest, mean, mean));

        assertThat(Fixtures.standing(base, candidate).outcome()).isEqualTo(outcome);
    }

    @ParameterizedTest
    @CsvSource({"200, PASS", "150, COULD_NOT_CHECK", "NaN, COULD_NOT_CHECK"})
    void oneLuckyForkOfTheBaselineDoesNotSetTheFastestIterationToKeep(double repeated, Outcome outcome) {
        Row usual = measuredRow("append", 1, 200, 250, 250);
        Row lucky = new Row(
                "append",
                1,
                usual.cost(),
                usual.forks(),
                null,
                "",
                new FastestIteration(150, 0.3, repeated),
                null,
                usual.mean());
        Standing comparison = Fixtures.standing(run("a", empty(2), lucky), run("b", empty(2), usual));

        assertThat(comparison.outcome()).isEqualTo(outcome);
        assertThat(comparison.whyNot().stream())
                .allMatch(why -> why.contains("fastest iteration took 200 ns against 150"));
    }

    @Test
    void aBaselineWithNoFastestIterationIsNotQuotedAsHavingOne() {
        Row plainJmh = new Row(
                "append", 1, Fixtures.around(200), OptionalInt.of(6), null, "", null, null, new Estimate(200, 90, 300));
        Standing comparison =
                Fixtures.standing(run("a", plainJmh), run("b", empty(1), measuredRow("append", 1, 200, 205, 207)));

        assertThat(comparison.whyNot().orElseThrow()).contains("the baseline's forks disagree, from 90.0 ns to 300 ns");
    }

    @Test
    void aRowThatWasNotInASteadyStateIsNotFailedByItsMean() {
        Row slow = measuredRow("append", 1, 200, 800, 800);
        Row unsteady = new Row(
                "append", 1, slow.cost(), slow.forks(), null, RowNotes.UNSTEADY, slow.fastest(), null, slow.mean());
        RowComparison row =
                compare(run("a", empty(1), measuredRow("append", 1, 200, 205, 207)), run("b", empty(1), unsteady));

        assertThat(row.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(row.note()).contains("steady state", "longer warm-up");
    }

    @ParameterizedTest
    @CsvSource({"1.8, 360, COULD_NOT_CHECK", "1.8, 720, FAIL", "3.1, 600, COULD_NOT_CHECK"})
    void onABusyMachineEvenTheFastestIterationOfSeveralThreadsMayHaveSharedACore(
            double empty, double fastest, Outcome outcome) {
        Run base = run("a", empty(1), measuredRow("append", 2, 200, 205, 207));
        Run calm = run("b", empty(empty), measuredRow("append", 2, fastest, 1.5 * fastest, 1.5 * fastest));
        Run busy = new Run(
                "b", "b", "", true, calm.host(), calm.clocksources(), List.of(new Warning.Busy(60)), "", List.of());

        assertThat(Fixtures.standing(base, busy).outcome()).isEqualTo(outcome);
    }

    @Test
    void aContendedRowIsNotJudgedByTheIterationInWhichItsThreadsMissedEachOther() {
        assertThat(compare(
                                run("a", empty(1), measuredRow("nanoTime", 2, 600, 700, 700)),
                                run("b", empty(1), measuredRow("nanoTime", 2, 600, 2400, 2400)))
                        .verdict())
                .isEqualTo(Verdict.SLOWER);
    }

    @ParameterizedTest
    @CsvSource({"170000, 400000, SAME", "340000, 340000, SLOWER"})
    void aWaitIsJudgedByItsMedianLengthWhateverTheEmptyBenchmarkDid(double median, double mean, Verdict verdict) {
        assertThat(compare(
                                run("a", empty(1), measuredRow("parkNanos", 1, 156_000, 168_000, 175_000)),
                                run("b", empty(2.5), measuredRow("parkNanos", 1, 156_000, median, mean)))
                        .verdict())
                .isEqualTo(verdict);
    }

    @ParameterizedTest
    @ValueSource(strings = {"nanoTime", "append"})
    void withNoEmptyBenchmarkALargeGapIsNobodys(String benchmark) {
        RowComparison row = compare(
                run("a", measuredRow(benchmark, 1, 200, 207, 207)), run("b", measuredRow(benchmark, 1, 200, 866, 866)));

        assertThat(row.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(row.ratio()).isGreaterThan(3);
        assertThat(row.note()).contains("no empty benchmark");
    }

    @ParameterizedTest
    @CsvSource({"nanoTime, 140, INCONCLUSIVE", "append, 140, INCONCLUSIVE", "nanoTime, 25, SAME", "append, 25, SAME"})
    void aQuotasPausesAreNotBlamedOnTheMachine(String benchmark, double mean, Verdict verdict) {
        Run paused = run(
                "b",
                Fixtures.INVARIANT_GUEST.with(Fact.THROTTLED_PERCENT, "60"),
                new Clocksource("tsc", true, Probes.NONE, List.of(empty(1), measuredRow(benchmark, 1, 24, 25, mean))));

        assertThat(compare(run("a", empty(1), measuredRow(benchmark, 1, 24, 25, 25)), paused)
                        .verdict())
                .isEqualTo(verdict);
    }

    @ParameterizedTest
    @CsvSource({"2, 24, 45, INCONCLUSIVE", "2, 40, 45, SLOWER", "1, 24, 26, SAME"})
    void aRunOfTheFirstReleaseIsComparedByWhatWasMeasured(
            double empty, double fastest, double median, Verdict verdict) {
        assertThat(compare(
                                run("a", Fixtures.row("nanoTime", 1, 25)),
                                run("b", empty(empty), measuredRow("nanoTime", 1, fastest, median, median)))
                        .verdict())
                .isEqualTo(verdict);
    }

    @Test
    void pausesAloneDoNotFailCodeWhoseBaseRecordedNoMean() {
        RowComparison row = compare(
                run("a", Fixtures.row("append", 1, 207)), run("b", empty(1), measuredRow("append", 1, 200, 207, 866)));

        assertThat(row.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(row.note()).contains("did not record its mean");
    }

    @ParameterizedTest
    @CsvSource({"0.51, COULD_NOT_CHECK", "0.95, PASS"})
    void onePauseInTheEmptyBenchmarkDoesNotExcuseCodeThatIsSlowInMostIterations(
            double controlsMedian, Outcome outcome) {
        Run base = run("a", empty(1), measuredRow("Cart.add", 1, 200, 205, 206));
        Run slow = run(
                "b", measuredRow("baseline", 1, 0.5, controlsMedian, 1.3), measuredRow("Cart.add", 1, 205, 380, 382));

        assertThat(Fixtures.standing(base, slow).outcome()).isEqualTo(outcome);
    }
}

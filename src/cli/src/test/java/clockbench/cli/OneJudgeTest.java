package clockbench.cli;

import static clockbench.Fixtures.empty;
import static clockbench.Fixtures.measuredRow;
import static clockbench.Fixtures.onNode;
import static clockbench.Fixtures.run;
import static clockbench.Fixtures.save;
import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Ended;
import clockbench.Fixtures;
import clockbench.fleet.Baseline;
import clockbench.gate.Fitness;
import clockbench.result.FastestIteration;
import clockbench.result.Row;
import clockbench.result.RowNotes;
import clockbench.result.Run;
import clockbench.result.store.ResultFiles;
import clockbench.stats.Estimate;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files with known answers, through each command that gives a verdict. */
class OneJudgeTest {
    @TempDir
    Path folder;

    private static Path file(String name) {
        return Fixtures.RESOURCES.resolve("gate/" + name + ".csv");
    }

    private static String verdict(Path base, Path candidate) {
        return Cli.run("compare", base, candidate, "--format=json")
                .json()
                .at("/candidates/0/verdict")
                .asText();
    }

    @ParameterizedTest
    @CsvSource({
        "quiet-base, far-worse, slower, 1",
        "quiet-base, busy-neighbour, same, 0",
        "quiet-base, pool-of-eight, slower, 1",
        "starved, quiet-base, inconclusive, 2",
        "base-of-two-runs, three-times-slower, slower, 1",
        "calm, control-paused-once, slower, 1",
        "calm, stalls-beside-a-starved-control, inconclusive, 2",
        "calm, never-alone, inconclusive, 2",
        "calm, small-method, slower, 1",
        "calm, a-little-slower, slower, 0",
        "calm, one-name-two-machines, slower, 1"
    })
    void theCasesGiveTheirAnswers(String base, String candidate, String verdict, int status) {
        assertThat(verdict(file(base), file(candidate))).isEqualTo(verdict);
        assertThat(Cli.run("check", file(candidate), "--baseline", file(base)).status())
                .isEqualTo(status);
    }

    @ParameterizedTest
    @CsvSource({"busy-neighbour, 0", "far-worse, 1"})
    void aLimitGoesByTheSameInterval(String candidate, int status) {
        assertThat(Cli.run("check", file(candidate), "--max-ns", "nanoTime=50").status())
                .isEqualTo(status);
    }

    @Test
    void aStarvedBaselineIsRefusedWithItsRemedy() {
        assertThat(Cli.run("check", file("quiet-base"), "--baseline", file("starved"))
                        .err())
                .contains("6.00 times", "write the baseline again");
        assertThat(Fitness.canJudgeAnyRow(Baseline.of(ResultFiles.read(file("starved")), List.of())))
                .isFalse();
        assertThat(Fitness.canJudgeAnyRow(Baseline.of(ResultFiles.read(file("busy-neighbour")), List.of())))
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({"25, 0", "45, 2"})
    void onePauseInTheBaselineNeitherStopsAHealthyCandidateNorExcusesASlowOne(double nanos, int status) {
        Row paused = new Row(
                "nanoTime",
                1,
                Fixtures.around(25),
                OptionalInt.of(4),
                null,
                "",
                new FastestIteration(24, 0.02, 24),
                null,
                new Estimate(55, 25, 145));
        Path candidate = save(folder, run("new", empty(1), measuredRow("nanoTime", 1, nanos, nanos, nanos)));

        assertThat(Cli.run("check", candidate, "--baseline", save(folder, run("old", empty(1), paused)))
                        .status())
                .isEqualTo(status);
    }

    @Test
    void aBaselineWithOneUncertainRowIsFitAndNamesThatRow() {
        Run run = run("m", empty(2.2), measuredRow("append", 1, 200, 440, 440), measuredRow("size", 1, 20, 21, 21));
        Baseline baseline = Baseline.of(List.of(run), List.of());

        assertThat(Fitness.canJudgeAnyRow(baseline)).isTrue();
        assertThat(Fitness.uncertainRows(baseline))
                .get()
                .asString()
                .contains("append")
                .doesNotContain("size");
        assertThat(Cli.run("check", save(folder, onNode("a", 1, run)), "--baseline", save(folder, run))
                        .words())
                .contains("WARN the baseline is uncertain about append");
    }

    @Test
    void twoRunsUnderOneIdAreRefusedByName() {
        assertThat(Cli.refused(
                        "check",
                        file("three-times-slower"),
                        file("same-id-other-numbers"),
                        "--max-ns",
                        "nanoTime=1000"))
                .contains("r3");
    }

    @Test
    void everyCommandNamesTheOneSlowNodeOfAPool() {
        String answer = "7 of 8 no slower; node-1 is 3.1 times slower";

        assertThat(Cli.run("check", file("pool-of-eight"), "--baseline", file("quiet-base"))
                        .words())
                .contains("7 of 8 passed. Failed: pool (node-1).");
        assertThat(Cli.run("compare", file("quiet-base"), file("pool-of-eight")).ok())
                .contains(answer);
        assertThat(Cli.run("report", file("quiet-base"), file("pool-of-eight"), "--baseline=old")
                        .ok())
                .contains("node-1");
    }

    @Test
    void twoMachinesOfOneNameAreNotOneThatChanged() {
        assertThat(Cli.run("report", file("calm"), file("one-name-two-machines"), "--baseline=old")
                        .words())
                .contains("avoid new")
                .doesNotContain("got slower", "got faster");
    }

    @Test
    void thePageDoesNotContradictACheckThatPasses() {
        assertThat(Cli.run("report", file("calm"), file("a-little-slower"), "--baseline=old")
                        .words())
                .contains("Take new", "23%")
                .doesNotContain("avoid");
    }

    @Test
    void asABaseAKindIsItsMedianNode() {
        assertThat(verdict(file("pool-of-eight"), file("quiet-base"))).isEqualTo("same");
    }

    @Test
    void thePagesTablesShowTheCostsThatDecidedAndNoTableIsEmpty() {
        org.jsoup.nodes.Document page = Jsoup.parse(
                Cli.run("report", file("quiet-base"), file("busy-neighbour"), "--baseline=old", "--format=html")
                        .ok());

        assertThat(page.text()).contains("27.0", "26.0").doesNotContain("56.0");
        assertThat(page.select("table"))
                .isNotEmpty()
                .allSatisfy(table -> assertThat(table.select("td")).isNotEmpty());
    }

    @Test
    void aNodesLaterRunReplacesItsEarlierButARunThatNamesNoNodeIsStillChecked() {
        Path base = save(folder, run("old", 27));
        Path named = save(folder, onNode("a", 1, run("new", 90)), onNode("A", 2, run("new", 27)));
        Path nameless = save(folder, onNode("", 1, run("new", 90)), onNode("", 2, run("new", 27)));

        assertThat(Cli.run("check", named, "--baseline", base).ok()).contains("NOTE  left out: 5 rows");
        assertThat(Cli.run("check", nameless, "--baseline", base).status()).isEqualTo(1);
        assertThat(Cli.run("check", base, "--baseline", nameless).ok()).contains("left out of the baseline: 5 rows");
        assertThat(verdict(base, nameless)).isEqualTo("slower");
        assertThat(Cli.run("check", nameless, "--baseline", base).words()).contains("That was in an earlier run");
    }

    @Test
    void runsThatCannotBePutInOrderAllCount() {
        Run slowOnAnotherRow =
                onNode("a", 1, run("new", Fixtures.row("nanoTime", 1, 26), Fixtures.row("instantNow", 1, 200)));
        Path both = save(folder, slowOnAnotherRow, onNode("a", 1, run("new", 28)));

        assertThat(Cli.run("compare", save(folder, run("old", 27)), both).ok())
                .contains("is slower than old: instantNow");
    }

    @Test
    void checkNamesEachCandidateThatFailsOrGoesUnchecked() {
        Ended ended = Cli.run(
                "check",
                save(folder, run("a", 90), run("b", 27)),
                save(folder, run("c", 600)),
                save(folder, run("d", Fixtures.row("coarseJni", 1, 9))),
                "--baseline",
                save(folder, run("old", 27)));

        assertThat(ended.status()).isEqualTo(1);
        assertThat(ended.words()).contains("1 of 4 passed. Failed: a and c. Not checked: d.");
    }

    @Test
    void aTeamsOwnRowIsHeldBesideARowNamedNanoTime() {
        IntFunction<Path> costing = nanos ->
                save(folder, run("m" + nanos, Fixtures.row("nanoTime", 1, 25), Fixtures.row("append", 1, nanos)));

        assertThat(Cli.run("check", costing.apply(1000), "--baseline", costing.apply(200))
                        .out())
                .contains("FAIL  append is slower");
    }

    @Test
    void aRowThatWasSkippedIsNoPassAnywhere() {
        Path base = save(folder, run("old", Fixtures.row("nanoTime", 1, 25), Fixtures.row("instantNow", 1, 35)));
        Path skipped = save(
                folder,
                run(
                        "new",
                        Fixtures.row("nanoTime", 1, 25),
                        new Row("instantNow", 1, null, OptionalInt.empty(), null, "it threw", null, null, null)));

        assertThat(Cli.unchecked("check", skipped, "--baseline", base))
                .contains("instantNow was not checked", "it threw");
        assertThat(Cli.run("compare", base, skipped).ok()).contains("new may be slower than old");
        assertThat(Cli.run("report", base, skipped, "--baseline=old").ok()).contains("Could not check new", "it threw");
    }

    @Test
    void aClockThatABusyCpuKeptOffAllCpusIsLeftToItsRowOnOneThread() {
        Path base = save(folder, run("old", Fixtures.row("nanoTime", 1, 25), Fixtures.row("nanoTime", 2, 26)));
        Path busy = save(
                folder,
                run(
                        "new",
                        Fixtures.row("nanoTime", 1, 25),
                        new Row(
                                "nanoTime",
                                2,
                                null,
                                OptionalInt.empty(),
                                null,
                                RowNotes.THREADS_APART,
                                null,
                                null,
                                null)));

        assertThat(Cli.run("check", busy, "--baseline", base).ok())
                .contains("WARN  nanoTime on all CPUs was not checked");
    }

    @Test
    void theNewerRowsChangeNoGateThatDoesNotNameThem() {
        IntFunction<Path> sleeping = nanos ->
                save(folder, run("m" + nanos, Fixtures.row("nanoTime", 1, 25), Fixtures.row("sleepNanos", 1, nanos)));
        Path base = sleeping.apply(170_000);
        Path slow = sleeping.apply(1_100_000);

        assertThat(Cli.run("check", slow, "--baseline", base).ok())
                .contains("NOTE  not compared with the baseline: sleepNanos");
        assertThat(Cli.run("check", slow, "--baseline", base, "--benchmarks=sleepNanos")
                        .status())
                .isEqualTo(1);
    }
}

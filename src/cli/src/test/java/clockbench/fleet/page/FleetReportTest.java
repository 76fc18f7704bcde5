package clockbench.fleet.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import clockbench.Fixtures;
import clockbench.Golden;
import clockbench.cli.Cli;
import clockbench.document.Block;
import clockbench.document.Document;
import clockbench.document.Markup;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.report.ReportedRuns;
import clockbench.result.Clocksource;
import clockbench.result.Row;
import clockbench.result.RowNotes;
import clockbench.result.Run;
import clockbench.stats.Estimate;
import clockbench.stats.Figures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FleetReportTest {
    static final Path SAMPLE = Fixtures.RESOURCES.resolve("sample-fleet.csv");

    @TempDir
    Path folder;

    private static Run at(String started, Run run) {
        return new Run(
                run.id() + started,
                run.label(),
                started,
                true,
                run.host(),
                run.clocksources(),
                List.of(),
                "",
                List.of());
    }

    private static Run on(int day, Run run) {
        return at("2026-03-%02dT09:00:00Z".formatted(day), run);
    }

    private static Run jdk(String version, String label, double nanos) {
        return Fixtures.run(
                label,
                Fixtures.INVARIANT_GUEST.with(Fact.JDK, version),
                Fixtures.clocksource("tsc", nanos, Double.NaN));
    }

    private static Run beside(Run first, Run other) {
        return new Run(
                first.id() + "-2",
                first.label(),
                first.started(),
                true,
                other.host(),
                other.clocksources(),
                List.of(),
                first.id(),
                List.of());
    }

    private static String page(String baseline, Run... runs) {
        return Markup.text().render(Fixtures.page(List.of(runs), baseline));
    }

    private static String headline(String baseline, Run... runs) {
        return ((Block.Callout) Fixtures.page(List.of(runs), baseline).blocks().get(0)).lead();
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "markdown", "html", "mediawiki", "confluence"})
    void theSampleFleetsPageTellsOfTheXenMachineAndOfTheOneThatGotWorseBeforeItsTable(String format) {
        String page = Cli.run("report", SAMPLE, "--baseline", "General-5", "--format", format)
                .ok();

        assertThat(page.substring(0, page.indexOf("vs baseline")))
                .containsSubsequence(
                        "avoid legacy-xen and memory-7: reading the time takes 609 ns on legacy-xen and 76.4 ns on memory-7, against 27.2 ns on general-5.",
                        "legacy-xen has a one-line fix",
                        "memory-7 got slower between 2026-03-16 and 2026-03-23.",
                        "nanoTime from 25.4 ns to 76.4 ns (3.01x)",
                        "clocksource from tsc to kvm-clock",
                        "Kernel from 6.1.112 to 6.8.12",
                        format.equals("html") ? "<circle" : "▃▃▃█")
                .containsOnlyOnce("got slower");
        assertThat(page).containsSubsequence("vs baseline", "Other runs", "2026-03-09");
    }

    @Test
    void scriptsGetEachMachinesVerdictRatioAndChange() {
        Path file = Fixtures.save(
                folder,
                on(9, Fixtures.run("b", 90)),
                on(1, Fixtures.run("b", 30)),
                Fixtures.run("old", 30),
                Fixtures.run("c", 15));

        assertThat(Cli.run("report", file, "--baseline", "old", "--format", "json")
                        .json()
                        .get("machines"))
                .map(m -> List.of(
                                m.get("label").textValue(),
                                m.get("verdict").textValue(),
                                Figures.of(m.get("ratio").doubleValue()),
                                m.get("changed"))
                        .toString())
                .containsExactly("[old, same, 1.00, false]", "[c, faster, 0.50, false]", "[b, slower, 3.00, true]");
        assertThat(Cli.refused("report", file, "--baseline", "odl")).contains("'odl'", "b, old and c");
    }

    @ParameterizedTest
    @ValueSource(strings = {"markdown", "html", "mediawiki", "confluence"})
    void aProfilePutsTheApplicationsCpuChangeFirstAndNoneOfItsNamesOnThePage(String format) throws IOException {
        Path profile = Files.writeString(
                folder.resolve("app.collapsed"),
                "App.main;shop/Cart.<script>{{x}}[[y]];os::javaTimeNanos;clock_gettime 1000\nApp.main;App.work 9000\n");
        Path runs = Fixtures.save(
                folder,
                Fixtures.run("old", 30),
                Fixtures.onNode("a", 1, Fixtures.run("new", 30)),
                Fixtures.onNode("b", 1, Fixtures.run("new", 90)));

        // A tenth of the CPU, at three times the cost on the worst node.
        assertThat(Cli.run("report", runs, "--baseline=old", "--profile", profile, "--format", format)
                        .ok())
                .containsSubsequence("20.0% on new", "avoid new", "taken on old")
                .doesNotContain("<script>", "Cart");
        assertThat(Cli.run("report", runs, "--baseline=old", "--profile", profile, "--format=json")
                        .json()
                        .at("/machines/1/cpu_change")
                        .asDouble())
                .isCloseTo(0.2, within(1e-9));
    }

    @Test
    void aMachineIsTakenOnlyWhereNothingSpeaksAgainstIt() {
        Run old = Fixtures.run("old", 30);
        Row oneFork = new Row(
                "nanoTime", 1, new Estimate(90, Double.NaN, Double.NaN), OptionalInt.of(1), null, "", null, null, null);

        assertThat(headline("old", old, Fixtures.run("new", 15)))
                .isEqualTo("Take new: reading the time takes 15.0 ns on new, against 30.0 ns on old.");
        for (Row unfit : List.of(oneFork, Fixtures.row("other", 1, 30), Fixtures.row("coarseKernelPage", 1, 1.25))) {
            assertThat(headline("old", old, Fixtures.run("new", unfit))).startsWith("Could not check new");
        }
        assertThat(headline("old", Fixtures.run("old", 600), Fixtures.run("new", 600)))
                .startsWith("old and new have a slow");
        assertThat(headline("old", Fixtures.run("old", 600), Fixtures.run("new", 30)))
                .startsWith("Take new")
                .contains("old has a slow");
        assertThat(headline(
                        "old",
                        old,
                        at("2026-03-02T09:00:00Z", Fixtures.run("new", 90)),
                        at("2026-03-02T09:00:09Z", Fixtures.run("new", 30))))
                .startsWith("Stay on old, and avoid new");
        assertThat(headline("old", old, on(9, Fixtures.run("old", 90)), Fixtures.run("new", 90)))
                .endsWith("old is slower than it was.");
        Host demoted = Fixtures.INVARIANT_GUEST.with(Fact.KERNEL_LOG, "tsc-demoted");
        assertThat(page("old", old, Fixtures.run("new", demoted, Fixtures.clocksource("kvm-clock", 30, Double.NaN))))
                .contains("new has a warning about the clock", "\n- new: ");
        assertThat(page("old", old, Fixtures.sweep("new", 600, 60))).contains("to tsc. Even then new is slower.");
    }

    @Test
    void aClockThatWentBackIsAvoidedThoughItIsFast() {
        Clocksource fast = Fixtures.clocksource("tsc", 30, Double.NaN);
        Run unsound = Fixtures.run(
                "new", Fixtures.INVARIANT_GUEST, new Clocksource("tsc", true, Fixtures.probes("vdso", 7), fast.rows()));

        assertThat(headline("old", Fixtures.run("old", 30), unsound))
                .startsWith("Stay on old, and avoid new: the time was seen to go back on new.");
    }

    @Test
    void aMachineIsWorseOnlyWhereCheckWouldFailItWithTheSameMargins() {
        Path old = Fixtures.save(folder, Fixtures.run("old", 30));
        Path young = Fixtures.save(folder, Fixtures.run("new", 39));

        assertThat(Cli.run("check", young, "--baseline", old).status()).isZero();
        assertThat(Cli.run("report", old, young, "--baseline=old").ok())
                .containsSubsequence("Take new", "too little to block a move: new by 9.00 ns (30%).")
                .containsPattern("\nnew +a little slower +1.30x");
        assertThat(Cli.run("report", old, young, "--baseline=old", "--format=json")
                        .json()
                        .at("/machines/1")
                        .toString())
                .contains("\"verdict\":\"slower\",\"passes\":true");

        assertThat(Cli.run("check", young, "--baseline", old, "--margin=10%", "--floor-ns=5")
                        .status())
                .isOne();
        assertThat(Cli.run("report", old, young, "--baseline=old", "--margin=10%", "--floor-ns=5")
                        .ok())
                .contains("avoid new", "by more than 10%")
                .containsPattern("\nnew +worse +1.30x");
    }

    @Test
    void aPageThatLacksItsBaselineSaysSoAndAdvisesNoMachine() {
        for (Run[] runs :
                List.of(new Run[] {Fixtures.run("a", 30)}, new Run[] {Fixtures.run("a", 30), Fixtures.run("b", 600)})) {
            assertThat(headline("old", runs))
                    .startsWith("No verdict yet: this page is waiting for a run of the baseline, old.")
                    .doesNotContain("Take");
        }
    }

    @Test
    void theCostsFileHoldsTheFiguresAndVerdictsOfThePage() {
        Path runs = Fixtures.save(folder, Fixtures.run("old", 30), Fixtures.run("=new", 90));

        assertThat(Cli.run("report", runs, "--baseline=old", "--format=costs")
                        .ok()
                        .lines())
                .startsWith("label,node,jdk,clocksource,benchmark,threads,cost_ns,low_ns,high_ns,against,ratio,verdict")
                .contains(
                        "old,,17.0.1,tsc,nanoTime,1,30.0,29.4,30.6,,,",
                        "\"'=new\",,17.0.1,tsc,nanoTime,1,90.0,88.2,91.8,old,3.00,worse",
                        "\"'=new\",,17.0.1,tsc,coarseKernelPage,1,1.25,1.23,1.28,old,1.00,same");
    }

    @Test
    void aMachineThatPassesIsShownByTheClockThatApplicationsRead() {
        Run old = Fixtures.run("old", Fixtures.row("nanoTime", 1, 30), Fixtures.row("coarseJna", 1, 100));
        Run young = Fixtures.run("new", Fixtures.row("nanoTime", 1, 30), Fixtures.row("coarseJna", 1, 300));

        assertThat(page("old", old, young))
                .contains("Take new: reading the time takes 30.0 ns on new")
                .containsPattern("\nnew +same +1.00x");
    }

    @Test
    void thereIsAChartOnlyWhereCostsLieApart() {
        assertThat(Fixtures.page(List.of(Fixtures.run("a", 30), Fixtures.run("b", 31)), null)
                        .mainChartSvg())
                .isEmpty();
        assertThat(Fixtures.page(List.of(Fixtures.run("a", 30), Fixtures.run("b", 90)), null)
                        .mainChartSvg())
                .isPresent();
    }

    @Test
    void theOpeningOfAHealthyFleetAndOfOneWithASlowMachine() {
        Run old = Fixtures.run("m5.large", 27);
        Run[] healthy = {old, Fixtures.run("m7i.large", 24), Fixtures.run("m7g.large", 35)};
        Run[] slow = {old, Fixtures.run("m7i.large", 24), Fixtures.sweep("c4.large", 830, 25)};

        Golden.assertMatches("page-healthy.txt", opening(healthy));
        Golden.assertMatches("page-slow.txt", opening(slow));
    }

    private static String opening(Run... runs) {
        List<Block> blocks = Fixtures.page(List.of(runs), runs[0].label()).blocks();
        return Markup.terminal().render(new Document("", blocks.subList(0, 2)));
    }

    @Test
    void withNoBaselineTheRowsAreRankedAndComparedWithTheFastest() {
        assertThat(page(null, Fixtures.run("a", 90), Fixtures.run("b", 30), Fixtures.run("c", 32)))
                .contains("Take b or c, and avoid a: reading the time takes 90.0 ns on a, against 30.0 ns on b.")
                .containsPattern("\nb +fastest .*\na +worse +3.00x .*\nc +same +1.07x ");
    }

    @Test
    void eachJvmHasItsRowAndIsHeldToItsLike() {
        Run old = jdk("17.0.1", "old", 30);
        Run young = jdk("17.0.9", "new", 30);

        assertThat(page(
                        "old",
                        old,
                        beside(old, jdk("1.8.0_402", "old", 60)),
                        young,
                        beside(young, jdk("1.8.0_412", "new", 60))))
                .contains("Take new on JDK")
                .containsPattern("new on JDK 8 +same +1.00x")
                .doesNotContain("Changed");
    }

    @Test
    void aChangeStaysFlaggedForFiveRunsAndNamesANewJdk() {
        List<Run> runs = new ArrayList<>(List.of(on(1, jdk("11.0.2", "a", 30))));
        IntStream.rangeClosed(2, 6).forEach(day -> runs.add(on(day, jdk("17.0.1", "a", 90))));
        assertThat(page(null, runs.toArray(Run[]::new)))
                .contains("a on JDK 17 got slower between 2026-03-01 and 2026-03-06.", "JDK from 11.0.2 to 17.0.1");

        runs.add(on(7, jdk("17.0.1", "a", 91)));
        assertThat(page(null, runs.toArray(Run[]::new))).doesNotContain("got slower");
    }

    @Test
    void aNewClocksourceIsFlaggedThoughItCostsTheSame() {
        Run moved = Fixtures.run("a", Fixtures.INVARIANT_GUEST, Fixtures.clocksource("kvm-clock", 31, Double.NaN));

        assertThat(page(null, on(1, Fixtures.run("a", 30)), on(8, moved)))
                .contains("a changed between", "Changed: clocksource from tsc to kvm-clock.");
    }

    @Test
    void aTeamsOwnBenchmarksAreRankedPerOperationAndHideNoClockRun() {
        Run old = Fixtures.run("old", Fixtures.row("Orders.stamp", 1, 100));
        Run young = on(9, Fixtures.run("new", Fixtures.row("Orders.stamp", 1, 250)));

        assertThat(page("old", old, young))
                .contains(
                        "avoid new: Orders.stamp takes 250 ns on new, against 100 ns on old.",
                        "Orders.stamp, ns",
                        "per operation")
                .doesNotContain("per read", "nanoTime");
        assertThat(headline("old", old, young, Fixtures.run("old", 30), Fixtures.run("new", 600)))
                .contains("reading the time takes 600 ns on new");
    }

    @Test
    void thePageDoesNotBlameATeamsCodeForJmhsOwnStopwatch() {
        Row timed = new Row(
                "take", 1, Fixtures.around(1200), OptionalInt.of(6), null, RowNotes.TIMED_PER_CALL, null, null, null);

        assertThat(page("old", Fixtures.run("old", Fixtures.row("take", 1, 50)), Fixtures.run("new", timed)))
                .contains("- new: On take, " + RowNotes.TIMED_PER_CALL);
    }

    @Test
    void jvmsThatTookTurnsGetOneMachinesReportWithTheWorstVerdictFirst() {
        Run first = jdk("17.0.1", "a", 30);
        Clocksource slow = Fixtures.clocksource("tsc", 600, Double.NaN);
        List<Row> rows = ReportedRuns.concat(
                slow.rows(),
                List.of(new Row("coarseFfm", 1, null, OptionalInt.empty(), null, "needs Java 22", null, null, null)));
        Host host = first.host()
                .with(Fact.JDK, "11.0.2")
                .with(Fact.JVM_ARGS, "-Xint")
                .with(Fact.BLACKHOLE, "full");

        assertThat(page(
                        null,
                        beside(first, Fixtures.run("a", host, new Clocksource("tsc", true, slow.probes(), rows))),
                        first))
                .startsWith("The cost of reading the time on a\n\nVerdict: slow.")
                .contains(
                        "That is the verdict on JDK 11.0.2. On JDK 17.0.1 it is ok.",
                        "JVMs on a",
                        "Skipped coarseFfm (JDK 11.0.2, tsc): needs Java 22.")
                .containsPattern("11.0.2 +-Xint +full");
    }

    @Test
    void twoRunsWithOneIdAreRefusedByNameAndTwoCopiesOfOneAreOne() {
        Run run = Fixtures.run("new", 90);
        Run other = Fixtures.run("new", 600);
        Path one = Fixtures.save(folder, run);
        Path clashing = Fixtures.save(
                folder,
                new Run(
                        run.id(),
                        "new",
                        run.started(),
                        true,
                        run.host(),
                        other.clocksources(),
                        List.of(),
                        "",
                        List.of()));

        assertThat(Cli.refused("report", one, clashing)).contains("two runs have the id " + run.id());
        assertThat(Cli.refused("compare", Fixtures.save(folder, Fixtures.run("old", 30)), one, clashing))
                .contains(run.id());
        assertThat(Cli.run("report", one, Fixtures.save(folder, run)).ok())
                .startsWith("The cost of reading the time on new");
    }
}

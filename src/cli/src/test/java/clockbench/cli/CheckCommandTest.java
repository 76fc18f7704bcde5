package clockbench.cli;

import static clockbench.Fixtures.run;
import static clockbench.Fixtures.save;
import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Ended;
import clockbench.Fixtures;
import clockbench.Golden;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.probe.Probes;
import clockbench.result.Clocksource;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.Warning;
import clockbench.stats.Estimate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckCommandTest {
    @TempDir
    Path folder;

    private org.w3c.dom.Element junit() throws Exception {
        return DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("junit.xml").toFile())
                .getDocumentElement();
    }

    @ParameterizedTest
    @CsvSource({"35, 0, 0", "90, 1, 4"})
    void aHarmlessMovePassesAndAHarmfulOneFails(double nanos, int status, int failures) throws Exception {
        Ended ended = Cli.run(
                "check",
                save(folder, run("new", nanos)),
                "--baseline",
                save(folder, run("old", 27)),
                "--junit",
                folder.resolve("junit.xml"));
        assertThat(ended.status()).isEqualTo(status);
        assertThat(ended.out().lines().filter(line -> line.startsWith("FAIL"))).hasSize(failures);
        assertThat(junit().getElementsByTagName("failure").getLength()).isEqualTo(failures);
    }

    @ParameterizedTest
    @CsvSource({
        "27, --max-ns=nanoTime=100, 0, PASS  nanoTime costs 27.0",
        "99, --max-ns=nanoTime=100, 0, WARN  nanoTime",
        "101, --max-ns=nanoTime=100, 2, COULD NOT CHECK  nanoTime",
        "600, --max-ns=nanoTime=100, 1, over the limit of 100 ns",
        "27, --require-vdso, 0, needs no system call",
        "600, --require-vdso, 1, needs a system call"
    })
    void eachRuleExplainsItself(double nanos, String rule, int status, String line) {
        Ended ended = Cli.run("check", save(folder, run("m", nanos)), rule);
        assertThat(ended.status()).isEqualTo(status);
        assertThat(ended.out()).contains(line);
    }

    @ParameterizedTest
    @CsvSource({"healthy, 28", "slow, 830"})
    void theFirstScreen(String machine, double nanos) {
        Golden.assertMatches(
                "check-" + machine + ".txt",
                Cli.run(
                                "check",
                                save(folder, measured("new", nanos)),
                                "--baseline",
                                save(folder, measured("old", 25)),
                                "--require-vdso")
                        .out());
    }

    /** A run as a gate makes it. */
    static Run measured(String label, double nanos) {
        boolean slow = nanos > 200;
        return run(
                label,
                Fixtures.INVARIANT_GUEST,
                new Clocksource(
                        slow ? "hpet" : "tsc",
                        true,
                        Fixtures.probes(slow ? "syscall" : "vdso", 0),
                        List.of(
                                Fixtures.empty(1.04),
                                Fixtures.measuredRow("currentTimeMillis", 1, nanos, nanos + 1, nanos + 1),
                                Fixtures.measuredRow("nanoTime", 1, nanos, nanos + 1, nanos + 1),
                                Fixtures.measuredRow("instantNow", 1, nanos + 10, nanos + 11, nanos + 11))));
    }

    @Test
    void aWarningSaysWhoseRunItIsOf() {
        Run calm = measured("m", 25);
        Path busy = save(
                folder,
                new Run(
                        "r",
                        "busy",
                        "",
                        true,
                        calm.host(),
                        calm.clocksources(),
                        List.of(new Warning.Busy(30)),
                        "",
                        List.of()));

        assertThat(Cli.run("check", save(folder, calm), "--baseline", busy).words())
                .contains("WARN When the baseline was measured: The machine was busy");
        assertThat(Cli.run("check", busy, "--baseline", save(folder, calm)).words())
                .contains("WARN When this run was measured: The machine was busy");
    }

    @Test
    void backwardStepsFailWhateverTheRules() {
        Run run = run(
                "m",
                Host.UNKNOWN,
                new Clocksource("tsc", true, Fixtures.probes("vdso", 2), List.of(Fixtures.row("nanoTime", 1, 25))));
        assertThat(Cli.run("check", save(folder, run), "--require-vdso").out())
                .contains("FAIL  time went back 2 times", "failed");
    }

    @ParameterizedTest
    @CsvSource({
        "124, 0, WARN  nanoTime is probably no slower",
        "126, 2, COULD NOT CHECK  nanoTime could take anything from 1.21"
    })
    void anUndecidedRowPassesOnlyIfItsBestEstimateDoes(double nanos, int status, String line) {
        Ended ended = Cli.run(
                "check",
                save(folder, run("new", Fixtures.row("nanoTime", 1, nanos))),
                "--baseline",
                save(folder, run("old", Fixtures.row("nanoTime", 1, 100))));

        assertThat(ended.status()).isEqualTo(status);
        assertThat(ended.out()).contains(line);
    }

    @Test
    void theVdsoRuleDoesNotApplyOnWindows() {
        Run run = run(
                "m",
                Host.UNKNOWN.with(Fact.KERNEL, "Windows 10 10.0"),
                new Clocksource("unknown", true, Probes.NONE, List.of(Fixtures.row("nanoTime", 1, 25))));

        assertThat(Cli.run("check", save(folder, run), "--require-vdso").ok()).contains("does not apply on Windows");
    }

    @Test
    void aRunThatMeasuredNothingIsNoPass() throws IOException {
        save(folder, run("m", 27));
        Files.createFile(folder.resolve("node-2.csv"));

        assertThat(Cli.unchecked("check", folder, "--require-vdso")).contains("node-2.csv");
    }

    @Test
    void aGateThatCouldCheckNothingIsAnError() throws Exception {
        Path good = save(folder, run("m", 27));
        Path thin = save(
                folder,
                run(
                        "thin",
                        new Row("nanoTime", 1, Fixtures.around(27), OptionalInt.of(1), null, "", null, null, null)));
        Path other = save(
                folder,
                run(
                        "other",
                        Fixtures.row("emptyJni", 1, 8),
                        new Row("coarseJni", 1, null, OptionalInt.empty(), null, "no shim", null, null, null)));
        assertThat(Cli.refused("check", good)).contains("no rule");
        assertThat(Cli.unchecked("check", good, "--max-ns", "nanotime=9")).contains("no measurement of nanotime");
        assertThat(Cli.unchecked("check", other, "--max-ns", "coarseJni=9")).contains("no measurement of coarseJni");
        assertThat(Cli.unchecked("check", good, "--baseline", good, "--benchmarks", "nanoTime,typo"))
                .contains("no measurement of typo");
        assertThat(Cli.unchecked("check", good, "--baseline", other)).contains("no row in common");
        assertThat(Cli.unchecked("check", other, "--require-vdso")).contains("does not record whether");
        assertThat(Cli.unchecked("check", good, "--baseline", thin, "--junit", folder.resolve("junit.xml")))
                .contains("only 1 fork");
        assertThat(junit().getAttribute("errors")).isEqualTo("1");
    }

    @Test
    void aBaselineThatLostItsIntervalPassesNothingAndFailsOnlyWhatIsFarSlower() {
        Row bare = new Row(
                "nanoTime", 1, new Estimate(27, Double.NaN, Double.NaN), OptionalInt.of(6), null, "", null, null, null);
        Path base = save(folder, run("old", bare));
        for (double nanos : List.of(27.0, 90.0)) {
            assertThat(Cli.unchecked("check", save(folder, run("new", nanos)), "--baseline", base))
                    .contains("restore ci_low and ci_high");
        }
        assertThat(Cli.run("check", save(folder, run("new", 900)), "--baseline", base)
                        .status())
                .isOne();
    }

    @ParameterizedTest
    @CsvSource({
        "1, 100, 2",
        "1, 190, 2",
        "1, 220, 1",
        "2, 100, 0",
        "3, 118, 0",
        "3, 124, 2",
        "3, 190, 2",
        "2, 220, 1",
        "4, 140, 1"
    })
    void fewForksPassOnlyOnTheWholeIntervalAndFailOnlyAtTwiceTheBaseline(int forks, double nanos, int status) {
        Row few = new Row("add", 1, Fixtures.around(nanos), OptionalInt.of(forks), null, "", null, null, null);

        assertThat(Cli.run(
                                "check",
                                save(folder, run("new", few)),
                                "--baseline",
                                save(folder, run("old", Fixtures.row("add", 1, 100))))
                        .status())
                .isEqualTo(status);
    }

    @ParameterizedTest
    @CsvSource({"100, 0, 0", "126, 0, 1", "200, 1, 0"})
    void warnIfUndecidedLetsOnlyADoubtBy(double nanos, int status, int skipped) throws Exception {
        Path base = save(folder, run("old", Fixtures.row("add", 1, 100)));
        Path candidate = save(folder, run("new", Fixtures.row("add", 1, nanos)));

        Ended ended = Cli.run(
                "check", candidate, "--baseline", base, "--warn-if-undecided", "--junit", folder.resolve("junit.xml"));

        assertThat(ended.status()).isEqualTo(status);
        assertThat(ended.words().contains("With --warn-if-undecided, that stops nothing"))
                .isEqualTo(skipped == 1);
        assertThat(junit().getAttribute("skipped")).isEqualTo("" + skipped);
        assertThat(Cli.refused("check", candidate, "--baseline", "missing.csv", "--warn-if-undecided"))
                .contains("cannot read");
    }

    @Test
    void slowerCodeIsNotToldToAvoidAMachineAndItsLastLineNamesTheWorstRow() {
        Path base = save(folder, run("old", Fixtures.row("add", 1, 1_000_000), Fixtures.row("size", 1, 10)));
        Path slow = save(folder, run("new", Fixtures.row("add", 1, 9_000_000), Fixtures.row("size", 1, 20)));

        Ended ended = Cli.run("check", slow, "--baseline", base);

        assertThat(ended.words()).contains("9.00 ms against 1.00 ms").doesNotContain("machine", "doctor", "goes back");
        assertThat(ended.err()).hasLineCount(1).contains("The worst: add is slower");
    }

    @Test
    void markdownHasATableInWhichNamesStayText() {
        String name = "add[key=" + Fixtures.HOSTILE + " @team *x*]";
        Path base = save(folder, run("old", Fixtures.row("size", 1, 10), Fixtures.row(name, 1, 100)));
        Path slow = save(folder, run("new", Fixtures.row("size", 1, 10.5), Fixtures.row(name, 1, 300)));
        var tables = List.of(org.commonmark.ext.gfm.tables.TablesExtension.create());

        Ended ended = Cli.run("check", slow, "--baseline", base, "--format=markdown");
        var page = org.jsoup.Jsoup.parse(org.commonmark.renderer.html.HtmlRenderer.builder()
                .extensions(tables)
                .build()
                .render(org.commonmark.parser.Parser.builder()
                        .extensions(tables)
                        .build()
                        .parse(ended.out())));

        assertThat(ended.status()).isOne();
        assertThat(page.select("td").eachText())
                .startsWith("FAIL", name, "100 ns", "300 ns")
                .contains("PASS", "size");
        assertThat(page.select("script, em")).isEmpty();
    }

    @Test
    void aPassUnderTheFloorSaysSo() {
        assertThat(Cli.run("check", save(folder, run("new", 38)), "--baseline", save(folder, run("old", 27)))
                        .words())
                .contains(
                        "PASS nanoTime is within 25% or 15 ns",
                        "11.0 ns slower, and a difference under 15 ns does not count")
                .doesNotContain("no slower");
    }

    @Test
    void everyJvmOfARunIsChecked() {
        Run slow = run(
                "m", Fixtures.INVARIANT_GUEST.with(Fact.JDK, "11.0.2"), Fixtures.clocksource("tsc", 150, Double.NaN));
        assertThat(Cli.run("check", save(folder, run("m", 27), slow), "--max-ns", "nanoTime=100")
                        .out())
                .contains("PASS  m on JDK 17: nanoTime", "FAIL  m on JDK 11: nanoTime");
    }
}

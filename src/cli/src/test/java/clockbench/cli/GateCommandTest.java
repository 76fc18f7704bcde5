package clockbench.cli;

import static clockbench.Fixtures.run;
import static clockbench.Fixtures.save;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import clockbench.Ended;
import clockbench.Fixtures;
import clockbench.gate.Check;
import clockbench.gate.JunitReport;
import clockbench.gate.Leniency;
import clockbench.gate.OnlyOn;
import clockbench.io.AtomicFile;
import clockbench.io.Scratch;
import clockbench.judge.Outcome;
import clockbench.jvm.Jvm;
import clockbench.result.Row;
import clockbench.result.store.ResultFiles;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real forks, into one folder again and again. */
class GateCommandTest {
    @TempDir
    Path folder;

    private Path out() {
        return folder.resolve("gate");
    }

    private Path junit() {
        return out().resolve("TEST-clockbench.xml");
    }

    private List<Path> runFolders() throws IOException {
        try (Stream<Path> entries = Files.list(out())) {
            return entries.filter(Files::isDirectory).toList();
        }
    }

    private Ended gate(Object... options) {
        return Cli.run(
                Stream.concat(Stream.of("gate", "--out", out(), "--label", folder.getFileName()), Stream.of(options))
                        .toArray());
    }

    @Test
    @Tag("process")
    void itMeasuresOnlyWhatItsRulesNeedAndJudgesThatAgainWhileItIsFresh() throws IOException {
        assertThat(gate("--max-ns", "instantNow=1000000", "--rounds", 1).ok())
                .contains("PASS  instantNow", "The gate passed");
        // One fork has no interval, so it took a second.
        assertThat(ResultFiles.read(out()).get(0).active().rows())
                .extracting(Row::benchmark, row -> row.forks().orElse(0))
                .containsExactly(tuple("baseline", 2), tuple("instantNow", 2));
        assertThat(Cli.refused("gate", "--out", out(), "--baseline", out())).contains("would overwrite an input");
        Path notes = Files.writeString(out().resolve("notes.txt"), "mine");
        runFolders().forEach(Scratch::delete);

        assertThat(gate("--max-ns", "instantNow=2000000", "--max-age", "1h").err())
                .contains("Reusing the measurement");
        assertThat(runFolders()).isEmpty();

        // A failure is not believed on two forks, so this one measures.
        Ended failed = gate("--max-ns", "instantNow=0.01", "--max-age", "1h");
        assertThat(failed.status()).isEqualTo(1);
        assertThat(failed.out()).contains("FAIL  instantNow costs");
        assertThat(failed.err()).contains("Round 4, to be sure of instantNow").doesNotContain("Round 5");
        assertThat(junit()).content().contains("failures=\"1\"");
        assertThat(notes).hasContent("mine");

        // The copy in the temporary folder outlives the output folder.
        Scratch.delete(out());
        Ended warned = gate("--max-ns", "instantNow=0.01", "--max-age", "1h", "--warn-only", "--format=csv");
        assertThat(warned.ok()).startsWith("run,label,").isEqualTo(Files.readString(out().resolve("summary.csv")));
        assertThat(warned.err()).contains("Reusing", "FAIL  instantNow costs", "The gate failed");
        assertThat(junit()).content().contains("failures=\"0\"", "<skipped message=\"instantNow costs");
    }

    @ParameterizedTest
    @CsvSource({
        "--max-ns=typo=9, no benchmark named",
        "--max-ns=nanoTim=9, such as nanoTime",
        "--max-age=soon, such as 30m",
        "--no-such-flag, Unknown option",
        "--baseline=missing.csv, cannot read"
    })
    void anEarlierPassNeverOutlivesALaterGate(String fault, String message) {
        AtomicFile.write(
                junit(),
                JunitReport.of(List.of(new Check("max-ns", "nanoTime", Outcome.PASS, "all is well")), Leniency.NONE));

        assertThat(Cli.refused("gate", "--out", out(), "--require-vdso", "--warn-only", fault))
                .contains(message);
        assertThat(junit()).content().contains("errors=\"1\"").doesNotContain("all is well");
    }

    @ParameterizedTest
    @CsvSource({
        "--only-on=elsewhere, PASSED, was skipped",
        "--max-age=soon, UNCHECKED, such as 30m",
        "--rounds=x, UNCHECKED, --rounds"
    })
    void aBuildToolGetsEveryEndingAsData(String option, String ending, String words) throws IOException {
        AtomicFile.write(junit(), JunitReport.ofSkipped("earlier"));
        Path file = folder.resolve("verdict");

        assertThat(gate("--require-vdso=true", "--verdict=" + file, option).out())
                .isEmpty();

        Properties verdict = new Properties();
        verdict.load(new StringReader(Files.readString(file)));
        assertThat(verdict)
                .containsEntry("ending", ending)
                .containsEntry(
                        "files",
                        option.startsWith("--rounds") ? "TEST-clockbench.xml" : "TEST-clockbench.xml,summary.md");
        assertThat(verdict.getProperty("report") + verdict.getProperty("reason"))
                .contains(words);
    }

    @Test
    @Tag("process")
    void aGateThatIsKilledLeavesNoPass() throws Exception {
        AtomicFile.write(
                junit(),
                JunitReport.of(List.of(new Check("max-ns", "nanoTime", Outcome.PASS, "all is well")), Leniency.NONE));
        Process gate = new ProcessBuilder(
                        Jvm.current().executable(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        "-Djava.io.tmpdir=" + folder,
                        Main.class.getName(),
                        "gate",
                        "--require-vdso",
                        "--out",
                        out().toString())
                .start();
        String progress = gate.errorReader()
                .lines()
                .filter(line -> line.contains("s left"))
                .findFirst()
                .orElseThrow();
        List<ProcessHandle> children = gate.descendants().toList();
        gate.destroyForcibly().waitFor();
        children.forEach(ProcessHandle::destroyForcibly);

        assertThat(junit()).content().as(progress).contains("has not finished").doesNotContain("all is well");
    }

    @Test
    void elsewhereItSaysThatItSkipped() {
        assertThat(gate("--require-vdso", "--only-on", "m7i.*,c7?.large").ok())
                .startsWith("The gate was skipped: it is only for m7i.* or c7?.large");
        assertThat(junit()).content().contains("skipped=\"1\"");
        assertThat(OnlyOn.whyNot(List.of("m7i.*"), "M7i.large", "prod")).isEmpty();
        assertThat(OnlyOn.whyNot(List.of("x", "pro?"), "", "prod")).isEmpty();
        assertThat(OnlyOn.whyNot(List.of("m7i"), "m7i.large", "prod")).isPresent();
    }

    @Test
    void aBaselineIsNeverWrittenOverAFile() {
        Path theirs = save(folder, run("old", 25));

        assertThat(Cli.refused("gate", "--out", out(), "--write-baseline", theirs))
                .contains("add --replace");
    }

    @Test
    void replaceTakesOnlyABaselineAndLeavesItAloneUntilTheNewOneIsWhole() throws IOException {
        Path pom = Files.writeString(folder.resolve("pom.xml"), "<project/>");
        Path old = save(folder, run("old", 25));
        String before = Files.readString(old);

        assertThat(Cli.refused("gate", "--out", out(), "--write-baseline", pom, "--replace"))
                .contains("does not read as one");
        assertThat(Cli.refused("gate", "--out", out(), "--write-baseline", old, "--replace", "--rounds=2"))
                .contains("--rounds 4");
        assertThat(Cli.refused("gate", "--out", out(), "--require-vdso", "--replace"))
                .contains("--write-baseline");
        assertThat(pom).hasContent("<project/>");
        assertThat(old).hasContent(before);
    }

    @Test
    @Tag("process")
    void replaceWritesTheNewBaselineOverTheOld() {
        Path old = save(folder, run("old", 25));

        assertThat(gate("--write-baseline", old, "--replace", "--threads=1").ok())
                .contains("Wrote the baseline");
        assertThat(ResultFiles.read(old))
                .extracting(run -> run.label())
                .containsExactly(folder.getFileName().toString());
        assertThat(out().resolve("summary.md")).content().contains("a baseline was written");
    }

    @Test
    void aBaselineWithATeamsOwnRowsAsksForTheirJar() {
        Path base = save(folder, run("old", Fixtures.row("nanoTime", 1, 25), Fixtures.row("shop.Cart.add", 1, 200)));

        assertThat(Cli.run("gate", "--out", out(), "--dry-run", "--baseline", base)
                        .err())
                .contains("name it with --jar");
    }

    @ParameterizedTest
    @ValueSource(strings = {"summary.csv", "TEST-clockbench.xml"})
    void aFileThatItDidNotWriteIsNeverReplaced(String name) throws IOException {
        Path theirs = Files.writeString(folder.resolve(name), "mine");
        assertThat(Cli.refused("gate", "--out", folder, "--require-vdso")).contains("never overwritten");
        assertThat(theirs).hasContent("mine");
    }

    @Test
    void theRulesChooseThePlan() {
        Path base = save(folder, run("old", 25), run("other", 30));
        assertThat(Cli.run("gate", "--out", out(), "--dry-run", "--require-vdso")
                        .ok())
                .containsPattern("Benchmarks: +nanoTime\n")
                .containsPattern("Rounds: +1,");
        assertThat(Cli.run("gate", "--out", out(), "--dry-run", "--baseline", base, "--base-label", "OLD")
                        .ok())
                .contains("currentTimeMillis, nanoTime, ", "instantNow\n");
        assertThat(out()).doesNotExist();
        assertThat(Cli.refused("gate", "--out", out(), "--baseline", base)).contains("--base-label");
        assertThat(Cli.refused("gate", "--out", out(), "--write-baseline", folder.resolve("new.csv"), "--rounds", 3))
                .contains("--rounds 4 or more");
        assertThat(Cli.refused("gate", "--out", out())).contains("no rule");
    }
}

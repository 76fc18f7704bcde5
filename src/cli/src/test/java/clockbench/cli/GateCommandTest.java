package clockbench.cli;

import static clockbench.Fixtures.run;
import static clockbench.Fixtures.save;
import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Ended;
import clockbench.result.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real forks, into one folder again and again. */
class GateCommandTest {
    @TempDir
    Path folder;

    private Path out() {
        return folder.resolve("gate");
    }

    @Test
    void itMeasuresOnlyWhatItsRulesNeedAndCanBeRepeated() throws IOException {
        assertThat(Cli.run("gate", "--out", out(), "--max-ns", "instantNow=1000000", "--rounds", 1)
                        .ok())
                .contains("The gate passed");
        assertThat(Runs.read(List.of(out())).get(0).active().rows())
                .extracting(Row::benchmark)
                .containsExactly("instantNow");
        Path notes = Files.writeString(out().resolve("notes.txt"), "mine");

        Ended failed = Cli.run("gate", "--out", out(), "--max-ns", "nanoTime=0.01", "--rounds", 1);
        assertThat(failed.status()).isEqualTo(1);
        assertThat(failed.out()).contains("FAIL  nanoTime costs");
        assertThat(out().resolve("TEST-clockbench.xml")).content().contains("failures=\"1\"");
        assertThat(out().resolve("summary.csv"))
                .content()
                .contains(",nanoTime,")
                .doesNotContain(",instantNow,");
        assertThat(Cli.refused("gate", "--out", out(), "--baseline", out())).contains("would overwrite an input");

        // A gate that could not check leaves nothing that looks like a result.
        assertThat(Cli.refused("gate", "--out", out(), "--max-ns", "typo=9")).contains("no benchmark named");
        assertThat(out().resolve("TEST-clockbench.xml")).content().contains("errors=\"1\"");
        assertThat(out().resolve("summary.csv")).doesNotExist();
        assertThat(notes).hasContent("mine");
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
        assertThat(Cli.refused("gate", "--out", out(), "--baseline", base, "--base-label", "old", "--rounds", 3))
                .contains("--rounds 4 or more");
        assertThat(Cli.refused("gate", "--out", out())).contains("no rule");
    }
}

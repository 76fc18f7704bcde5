package clockbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Ended;
import clockbench.Fixtures;
import clockbench.result.JarComparison;
import clockbench.result.PairedRow;
import clockbench.result.store.JarComparisonJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A gate with a margin of 5% found one row 10% slower. */
class StoredJarComparisonTest {
    @TempDir
    Path folder;

    private Path file;

    @BeforeEach
    void store() {
        List<PairedRow.Pair> pairs = Stream.of(109.9, 110.0, 110.1)
                .map(nanos -> new PairedRow.Pair(nanos, 100, true, 0, 0))
                .toList();
        PairedRow row = new PairedRow("put", 1, PairedRow.Status.BY_ITERATIONS, "", pairs, List.of("misses"));
        file = folder.resolve(JarComparisonJson.FILE);
        JarComparisonJson.write(file, new JarComparison("", "17", "1.37", "1.21", 0.05, false, List.of(row)));
    }

    @Test
    void itIsCheckedByItsOwnMarginUnlessAnotherIsGiven() throws IOException {
        for (Path named : List.of(folder, file, Files.copy(file, folder.resolve("pr-7.json")))) {
            Ended ended = Cli.run("check", named);
            assertThat(ended.status()).isEqualTo(1);
            assertThat(ended.out()).contains("FAIL  put", "JMH 1.37", "misses").doesNotContain("machine");
            assertThat(ended.err()).contains("The worst: put");
        }
        assertThat(Cli.run("check", file, "--margin", "25%").ok()).contains("PASS  put");
    }

    @Test
    void itIsNoMachine() {
        Path machine = Fixtures.RESOURCES.resolve("format-1-with-means");
        assertThat(Cli.refused("report", file)).contains("compares two jars");
        assertThat(Cli.refused("check", machine, "--baseline", file)).contains("compares two jars");
        assertThat(Cli.refused("check", file, "--require-vdso")).contains("compares two jars");
    }

    @Test
    void theRunBesideItMeetsTheOtherRules() throws IOException {
        Files.copy(Fixtures.RESOURCES.resolve("format-1-with-means/summary.csv"), folder.resolve("summary.csv"));
        assertThat(Cli.run("check", folder, "--max-ns", "nanoTime=1000").out())
                .contains("FAIL  put", "PASS  nanoTime")
                .doesNotContain("skipped");
        assertThat(Cli.run("report", folder, "--format", "markdown").ok()).doesNotContain("| put");
    }

    @ParameterizedTest
    @CsvSource({
        "'110.0', '-1'",
        "'\"margin\"', '\"m\"'",
        "BY_ITERATIONS, SOMEHOW",
        "'\"misses\"', null",
        "'(?s).{9}$', ''"
    })
    void aDamagedFileIsRefused(String pattern, String replacement) throws IOException {
        Files.writeString(file, Files.readString(file).replaceFirst(pattern, replacement));
        assertThat(Cli.refused("check", folder)).contains(JarComparisonJson.FILE, "again");
    }

    @ParameterizedTest
    @CsvSource({
        "--rounds=3, name the new one with --jar",
        "--jar=missing.jar, cannot read missing.jar",
        "--jar=new.jar --rounds=2, --rounds 3 or more",
        "--jar=new.jar --format=csv, text or markdown",
        "--write-baseline=base.csv, leave out the rules",
        "--bogus, Unknown option"
    })
    void aGateThatIsRefusedLeavesNoEarlierComparison(String options, String message) {
        Object[] arguments = Stream.concat(
                        Stream.of("gate", "--out", folder, "--against=old.jar"), Stream.of(options.split(" ")))
                .toArray();
        assertThat(Cli.refused(arguments)).contains(message);
        assertThat(file).doesNotExist();
    }
}

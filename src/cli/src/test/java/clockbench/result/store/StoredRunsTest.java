package clockbench.result.store;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Fixtures;
import clockbench.result.Run;
import clockbench.result.Summariser;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every released format stays readable. A folder here is never edited: a new version gets a folder of its own. */
class StoredRunsTest {
    @ParameterizedTest
    @CsvSource({
        "format-1, 2",
        "format-1-by-turns, 4",
        "format-1-with-means, 3",
        "format-1-with-version, 4",
        "format-1-with-own-time, 4"
    })
    void aReleasedRunOpensWholeFromItsSummaryAndFromItsSamples(String name, int forks) throws IOException {
        Path folder = Fixtures.RESOURCES.resolve(name);
        Run summary = ResultFiles.read(folder.resolve("summary.csv")).get(0);
        String written = SummaryWriter.write(List.of(summary));

        assertThat(SummaryWriter.write(Summariser.runs(new RunFolder(folder).recording())))
                .isEqualTo(written);
        assertThat(summary.active().row("nanoTime", 1).orElseThrow().forks()).hasValue(forks);
        List<Map<String, String>> stored = cells(Files.readString(folder.resolve("summary.csv")));
        assertThat(cells(written))
                .zipSatisfy(stored, (now, then) -> assertThat(now).containsAllEntriesOf(then));
    }

    private static List<Map<String, String>> cells(String csv) throws IOException {
        return CSVFormat.RFC4180.builder().setHeader().get().parse(new StringReader(csv)).stream()
                .map(CSVRecord::toMap)
                .toList();
    }

    @Test
    void aKilledRunOfAnEarlierReleaseShowsNoSecretEither(@TempDir Path killed) throws IOException {
        Path stored = Fixtures.RESOURCES.resolve("format-1-with-means");
        Files.copy(stored.resolve("samples.csv"), killed.resolve("samples.csv"));
        Files.writeString(
                killed.resolve("host.json"),
                Files.readString(stored.resolve("host.json")).replace("-Xms16m", "-Ddb.pw=hunter2"));

        assertThat(SummaryWriter.write(ResultFiles.read(killed)))
                .contains("-Ddb.pw=HIDDEN")
                .doesNotContain("hunter2");
    }
}

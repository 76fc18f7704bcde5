package clockbench.files;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Fixtures;
import clockbench.result.Run;
import clockbench.result.Source;
import clockbench.result.Summariser;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Every released format stays readable. A folder here is never edited: a new version gets a folder of its own. */
class StoredRunsTest {
    private static final Path VERSION_1 = Fixtures.RESOURCES.resolve("format-1");

    @Test
    void version1OpensWholeFromItsSummaryAndFromItsSamples() {
        Run summary = ResultFiles.read(VERSION_1.resolve("summary.csv")).get(0);
        assertThat(SummaryWriter.write(Summariser.runs(new RunFolder(VERSION_1).recording())))
                .isEqualTo(SummaryWriter.write(List.of(summary)));
        assertThat(summary.sources()).extracting(Source::name).containsExactly("tsc", "kvm-clock");
        assertThat(summary.active().probes().clocks()).containsKey("nanoTime");
        assertThat(summary.active().row("nanoTime", 1).orElseThrow().forks()).hasValue(2);
    }
}

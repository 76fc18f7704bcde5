package clockbench.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ErrorReportTest {
    @Test
    void itReplacesOnlyAReportOfOurOwn(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("TEST-clockbench.xml");
        ErrorReport.write(folder, "first");
        ErrorReport.write(folder, "no <x>");
        assertThat(file).content().contains("message=\"no &lt;x&gt;\"").doesNotContain("first");
        Files.writeString(file, "mine");
        ErrorReport.write(folder, "third");
        assertThat(file).hasContent("mine");
    }
}

package clockbench.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReceiptTest {
    @Test
    void onlyAFileThatIsListedAndUnchangedIsTakenAway(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("checks.xml"), "passed");
        Files.writeString(folder.resolve("summary.csv"), "measured");
        Files.writeString(folder.resolve("notes.txt"), "mine");
        new Receipt(folder).write(List.of("checks.xml", "summary.csv", "absent", ""));
        Files.writeString(folder.resolve("summary.csv"), "edited");

        new Receipt(folder).withdraw();

        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("summary.csv", "notes.txt");
    }
}

package clockbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("process")
class ReleasedSurfaceTest {
    /** What {@link Surface} listed for each release. A line is removed only with an upgrade step in the changelog. */
    private static final Path RELEASED = Path.of("src/test/resources/released-surface.txt");

    @Test
    void nothingThatWasReleasedIsMissing(@TempDir Path scratch) throws IOException {
        List<String> missing = new ArrayList<>(Files.readAllLines(RELEASED));
        assertThat(missing).isNotEmpty();
        missing.removeAll(Surface.list(scratch, Path.of("../../scripts/clockbench-sweep")));
        assertThat(missing).as("released names that are gone").isEmpty();
    }
}

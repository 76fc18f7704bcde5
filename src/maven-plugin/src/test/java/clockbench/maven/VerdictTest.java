package clockbench.maven;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VerdictTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aStatusAloneIsNeitherAPassNorAFailure(int status, @TempDir Path folder) throws IOException {
        Path unwritten = Files.createFile(folder.resolve("verdict"));
        assertThatThrownBy(() -> Verdict.read(unwritten, status))
                .isInstanceOf(CannotRunException.class)
                .hasMessageContaining("status " + status + " and no verdict");
    }
}

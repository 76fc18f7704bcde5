package clockbench.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VerdictTest {
    @Test
    void oneWarningLeavesTheOtherLinesAlone() {
        List<String> info = new ArrayList<>();
        List<String> warnings = new ArrayList<>();

        Verdict.log(
                "PASS  a\n      b\nWARN  c\n      d\nNOTE  e\nCOULD NOT CHECK  f\nFAIL  g\nThe end\n",
                info::add,
                warnings::add);

        assertThat(info).containsExactly("PASS  a", "      b", "NOTE  e", "The end");
        assertThat(warnings).containsExactly("WARN  c", "      d", "COULD NOT CHECK  f", "FAIL  g");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aStatusAloneIsNeitherAPassNorAFailure(int status, @TempDir Path folder) throws IOException {
        Path unwritten = Files.createFile(folder.resolve("verdict"));
        assertThatThrownBy(() -> Verdict.read(unwritten, status))
                .isInstanceOf(CannotRunException.class)
                .hasMessageContaining("status " + status + " and no verdict");
    }
}

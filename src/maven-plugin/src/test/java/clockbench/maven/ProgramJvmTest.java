package clockbench.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProgramJvmTest {
    @TempDir
    Path folder;

    @Test
    void theFirstJdkThatIsNewEnoughRunsTheProgram() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("java"), jdk("21.0.1"));
        assertThat(ProgramJvm.firstOf(List.of(folder.resolve("absent"), jdk("1.8.0_402"), jdk("11"), link, jdk("17"))))
                .isEqualTo(link);
    }

    @Test
    void withNoneItSaysHowToNameOne() throws IOException {
        List<Path> old = List.of(jdk("11.0.2"));
        assertThatThrownBy(() -> ProgramJvm.firstOf(old)).hasMessageContaining("-Dclockbench.programJvm=FOLDER");
        assertThatThrownBy(() -> ProgramJvm.named(folder.resolve("11.0.2"))).hasMessageContaining("names Java 11");
    }

    @Test
    void aRunnersVariablesAndThePathAreSearched() {
        assertThat(ProgramJvm.usualPlaces(Map.of("JAVA_HOME_21_X64", "/a", "PATH", "/b:/c", "HOME", "/d"), "/d"))
                .contains(Path.of("/a/bin/java"), Path.of("/c/java"))
                .doesNotContain(Path.of("/d/bin/java"));
    }

    private Path jdk(String version) throws IOException {
        Path java = Files.createFile(
                Files.createDirectories(folder.resolve(version + "/bin")).resolve("java"));
        assertThat(java.toFile().setExecutable(true)).isTrue();
        Files.writeString(folder.resolve(version + "/release"), "JAVA_VERSION=\"" + version + "\"\n");
        return java;
    }
}

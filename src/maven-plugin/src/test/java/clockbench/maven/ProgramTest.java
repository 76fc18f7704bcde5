package clockbench.maven;

import static java.util.Collections.singletonMap;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ProgramTest {
    @Test
    void ofAServicesOptionsOurJvmTakesOnlyTheSwitchesForTheProcessor() {
        assertThat(Program.neededToStart(singletonMap("JAVA_TOOL_OPTIONS", "-Xlog:gc '-XX:UseSVE=0' -XX:+UseG1GC")))
                .containsExactly("-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UnlockDiagnosticVMOptions", "-XX:UseSVE=0");
        assertThat(Program.neededToStart(singletonMap("JAVA_TOOL_OPTIONS", "-Xlog:gc -XX:+UseG1GC")))
                .isEmpty();
    }
}

package clockbench.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JvmOptionsTest {
    private static final Map<String, String> RENAMED = Map.of(
            "CLOCKBENCH_MEASURED_JAVA_TOOL_OPTIONS",
                    " -Xint\t-Da='b c' -agentlib:jdwp=transport=dt_socket,server=y,address=5005",
            "CLOCKBENCH_MEASURED_JDK_JAVA_OPTIONS", "-Dlauncher=1",
            "CLOCKBENCH_MEASURED__JAVA_OPTIONS", "-Xms256m");

    @Test
    void theVariablesApplyInTheOrderThatAJvmGivesThem() {
        JvmOptions options = JvmOptions.of(List.of("-Dtyped"), 17, RENAMED);
        assertThat(options.passed())
                .containsExactly("-Xint", "-Da=b c", "-Dlauncher=1", "-Dtyped", "-Xms256m")
                .isEqualTo(options.all());
        assertThat(options.leftOutInWords().orElseThrow()).endsWith("-agentlib:jdwp");
        assertThat(JvmOptions.of(List.of(), 8, RENAMED).all()).doesNotContain("-Dlauncher=1");
    }

    @Test
    void aVariableThatForksInheritIsRecordedButNotGivenTwice() {
        JvmOptions options = JvmOptions.of(List.of(), 17, Map.of("JAVA_TOOL_OPTIONS", "-Xint"));
        assertThat(options.all()).containsExactly("-Xint");
        assertThat(options.passed()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -Xint                                      | -Xint
            -Dmode=fast                                | -Dmode=HIDDEN
            -Djavax.net.ssl.keyStorePassword=changeit  | -Djavax.net.ssl.keyStorePassword=HIDDEN
            -Dhttps.proxyHost=inner.example            | -Dhttps.proxyHost=HIDDEN
            -Ddb=jdbc:postgresql://inner/db            | -Ddb=HIDDEN
            -Dlogs=/home/some one/logs                 | -Dlogs=HIDDEN
            -Xlog:gc:file=/home/someone/gc.log         | -Xlog:HIDDEN
            -javaagent:/home/someone/apm.jar=key=abc   | -javaagent:PATH/apm.jar
            -XX:OnError=mail someone                   | -XX:OnError=HIDDEN
            """)
    void whatIsPublishedNamesNoUserAndHoldsNoSecret(String argument, String published) {
        assertThat(Redaction.ofArgument(argument)).isEqualTo(published);
    }
}

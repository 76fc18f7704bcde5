package clockbench.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JvmOptionsTest {
    private static final Map<String, String> RENAMED = Map.of(
            "CLOCKBENCH_MEASURED_JAVA_TOOL_OPTIONS",
                    " -Xint\t-Da='1' -agentlib:jdwp=transport=dt_socket,server=y,address=5005",
            "CLOCKBENCH_MEASURED_JDK_JAVA_OPTIONS", "--add-opens java.base/java.lang=ALL-UNNAMED",
            "CLOCKBENCH_MEASURED__JAVA_OPTIONS", "-Xms256m");

    @TempDir
    Path folder;

    private static JvmOptions inheriting(Pattern inheritable, String variable) {
        return JvmOptions.of(List.of(), inheritable, 17, true, Map.of("JDK_JAVA_OPTIONS", variable));
    }

    @Test
    void theVariablesApplyInTheOrderThatAJvmGivesThemAndTypedOptionsWin() {
        JvmOptions options = JvmOptions.of(List.of("-Xlog:gc"), JvmOptions.APPLICATION, 17, true, RENAMED);
        assertThat(options.all())
                .containsExactly(
                        "-Xint", "-Da=1", "--add-opens=java.base/java.lang=ALL-UNNAMED", "-Xms256m", "-Xlog:gc");
        assertThat(options.leftOutInWords().orElseThrow()).endsWith(": -agentlib:jdwp");
        assertThat(JvmOptions.of(List.of(), JvmOptions.APPLICATION, 8, true, RENAMED)
                        .all())
                .containsExactly("-Xint", "-Da=1", "-Xms256m");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -XX:+UseZGC                           | true  | true
            -XX:TieredStopAtLevel=1               | true  | true
            -Xmx8g                                | false | true
            -XX:MaxRAMPercentage=75.0             | false | true
            -XX:+IgnoreUnrecognizedVMOptions      | true  | true
            -XX:UseSVE=0                          | true  | true
            -XX:-UseAESCTRIntrinsics              | true  | true
            -Dthreads=8                           | false | true
            -Dratio=-0.5                          | false | true
            -Dcache.on=TRUE                       | false | true
            -Dverbose                             | false | true
            -Dfile.encoding=UTF-8                 | false | true
            -Duser.language.format=de             | false | true
            -Ddb.pw=x                             | false | false
            -Ddb.host=prod                        | false | false
            -Ddb.host=10.0.0.5                    | false | false
            -Dora=jdbc:oracle:thin:@//db/prod     | false | false
            -Duser.home=home                      | false | false
            -Dcom.sun.management.jmxremote.port=1 | false | false
            -Duser.timezone=Europe/Paris          | false | true
            -Dempty=                              | false | true
            -Dlog4j2.configurationFile=/etc/a.xml | false | false
            -Dlogs=./not-there-yet                | false | false
            -Dconfig=absent.xml,pom.xml           | false | false
            -Dconfig=optional:file:src/a.yml      | false | false
            -Ddb=jdbc:h2:tcp://db/shop            | false | false
            --add-modules=java.sql                | false | true
            -XX:+AlwaysPreTouch                   | false | false
            -XX:+UseEpsilonGC                     | false | false
            -Xlog:gc:file=gc.log                  | false | false
            -Xloggc:gc.log                        | false | false
            -XX:HeapDumpPath=dumps                | false | false
            -XX:StartFlightRecording=filename=a   | false | false
            -XX:OnError=reboot                    | false | false
            -XX:ArchiveClassesAtExit=app.jsa      | false | false
            -javaagent:apm.jar                    | false | false
            -Dcom.sun.management.config.file=a    | false | false
            -XX:+SomeOptionOfALaterJdk            | false | false
            @missing                              | false | false
            """)
    void onlyWhatIsListedIsInherited(String option, boolean byOurBenchmarks, boolean byAJar) {
        assertThat(inheriting(JvmOptions.COLLECTOR_AND_COMPILER, option).all()).hasSize(byOurBenchmarks ? 1 : 0);
        assertThat(inheriting(JvmOptions.APPLICATION, option).all()).hasSize(byAJar ? 1 : 0);
        assertThat(inheriting(JvmOptions.APPLICATION, option).leftOut()).hasSize(byAJar ? 0 : 1);
    }

    @Test
    void filesOfOptionsAreReadAndGoByTheSameList() throws IOException {
        Path flags = Files.writeString(folder.resolve("flags"), "# tuned\n-TieredCompilation\nErrorFile=crash\n");
        Path vm = Files.writeString(folder.resolve("vm"), "-XX:+UseG1GC -Xlog:gc:gc.log -XX:Flags=" + flags);
        Path outer = Files.writeString(
                folder.resolve("outer"),
                "# -Xint\r\n-Da=\"b \\\"c\\\"\\t\\\\ #$1 \\\n   d\" # -Xcomp\r\n-p mods\r\n-XX:VMOptionsFile=" + vm);
        JvmOptions options = inheriting(JvmOptions.APPLICATION, "@" + outer);
        assertThat(options.all()).containsExactly("--module-path=mods", "-XX:+UseG1GC", "-XX:-TieredCompilation");
        assertThat(options.leftOut()).startsWith("-Da=b \"c\"\t\\ #$1 d");
        assertThat(options.leftOutInWords().orElseThrow()).endsWith(": -Da -Xlog -XX:ErrorFile");
    }

    @Test
    void onlyOpenJ9InheritsFromItsOwnVariables() throws IOException {
        Path file = Files.writeString(folder.resolve("options"), "# tuned\n-Xint\n-Xverbosegclog:gc.log\n");
        Map<String, String> variables =
                Map.of("OPENJ9_JAVA_OPTIONS", "-Xgcpolicy:balanced", "IBM_JAVA_OPTIONS", "-Xoptionsfile=" + file);
        JvmOptions openJ9 = JvmOptions.of(List.of(), JvmOptions.APPLICATION, 17, false, variables);
        assertThat(openJ9.all()).containsExactly("-Xgcpolicy:balanced", "-Xint");
        assertThat(openJ9.leftOut()).containsExactly("-Xverbosegclog:gc.log");
        assertThat(JvmOptions.of(List.of(), JvmOptions.APPLICATION, 17, true, variables)
                        .all())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "-XX:+UseParallelGC, -Dnone, -XX:+UseG1GC, -XX:+UseG1GC",
        "-XX:+UseParallelGC, -XX:+UseZGC, -XX:+UseG1GC, -XX:+UseG1GC",
        "-XX:+UseParallelGC, -XX:+UseZGC, -Dnone, -XX:+UseZGC",
        "-XX:+UseParallelGC, -Dnone, -XX:+UseMaximumCompactionOnSystemGC, -XX:+UseParallelGC"
    })
    void thereIsOnlyEverOneCollector(String inherited, String ofTheBenchmark, String typed, String collector) {
        JvmOptions options =
                JvmOptions.of(List.of(typed), JvmOptions.APPLICATION, 17, true, Map.of("_JAVA_OPTIONS", inherited));
        assertThat(options.after(List.of(ofTheBenchmark)))
                .filteredOn(option -> option.matches("-XX:\\+Use\\w{1,9}GC"))
                .containsExactly(collector);
    }

    @ParameterizedTest
    @ValueSource(strings = {"../../scripts/clockbench", "../maven-plugin/src/main/java/clockbench/maven/Program.java"})
    void theLaunchersKnowTheSameVariablesAndProcessorSwitches(String launcher) {
        assertThat(Path.of(launcher))
                .content()
                .contains(JvmOptions.VARIABLES)
                .contains(JvmOptions.PROCESSOR_SWITCH.pattern());
    }

    @ParameterizedTest
    @CsvSource({
        "-Xmx8g, -Dnone, true",
        "-Xms64m, -Dnone, false",
        "-XX:InitialRAMPercentage=70, -Dnone, false",
        "-Dnone, -Xms64m, true",
        "-Dnone, -Xms99999g, false",
        "-Dnone, -XX:InitialRAMPercentage=70, false"
    })
    void aHeapIsTouchedAheadOnlyIfItIsNeitherAServicesNorMostOfTheMemory(String inherited, String own, boolean safe) {
        assertThat(Heap.isSafeToTouch(inheriting(JvmOptions.APPLICATION, inherited), List.of(own)))
                .isEqualTo(safe);
    }
}

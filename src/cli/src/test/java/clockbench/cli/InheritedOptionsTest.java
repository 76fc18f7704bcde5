package clockbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Ended;
import clockbench.jvm.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Real forks in a service's environment. The launcher's part, and a jar's properties, are in the bats tests. */
@EnabledOnOs(OS.LINUX)
@Tag("process")
class InheritedOptionsTest {
    /** The name that the launcher gives to JAVA_TOOL_OPTIONS. */
    private static final String VARIABLE = "CLOCKBENCH_MEASURED_JAVA_TOOL_OPTIONS";

    @TempDir
    Path folder;

    /** Returns what JMH recorded of the fork, its options included. */
    private String measure(Map<String, String> environment, String... options) throws IOException {
        Path out = folder.resolve("run");
        Stream<String> run =
                Stream.of(Main.class.getName(), "run", "--out=" + out, "--rounds=1", "--benchmarks=baseline");
        Ended.java(environment, Stream.concat(run, Stream.of(options)).toArray())
                .ok();
        return Files.readString(out.resolve("jmh").toFile().listFiles()[0].toPath());
    }

    /** Returns the option that names a stand-in: a script that ends in this JVM. */
    private String standIn(String script) throws IOException {
        Path java = Files.writeString(
                folder.resolve("java"),
                "#!/bin/bash\n" + script + "exec '" + Jvm.current().executable() + "' \"$@\"\n");
        assertThat(java.toFile().setExecutable(true)).isTrue();
        return "--jvm=" + java;
    }

    @Test
    void theDoctorStartsWherePlainJavaDoes() {
        String guarded = "-XX:+IgnoreUnrecognizedVMOptions -XX:+UseConcMarkSweepGC";
        Ended ended = Ended.java(Map.of("JAVA_TOOL_OPTIONS", guarded), Main.class.getName(), "doctor", "--format=json");
        assertThat(ended.status()).as(ended.toString()).isLessThan(2);
        assertThat(ended.json().at("/probes/read_path").isTextual()).isTrue();
    }

    @Test
    void aCollectorThatIsTypedReplacesTheInheritedOne() throws IOException {
        assertThat(measure(Map.of(VARIABLE, "-XX:+UseParallelGC"), "--jvm-arg=-XX:+UseG1GC"))
                .contains("-XX:+UseG1GC")
                .doesNotContain("UseParallelGC");
    }

    @Test
    void aJvmThatCrashesWithoutAProcessorSwitchGetsItAtEveryStart() throws IOException {
        String crashing = standIn("""
                [[ $* == *-XX:UseSVE=0* ]] || { echo SIGILL | tee "$0.crashed"; exit 134; }
                set -- -XX:+IgnoreUnrecognizedVMOptions "$@"
                """);
        assertThat(measure(Map.of(VARIABLE, "-XX:UseSVE=0"), crashing)).contains("-XX:UseSVE=0");
        assertThat(folder.resolve("java.crashed")).doesNotExist();
    }

    @Test
    void openJ9InheritsItsCollectorFromItsOwnVariablesAndNotItsLog() throws IOException {
        String openJ9 = standIn("""
                [[ "$OPENJ9_JAVA_OPTIONS $IBM_JAVA_OPTIONS $*" != *-Xverbosegclog* ]] || touch "$0.log"
                [[ $* != *-XshowSettings* ]] || echo 'java.vm.name = Eclipse OpenJ9 VM'
                set -- -XX:+IgnoreUnrecognizedVMOptions "$@"
                """);
        Map<String, String> variables = Map.of(
                "OPENJ9_JAVA_OPTIONS", "-Xgcpolicy:balanced -Xverbosegclog:a", "IBM_JAVA_OPTIONS", "-Xverbosegclog:b");
        assertThat(measure(variables, openJ9)).contains("-Xgcpolicy:balanced");
        assertThat(folder.resolve("java.log")).doesNotExist();
    }
}

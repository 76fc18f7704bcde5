package clockbench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import clockbench.Ended;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import one.convert.Arguments;
import one.convert.JfrToFlame;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Signals, other users and namespaces are in impact.bats. */
@EnabledOnOs(OS.LINUX)
@Tag("process")
class ImpactOfRealJvmsTest {
    private static final String THIS_JDK = System.getProperty("java.home");

    @TempDir
    static Path classes;

    @TempDir
    Path folder;

    @BeforeAll
    static void compile() {
        RunningWorkload.compileForJava8(classes);
    }

    private static JsonNode impact(Path profile) {
        return Cli.run("impact", profile, "--format=json").json();
    }

    private static Ended attach(RunningWorkload jvm, Object... more) {
        return Cli.run(Stream.concat(
                        Stream.of("impact", "--yes", "--seconds=1", "--format=json", "--pid", jvm.pid()),
                        Stream.of(more))
                .toArray());
    }

    private static String refusal(RunningWorkload jvm) {
        Ended ended = attach(jvm);
        assertThat(ended.status()).as(ended.toString()).isEqualTo(2);
        return ended.err();
    }

    private static void assertFindsTheClockAndItsCallers(JsonNode json) {
        assertThat(json.path("clock_share").asDouble()).as(json.toString()).isGreaterThan(0.1);
        assertThat(json.at("/callers/0/name").asText()).isIn(RunningWorkload.CALLERS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"JDK8_HOME", "", "JDK25_HOME"})
    void aPidGivesTheCallerAndTheProcessRunsOn(String variable) throws IOException {
        String jdk = variable.isEmpty() ? THIS_JDK : RunningWorkload.jdk(variable);
        try (RunningWorkload jvm = RunningWorkload.start(jdk, classes, "clock")) {
            Ended ended = attach(jvm, "--save", folder.resolve("saved"));
            ended.ok();
            assertFindsTheClockAndItsCallers(ended.json());
            assertThat(ended.err()).contains("stays loaded in process " + jvm.pid());
            for (String key : List.of("samples", "clock_share", "callers")) {
                assertThat(impact(folder.resolve("saved")).get(key))
                        .isEqualTo(ended.json().get(key));
            }
            assertThat(jvm.process().isAlive()).isTrue();
            assertThat(jvm.isBeingSampled()).isFalse();
            assertThat(jvm.hasPrintedMore()).isFalse();
            assertThat(Path.of(System.getProperty("java.io.tmpdir")))
                    .isDirectoryNotContaining("glob:**/clockbench-impact-*");
        }
    }

    @Test
    void aJvmThatReadsNoClockShowsNextToNone() throws IOException {
        try (RunningWorkload jvm = RunningWorkload.start(THIS_JDK, classes, "plain")) {
            assertThat(attach(jvm).json().path("clock_share").asDouble(1)).isLessThan(0.05);
        }
    }

    @Test
    void aProcessThatIsNoJvmIsNotSignalled() throws IOException {
        Process shell = new ProcessBuilder(
                        "sh", "-c", "trap 'echo signalled' QUIT; echo ready; read -r line; echo over")
                .start();
        assertThat(shell.inputReader().readLine()).isEqualTo("ready");
        assertThat(Cli.refused("impact", "--pid", shell.pid())).contains("(sh) is no JVM");
        shell.getOutputStream().close();
        assertThat(shell.inputReader().lines()).containsExactly("over");
    }

    @ParameterizedTest
    @CsvSource({
        "-XX:+UsePerfData, -XX:+DisableAttachMechanism, has attaching turned off",
        "-XX:-UsePerfData, -XX:+DisableAttachMechanism, has attaching turned off",
        "-XX:+UsePerfData, -XX:-EnableDynamicAgentLoading, -XX:+EnableDynamicAgentLoading"
    })
    void aJvmThatForbidsItGetsTheRemedyAndPrintsNothing(String counters, String flag, String message)
            throws IOException {
        try (RunningWorkload jvm = RunningWorkload.start(THIS_JDK, classes, "clock", counters, flag)) {
            assertThat(refusal(jvm)).contains(message);
            assertThat(jvm.hasPrintedMore()).isFalse();
        }
    }

    @Test
    void somebodyElsesRecordingGoesOn() throws IOException {
        Path theirs = folder.resolve("theirs");
        String agent = "-agentpath:" + RunningWorkload.agent(folder) + "=start,event=cpu,collapsed,file=" + theirs;
        try (RunningWorkload jvm = RunningWorkload.start(THIS_JDK, classes, "clock", agent)) {
            assertThat(refusal(jvm)).contains("already being profiled");
            assertThat(jvm.isBeingSampled()).isTrue();
        }
        assertThat(theirs).content().contains("Workload.main");
    }

    /** Records a fixed amount of work, from the JVM's start. */
    private Path record(String option, int work) {
        Ended.process(Map.of(), THIS_JDK + "/bin/java", option, "-cp", classes, Workload.class.getName(), "clock", work)
                .ok();
        return folder.resolve("real.jfr");
    }

    private Path recordWithAsyncProfiler(String options, int work) throws IOException {
        return record(
                "-agentpath:" + RunningWorkload.agent(folder) + "=start," + options + ",file="
                        + folder.resolve("real.jfr"),
                work);
    }

    @Test
    void theJdksFlightRecorderIsRefused() {
        assertThat(Cli.refused("impact", record("-XX:StartFlightRecording=filename=" + folder.resolve("real.jfr"), 2)))
                .contains("Flight Recorder", "no native frames", "--pid");
    }

    @Test
    void asyncProfilersJfrAgreesWithItsCollapsedStacksAndCountsNoWallClockSample() throws IOException {
        Path jfr = recordWithAsyncProfiler("event=cpu,interval=2ms,wall=5ms", 6);
        Path collapsed = folder.resolve("real.collapsed");
        JfrToFlame.convert(jfr.toString(), collapsed.toString(), new Arguments("--cpu", "-o", "collapsed"));
        JsonNode json = impact(jfr);
        assertFindsTheClockAndItsCallers(json);
        for (String key : List.of("samples", "clock_share", "kernel_share", "callers")) {
            assertThat(json.get(key)).as(key).isEqualTo(impact(collapsed).get(key));
        }

        assertThat(json.path("warnings").toString()).containsPattern("Left out: \\d+ samples");

        Path packed = folder.resolve("real.jfr.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
            Files.copy(jfr, out);
        }
        assertThat(impact(packed)).isEqualTo(json);

        byte[] whole = Files.readAllBytes(jfr);
        Files.write(jfr, Arrays.copyOf(whole, whole.length / 2));
        assertThat(Cli.refused("impact", jfr)).contains("unfinished");
        Files.write(packed, whole);
        Files.write(packed, Files.readAllBytes(jfr), StandardOpenOption.APPEND);
        assertThat(impact(packed).path("warnings").toString()).contains("cut off");
    }

    @ParameterizedTest
    @ValueSource(strings = {"flat=200,traces=200", "flamegraph"})
    void aRecordingOfPageFaultsIsNotTakenForCpuTime(String format) throws IOException {
        Path profile = folder.resolve("faults");
        record(
                "-agentpath:" + RunningWorkload.agent(folder) + "=start,event=page-faults," + format + ",file="
                        + profile,
                2);
        assumeTrue(Files.exists(profile) || System.getenv("CI") != null, "this user may not use perf events");

        JsonNode json = impact(profile);
        assertThat(json.path("verdict").asText()).isNotEqualTo("does-not-matter");
        assertThat(json.path("warnings").toString()).contains("another event than CPU time");
    }

    /** Sampling starts after the JVM has, since its start reads the clock and has frames without a name. */
    @Test
    void aCpuRecordingOfAProgramThatReadsNoClockGetsAnAllClear() throws IOException {
        try (RunningWorkload jvm = RunningWorkload.start(THIS_JDK, classes, "plain")) {
            Path agent = RunningWorkload.agent(folder);
            tellProfiler(jvm, agent, "start,event=cpu,interval=1ms");
            long enough = cpuMillis(jvm) + 2500;
            while (cpuMillis(jvm) < enough) {
                LockSupport.parkNanos(50_000_000);
            }
            tellProfiler(jvm, agent, "stop,flamegraph,file=" + folder.resolve("graph"));
            tellProfiler(jvm, agent, "flat=999,traces=999,file=" + folder.resolve("text"));
        }
        for (String form : List.of("graph", "text")) {
            JsonNode json = impact(folder.resolve(form));
            assertThat(json.path("verdict").asText()).as(json.toString()).isEqualTo("does-not-matter");
        }
    }

    private static long cpuMillis(RunningWorkload jvm) {
        return jvm.process().info().totalCpuDuration().orElseThrow().toMillis();
    }

    private static void tellProfiler(RunningWorkload jvm, Path agent, String options) {
        Ended.process(Map.of(), THIS_JDK + "/bin/jcmd", jvm.pid(), "JVMTI.agent_load", agent, '"' + options + '"')
                .ok();
    }

    @ParameterizedTest
    @ValueSource(strings = {"event=wall", "alloc=1k"})
    void aRecordingOfSomethingElseIsRefused(String options) throws IOException {
        assertThat(Cli.refused("impact", recordWithAsyncProfiler(options, 1))).contains("no CPU samples");
    }

    @Test
    @Tag("slow")
    void aRecordingMadeJointlyWithTheFlightRecorderIsRead() throws IOException {
        Path jfr = recordWithAsyncProfiler("event=cpu,jfrsync=profile", 20);
        assertFindsTheClockAndItsCallers(impact(jfr));
    }
}

package clockbench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import clockbench.Ended;
import clockbench.Fixtures;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ImpactCommandTest {
    @TempDir
    Path folder;

    private Path profile(String text) throws IOException {
        return Files.writeString(folder.resolve("profile"), text);
    }

    private static JsonNode impact(Object... arguments) {
        return Cli.run(Stream.concat(Stream.of("impact", "--format=json"), Stream.of(arguments))
                        .toArray())
                .json();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a/App.main;a/App.tick;clock_gettime@@GLIBC_2.17;[vdso]                                  | a.App.tick | 0
            a/App.tick_[j];[vdso]                                                                   | a.App.tick | 0
            a.App.tick;os::javaTimeMillis()                                                         | a.App.tick | 0
            a/App.tick;java/time/Instant.now;java/time/Clock.currentInstant;JVM_GetNanoTimeAdjustment | a.App.tick | 0
            a/App.tick;java/util/Date.<init>;libjvm.so`os::javaTimeMillis                           | a.App.tick | 0
            java;La/App:::tick;os::javaTimeNanos;__GI___clock_gettime;do_syscall_64;read_hpet        | a.App.tick | 1
            a/App.tick;[vdso];entry_SYSCALL_64_[k];xen_clocksource_get_cycles_[k]                   | a.App.tick | 1
            C2 CompilerThread0;Compile::Optimize;__vdso_clock_gettime                               | Compile::Optimize | 0
            a/App.my method;__kernel_clock_gettime                                                  | a.App.my method | 0
            """)
    void aClockReadIsCountedOnceForItsCaller(String stack, String caller, int inKernel) throws IOException {
        JsonNode json = impact(profile("\uFEFF\r\n" + stack + " 30\r\n\r\na/App.main 70"));
        assertThat(json.path("clock_share").asDouble()).isEqualTo(0.3);
        assertThat(json.path("kernel_share").asDouble()).isEqualTo(0.3 * inKernel);
        assertThat(json.path("callers").findValuesAsText("name")).containsExactly(caller);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a/App.nanoTimeout",
                "a/App.nanoTime",
                "a/App.clock_gettime",
                "java/lang/System.nanoTimeout",
                "my_clock_gettime_wrapper",
                "schedule_[k];sched_clock_[k];kvm_sched_clock_read_[k];pvclock_clocksource_read_[k]",
                "a/App.x;os::current_thread_cpu_time;clock_gettime"
            })
    void aLookalikeIsNoClockRead(String stack) throws IOException {
        assertThat(impact(profile(stack + " 5\n")).path("clock_share").asDouble(-1))
                .isZero();
    }

    @Test
    void theProjectionScalesOnlyTheClocksShare() throws IOException {
        Path profile = profile("a/App.tick;[vdso] 30\na/App.main 70\n");
        Path from = Fixtures.save(folder, Fixtures.sweep("old", 600, 30));
        JsonNode moved = impact(profile, "--from", from, "--to", Fixtures.save(folder, Fixtures.run("new", 60)))
                .at("/projections/0");
        assertThat(moved.path("cpu_change").asDouble()).isCloseTo(0.3 * (60.0 / 600 - 1), within(1e-9));
        assertThat(moved.path("cpu_change").asDouble())
                .isStrictlyBetween(
                        moved.path("cpu_change_low").asDouble(),
                        moved.path("cpu_change_high").asDouble());
        assertThat(Cli.run("impact", profile, "--from", from).ok())
                .containsPattern("clocksource tsc .* -28.5%")
                .containsPattern("coarseKernelPage .* -29.9%")
                .contains("assumes");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            ignoreLeadingAndTrailingWhitespace = false,
            value = {
                "FLR\0\0\2|jfrconv",
                "<!DOCTYPE html>|jfrconv",
                "a;b 1\\na;b|line 2: no sample count",
                "\\n|no samples"
            })
    void anotherFormatIsRefusedWithTheWayToConvertIt(String text, String message) throws IOException {
        assertThat(Cli.refused("impact", profile(text.replace("\\n", "\n")))).contains(message);
    }

    private JsonNode profileForReal(String workload) throws IOException {
        Path agent = folder.resolve("libasyncProfiler.so");
        String platform = System.getProperty("os.arch").equals("amd64") ? "/linux-x64/" : "/linux-arm64/";
        try (InputStream library = getClass().getResourceAsStream(platform + agent.getFileName())) {
            Files.copy(library, agent);
        }
        Path profile = folder.resolve("real.collapsed");
        Ended.java(
                        Map.of(),
                        "-agentpath:" + agent + "=start,event=itimer,interval=4ms,collapsed,file=" + profile,
                        Workload.class.getName(),
                        workload,
                        20)
                .ok();
        return impact(profile);
    }

    @Test
    @org.junit.jupiter.api.condition.EnabledOnOs(org.junit.jupiter.api.condition.OS.LINUX)
    void aRealJvmThatReadsTheClockShowsALargeShareAndItsCallers() throws IOException {
        JsonNode json = profileForReal("clock");
        assertThat(json.path("clock_share").asDouble()).isGreaterThan(0.2);
        assertThat(json.path("callers").findValuesAsText("name").subList(0, 2))
                .containsExactlyInAnyOrder(
                        "clockbench.cli.Workload.stampRequests", "clockbench.cli.Workload.expireSessions");
    }

    @Test
    @org.junit.jupiter.api.condition.EnabledOnOs(org.junit.jupiter.api.condition.OS.LINUX)
    void aRealJvmThatDoesNotShowsNextToNone() throws IOException {
        assertThat(profileForReal("plain").path("clock_share").asDouble(1)).isLessThan(0.02);
    }

    @Test
    @Tag("slow")
    void fiveHundredMegabytesOfDistinctCallersFitASmallHeap() throws IOException {
        Path profile = folder.resolve("huge");
        String root = "com/example/service/SomeLayer.invoke;".repeat(6);
        long lines = 2_000_000;
        try (Writer out = Files.newBufferedWriter(profile)) {
            out.write("a/App.heavy;[vdso] " + 2 * lines + "\n");
            for (int i = 0; i < lines; i++) {
                out.write(root + "com/example/Generated" + i + ".call;" + (i % 2 == 0 ? "[vdso] 2\n" : "memcpy 2\n"));
            }
        }
        assertThat(Files.size(profile)).isGreaterThan(500_000_000);
        JsonNode json = Ended.java(Map.of(), "-Xmx128m", Main.class.getName(), "impact", profile, "--format", "json")
                .json();
        assertThat(json.path("clock_share").asDouble()).isEqualTo(0.75);
        assertThat(json.at("/callers/0/share").asDouble()).isEqualTo(0.5);
    }
}

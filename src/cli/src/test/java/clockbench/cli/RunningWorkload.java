package clockbench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** A real JVM that runs {@link Workload} until it is closed. */
record RunningWorkload(Process process) implements AutoCloseable {
    static final List<String> CALLERS =
            List.of("clockbench.cli.Workload.stampRequests", "clockbench.cli.Workload.expireSessions");

    static void compileForJava8(Path classes) {
        String clocksource = "src/test/java/clockbench/cli/Workload.java";
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "--release",
                                "8",
                                "-proc:none",
                                "-Xlint:-options",
                                "-d",
                                classes.toString(),
                                clocksource))
                .isZero();
    }

    /** Returns the JDK that a variable names. Only CI must have them all. */
    static String jdk(String variable) {
        assumeTrue(System.getenv(variable) != null || System.getenv("CI") != null, variable + " is not set");
        assertThat(System.getenv(variable)).as(variable).isNotNull();
        return System.getenv(variable);
    }

    /** Unpacks an async-profiler that is not the program's own. */
    static Path agent(Path folder) throws IOException {
        Path agent = folder.resolve("libasyncProfiler.so");
        String platform = System.getProperty("os.arch").equals("amd64") ? "/linux-x64/" : "/linux-arm64/";
        try (InputStream library = RunningWorkload.class.getResourceAsStream(platform + agent.getFileName())) {
            Files.copy(library, agent);
        }
        return agent;
    }

    static RunningWorkload start(String javaHome, Path classes, String work, String... options) throws IOException {
        List<String> command = new ArrayList<>(List.of(javaHome + "/bin/java", "-cp", classes.toString()));
        command.addAll(List.of(options));
        command.addAll(List.of(Workload.class.getName(), work, "2000"));
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        BufferedReader output = process.inputReader();
        assertThat(output.lines().anyMatch("started"::equals)).isTrue();
        return new RunningWorkload(process);
    }

    long pid() {
        return process.pid();
    }

    /** Asks the kernel, and not the profiler: sampling needs perf events or timers. */
    boolean isBeingSampled() throws IOException {
        Path proc = Path.of("/proc/" + pid());
        try (Stream<String> maps = Files.lines(proc.resolve("maps"))) {
            return maps.anyMatch(line -> line.contains("[perf_event]"))
                    || !Files.readString(proc.resolve("timers")).isEmpty();
        }
    }

    boolean hasPrintedMore() throws IOException {
        return process.inputReader().ready();
    }

    /** Ends the JVM in good order, so that its recordings are written. */
    @Override
    public void close() {
        process.toHandle().destroy();
        process.onExit().join();
    }
}

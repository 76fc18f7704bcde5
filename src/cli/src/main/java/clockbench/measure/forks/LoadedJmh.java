package clockbench.measure.forks;

import clockbench.error.Causes;
import clockbench.error.WorkFailedException;
import clockbench.io.Scratch;
import clockbench.jvm.Jvm;
import clockbench.measure.suite.Harness;
import clockbench.measure.suite.HarnessLoader;
import clockbench.measure.suite.Suite;
import clockbench.measure.suite.Workload;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Our own JMH, and that of a team's jar. JMH takes its forks' class path and blackhole mode from system properties. */
final class LoadedJmh implements AutoCloseable {
    private static final String CLASS_PATH = "java.class.path";

    private final String programsClassPath = System.getProperty(CLASS_PATH);
    private final HarnessLoader ours = new HarnessLoader(Stream.of(programsClassPath.split(File.pathSeparator, -1))
            .map(Path::of)
            .toList());
    private final HarnessLoader teams;
    private final Scratch stopwatchJars;
    private final String ourClassPath;
    private final String teamsClassPath;

    LoadedJmh(Suite suite, List<Jvm> jvms) {
        suite.blackhole(jvms).select();
        teams = new HarnessLoader(suite.jar().stream().toList());
        try {
            stopwatchJars = new Scratch();
            ourClassPath = stopwatchJar(suite, true) + File.pathSeparator + programsClassPath;
            // The team's jar comes before the program's, so that its forks take only the hooks from ours.
            teamsClassPath = suite.jar().isEmpty()
                    ? ourClassPath
                    : String.join(
                            File.pathSeparator,
                            stopwatchJar(suite, false),
                            suite.jar().get().toString(),
                            programsClassPath);
        } catch (IOException e) {
            throw new WorkFailedException(
                    "cannot copy JMH's classes to the temporary folder: " + Causes.of(e)
                            + "; make room there, or name another in TMPDIR",
                    e);
        }
    }

    private String stopwatchJar(Suite suite, boolean ofOurs) throws IOException {
        Path file = stopwatchJars.path().resolve(ofOurs ? "ours.jar" : "teams.jar");
        StopwatchJar.write(
                file,
                ofOurs ? ours : teams,
                suite.workloads().stream()
                        .filter(workload -> workload.isOurs() == ofOurs)
                        .map(workload -> workload.method().generatedClass())
                        .toList());
        return file.toString();
    }

    /** Sets the class path for the workload's fork, so a fork of another JMH must not be launched meanwhile. */
    Harness readyFor(Workload workload) {
        System.setProperty(CLASS_PATH, workload.isOurs() ? ourClassPath : teamsClassPath);
        return (workload.isOurs() ? ours : teams).harness();
    }

    @Override
    public void close() {
        System.setProperty(CLASS_PATH, programsClassPath);
        try (stopwatchJars;
                ours) {
            teams.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

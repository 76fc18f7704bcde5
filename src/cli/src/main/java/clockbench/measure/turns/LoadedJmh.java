package clockbench.measure.turns;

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

    private final String ownClassPath = System.getProperty(CLASS_PATH);
    private final HarnessLoader ours = new HarnessLoader(
            Stream.of(ownClassPath.split(File.pathSeparator, -1)).map(Path::of).toList());
    private final String teamsClassPath;
    private final HarnessLoader teams;

    LoadedJmh(Suite suite, List<Jvm> jvms) {
        suite.blackhole(jvms).select();
        teams = new HarnessLoader(suite.jar().stream().toList());
        // The team's jar comes first, so that its forks take only the turn hook from ours.
        teamsClassPath = suite.jar().map(jar -> jar + File.pathSeparator).orElse("") + ownClassPath;
    }

    /** Sets the class path for the workload's fork, so a fork of the other JMH must not be starting meanwhile. */
    Harness readyFor(Workload workload) {
        System.setProperty(CLASS_PATH, workload.isOurs() ? ownClassPath : teamsClassPath);
        return (workload.isOurs() ? ours : teams).harness();
    }

    @Override
    public void close() {
        System.setProperty(CLASS_PATH, ownClassPath);
        try {
            ours.close();
            teams.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

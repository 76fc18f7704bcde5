package clockbench.measure;

import clockbench.bench.Catalogue;
import clockbench.result.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;

/**
 * Archives of the classes that a fork loads, one for each JVM that can make one. Start-up is most of a run's time, and
 * an archive takes a third off it. It changes no compiled code, and a JVM that cannot use it starts without.
 */
final class ClassArchives implements AutoCloseable {
    private static final int SINCE = 13;

    /** Making one takes as long as it saves over this many forks. */
    private static final int WORTHWHILE_FORKS = 10;

    private final Map<Jvm, Path> files = new HashMap<>();

    /** A team's own benchmarks are left as they would run without us. */
    ClassArchives(Harness harness, Schedule schedule, int rounds) {
        Suite suite = schedule.suite();
        if (suite.jar().isEmpty() && suite.workloads().size() * rounds > WORTHWHILE_FORKS) {
            schedule.jvms().stream()
                    .distinct()
                    .filter(jvm -> jvm.hotSpot() && jvm.feature() >= SINCE)
                    .forEach(jvm -> make(harness, suite, jvm));
        }
    }

    private void make(Harness harness, Suite suite, Jvm jvm) {
        Workload sample = Workload.of(new Task(Catalogue.BASELINE.method(), 1));
        try {
            Path folder = Files.createTempDirectory("clockbench");
            Path file = folder.resolve("classes.jsa");
            // For an exit by a signal. They are deleted in the reverse of this order.
            folder.toFile().deleteOnExit();
            file.toFile().deleteOnExit();
            files.put(jvm, file);
            List<String> command = new ArrayList<>(suite.command(jvm, sample));
            command.add("-XX:ArchiveClassesAtExit=" + file);
            Pilot.runAlone(harness, sample, command, new ForkLog());
        } catch (IOException | ExecutionException e) {
            // As with an agent, a full disk, or a class path that is not all jars.
            Optional.ofNullable(files.remove(jvm)).ifPresent(ClassArchives::delete);
        }
    }

    /** Returns the option that makes a fork use its JVM's archive. */
    Optional<String> argument(Jvm jvm) {
        return Optional.ofNullable(files.get(jvm)).filter(Files::exists).map(file -> "-XX:SharedArchiveFile=" + file);
    }

    @Override
    public void close() {
        files.values().forEach(ClassArchives::delete);
    }

    private static void delete(Path file) {
        file.toFile().delete();
        file.resolveSibling("").toFile().delete();
    }
}

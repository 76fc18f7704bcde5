package clockbench.measure.forks;

import clockbench.error.WorkFailedException;
import clockbench.io.Scratch;
import clockbench.jvm.Jvm;
import clockbench.measure.suite.Suite;
import clockbench.measure.suite.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Archives of the classes that a fork loads, one for each JVM that can make one. Start-up is most of a run's time, and
 * an archive takes a third off it. It changes no compiled code, and a JVM that cannot use it starts without.
 */
final class ClassArchives implements AutoCloseable {
    private static final int SINCE = 14;

    /** An archive that is moved to a random address is rewritten in each fork's own memory, and so is not shared. */
    private static final List<String> MAP_IN_PLACE =
            List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:ArchiveRelocationMode=0");

    /** Making one takes as long as it saves over this many forks. */
    private static final int WORTHWHILE_FORKS = 10;

    private static final String FILE = "classes.jsa";

    private final Map<Jvm, Scratch> folders = new HashMap<>();

    /** A team's own benchmarks are left as they would run without us. */
    ClassArchives(LoadedJmh jmh, Schedule schedule, int rounds) {
        Suite suite = schedule.suite();
        if (suite.jar().isEmpty() && suite.workloads().size() * rounds > WORTHWHILE_FORKS) {
            schedule.jvms().stream()
                    .distinct()
                    .filter(jvm -> jvm.hotSpot() && jvm.feature() >= SINCE)
                    .forEach(jvm -> make(jmh, suite, jvm));
        }
    }

    private void make(LoadedJmh jmh, Suite suite, Jvm jvm) {
        Workload sample = Workload.of(Workload.EMPTY_BENCHMARK);
        try {
            Scratch folder = new Scratch();
            folders.put(jvm, folder);
            Path file = folder.path().resolve(FILE);
            List<String> command = new ArrayList<>(suite.command(jvm, sample));
            command.addAll(options("-XX:ArchiveClassesAtExit=" + file));
            Fork.runWhole(jmh.readyFor(sample), sample, command);
        } catch (IOException | WorkFailedException e) {
            // As with an agent, a full disk, a class path that is not all jars, or an option that this JVM lacks.
            Optional.ofNullable(folders.remove(jvm)).ifPresent(Scratch::close);
        }
    }

    /** Returns the options that make a fork use its JVM's archive. */
    List<String> arguments(Jvm jvm) {
        Path file = folders.containsKey(jvm) ? folders.get(jvm).path().resolve(FILE) : null;
        return file != null && Files.exists(file) ? options("-XX:SharedArchiveFile=" + file) : List.of();
    }

    private static List<String> options(String archive) {
        return Stream.concat(MAP_IN_PLACE.stream(), Stream.of(archive)).toList();
    }

    @Override
    public void close() {
        folders.values().forEach(Scratch::close);
    }
}

package clockbench.cli;

import clockbench.compare.ComparedMachine;
import clockbench.error.BadInputException;
import clockbench.files.ResultFiles;
import clockbench.result.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Opens the runs that a user names. */
final class Runs {
    static final String DESCRIPTION = "A run folder, its summary.csv, or a plain JMH result file.";

    private Runs() {}

    static List<Run> read(List<Path> paths) {
        return Run.distinct(paths.stream().flatMap(path -> ResultFiles.read(path).stream()));
    }

    /**
     * Returns one machine's runs, in a group for each JVM. A file that holds several machines is refused unless a label
     * picks one, since it would be a guess which is meant.
     *
     * @param remedy tells the user how to pick one
     */
    static List<List<Run>> ofOneMachine(Path path, @Nullable String label, String remedy) {
        List<Run> all = read(List.of(path));
        List<Run> runs = label == null ? all : labelled(all, label.strip());
        if (runs.isEmpty()) {
            throw new BadInputException(path + " holds no machine labelled '" + label + "'; it has " + labels(all));
        }
        long machines = runs.stream().map(Run::label).distinct().count();
        if (machines > 1) {
            throw new BadInputException(
                    path + " holds " + machines + " machines (" + labels(runs) + ") where one is needed; " + remedy);
        }
        return ComparedMachine.groups(runs);
    }

    /** Returns one machine on its active clocksource, once for each JVM. */
    static List<ComparedMachine> jvmsOfOneMachine(Path path) {
        return ComparedMachine.allOf(ofOneMachine(path, null, "keep only the rows with one label"), null, "");
    }

    /** Takes the label as it was typed or, where no machine has that, in any letter case. */
    private static List<Run> labelled(List<Run> runs, String label) {
        List<Run> exact = runs.stream().filter(run -> run.label().equals(label)).toList();
        return exact.isEmpty()
                ? runs.stream()
                        .filter(run -> run.label().equalsIgnoreCase(label))
                        .toList()
                : exact;
    }

    private static String labels(List<Run> runs) {
        List<String> labels = runs.stream().map(Run::label).distinct().toList();
        return labels.stream().limit(8).collect(Collectors.joining(", ", "", labels.size() > 8 ? " and more" : ""));
    }
}

package clockbench.cli;

import clockbench.analysis.Side;
import clockbench.analysis.Summariser;
import clockbench.error.BadInputException;
import clockbench.result.ResultFiles;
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
        return Run.distinct(paths.stream().flatMap(path -> Summariser.runs(ResultFiles.read(path)).stream()));
    }

    /** Refuses a file that holds several machines, since it would be a guess which is meant. */
    static Side oneMachine(Path path, @Nullable String clocksource, String option) {
        List<List<Run>> machines = Side.machines(read(List.of(path)));
        if (machines.size() > 1) {
            throw new BadInputException(path + " holds " + machines.size() + " machines ("
                    + machines.stream()
                            .limit(5)
                            .map(runs -> runs.get(0).label())
                            .collect(Collectors.joining(", "))
                    + ") where one is needed; keep only the rows with one label");
        }
        return Side.of(machines.get(0), clocksource, option);
    }

    static Side oneMachine(Path path) {
        return oneMachine(path, null, "");
    }
}

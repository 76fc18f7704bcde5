package clockbench.cli;

import clockbench.fleet.BaseMachines;
import clockbench.judge.ComparedMachine;
import clockbench.result.DistinctRuns;
import clockbench.result.Labels;
import clockbench.result.Run;
import clockbench.result.store.ResultFiles;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens the runs that a user names. */
final class Runs {
    static final String DESCRIPTION =
            "A run folder or a folder of them, a summary.csv, a plain JMH result, or - for standard input.";

    private Runs() {}

    /** Reads many machines' runs. Whatever is passed over gets a warning. */
    static List<Run> read(List<Path> paths, Console console) {
        return DistinctRuns.of(ResultFiles.read(paths, console::say).stream());
    }

    static List<Run> ofOneKind(Path path, @Nullable String label, String remedy, Console console) {
        return Labels.ofOneKind(path.toString(), read(List.of(path), console), label, remedy);
    }

    /** Returns one kind of machine as a base, once for each JVM. */
    static List<ComparedMachine> jvmsOfOneMachine(Path path, Console console) {
        return BaseMachines.of(ofOneKind(path, null, "keep only the rows with one label", console), console::say);
    }
}

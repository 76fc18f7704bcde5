package clockbench.cli;

import clockbench.fleet.MachineKind;
import clockbench.judge.RunCosts;
import clockbench.result.DistinctRuns;
import clockbench.result.Labels;
import clockbench.result.Run;
import clockbench.result.store.ResultFiles;
import java.nio.file.Path;
import java.util.List;

/** Opens the runs that a user names. */
final class Runs {
    static final String DESCRIPTION =
            "A run folder or a folder of them, a summary.csv, a plain JMH result, or - for standard input.";

    private Runs() {}

    /** Reads many machines' runs. Whatever is passed over gets a warning. */
    static List<Run> read(List<Path> paths, Console console) {
        return read(paths, ResultFiles.Joining.WITHIN_EACH_PATH, console);
    }

    static List<Run> read(List<Path> paths, ResultFiles.Joining joining, Console console) {
        return DistinctRuns.of(ResultFiles.read(paths, joining, console::say).stream());
    }

    /** Returns the median node of one kind of machine, once for each JVM. */
    static List<RunCosts> jvmsOfOneMachine(Path path, Console console) {
        List<Run> runs = Labels.ofOneKind(
                path.toString(), read(List.of(path), console), null, "keep only the rows with one label");
        return MachineKind.allOf(runs).stream().map(MachineKind::median).toList();
    }
}

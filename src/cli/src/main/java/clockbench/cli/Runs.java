package clockbench.cli;

import clockbench.error.BadInputException;
import clockbench.fleet.MachineKind;
import clockbench.judge.ComparedMachine;
import clockbench.result.DistinctRuns;
import clockbench.result.Labels;
import clockbench.result.Run;
import clockbench.result.store.ResultFiles;
import java.nio.file.Path;
import java.util.ArrayList;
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

    /**
     * Returns the runs of one kind of machine. A file that holds several kinds is refused unless a label picks one, since it
     * would be a guess which is meant.
     *
     * @param remedy tells the user how to pick one
     */
    static List<Run> ofOneKind(Path path, @Nullable String label, String remedy, Console console) {
        List<Run> all = read(List.of(path), console);
        List<Run> runs = label == null ? all : Labels.matching(all, label.strip());
        if (runs.isEmpty()) {
            throw new BadInputException(path + " holds no machine labelled '" + label + "'; it has " + Labels.of(all));
        }
        long machines = runs.stream().map(Run::label).distinct().count();
        if (machines > 1) {
            throw new BadInputException(
                    path + " holds " + machines + " machines (" + Labels.of(runs) + ") where one is needed; " + remedy);
        }
        return runs;
    }

    /** Returns what stands for some runs as a base: for each JVM, the latest run of the median node. */
    static List<ComparedMachine> medians(List<Run> runs, Console console) {
        List<ComparedMachine> medians = new ArrayList<>();
        for (MachineKind kind : MachineKind.allOf(runs)) {
            ComparedMachine median = kind.median();
            if (kind.runCount() > 1) {
                console.say("Of the " + kind.runCount() + " runs of " + kind.name() + ", the base is "
                        + median.run().id() + ": the latest"
                        + (kind.nodes().size() == 1 ? "." : " of the median node, " + median.member() + "."));
            }
            medians.add(median);
        }
        return medians;
    }

    /** Returns one kind of machine as a base, once for each JVM. */
    static List<ComparedMachine> jvmsOfOneMachine(Path path, Console console) {
        return medians(ofOneKind(path, null, "keep only the rows with one label", console), console);
    }
}

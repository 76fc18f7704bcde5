package clockbench.cli;

import clockbench.error.BadInputException;
import clockbench.fleet.Sides;
import clockbench.result.Labels;
import clockbench.result.Run;
import clockbench.result.store.ResultFiles;
import clockbench.stats.Estimate;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How the files that a user names make a baseline. */
final class BaselineOptions {
    @Option(
            names = "--base-label",
            paramLabel = "TEXT",
            description = "The baseline's label, where its file holds many machines.")
    private @Nullable String label;

    @Option(
            names = "--pool",
            description = "Take each side's plain JMH files as rounds of one run, and put their forks together.")
    private boolean pool;

    boolean hasLabel() {
        return label != null;
    }

    /** Returns how plain JMH's files are joined: as the user asked, or else in the command's usual way. */
    ResultFiles.Joining joining(ResultFiles.Joining usual) {
        return pool ? ResultFiles.Joining.POOLED : usual;
    }

    /**
     * Reads the baseline. A candidate's run that lies among its files does not count as a second machine.
     *
     * @param candidatePaths where the candidates were read from
     */
    List<Run> open(Path path, List<Path> candidatePaths, List<Run> candidates, Console console) {
        List<Run> all = Runs.read(List.of(path), joining(ResultFiles.Joining.WITHIN_EACH_PATH), console);
        Path absolute = path.toAbsolutePath().normalize();
        boolean sharesFiles = candidatePaths.stream()
                .map(other -> other.toAbsolutePath().normalize())
                .anyMatch(other -> other.startsWith(absolute) || absolute.startsWith(other));
        if (!sharesFiles) {
            all = all.stream().map(BaselineOptions::toldFromACopy).toList();
        } else if (pool || isJoinedWithACandidate(Sides.of(all, candidates))) {
            throw new BadInputException("the baseline " + path
                    + " and the candidates would share JMH's files; give each side a folder of its own");
        }
        List<Run> runs =
                label == null && all.stream().map(Run::label).distinct().count() > 1
                        ? Sides.of(all, candidates).baseline()
                        : all;
        String remedy = runs.stream().allMatch(Run::isPlainJmh)
                ? "if they are rounds on one machine, add --pool, or else name one with --base-label"
                : "name one with --base-label";
        return Labels.ofOneKind(path.toString(), runs, label, remedy);
    }

    /** A plain JMH file has no id but its digest, so only its path tells it from another file with the same figures. */
    private static Run toldFromACopy(Run run) {
        return run.isPlainJmh() ? run.withId(run.id() + "-baseline") : run;
    }

    /** Tells whether a file of the candidates' went into one of the baseline's runs, as a module of it. */
    private static boolean isJoinedWithACandidate(Sides sides) {
        Set<Estimate> costs =
                plainJmhMeans(sides.candidates(), sides.baseline()).collect(Collectors.toSet());
        return plainJmhMeans(sides.baseline(), sides.candidates()).anyMatch(costs::contains);
    }

    private static Stream<Estimate> plainJmhMeans(List<Run> runs, List<Run> otherSide) {
        return runs.stream()
                .filter(run -> run.isPlainJmh() && !otherSide.contains(run))
                .flatMap(run -> run.active().rows().stream())
                .flatMap(row -> Stream.ofNullable(row.mean()));
    }
}

package clockbench.result.store;

import clockbench.io.TextFile;
import clockbench.result.Labels;
import clockbench.result.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Opens whatever a user names as a run, and leaves nothing out in silence. */
public final class ResultFiles {
    private static final Path DASH = Path.of("-");
    private static final int MOST_NAMED = 12;

    private ResultFiles() {}

    /**
     * What some paths held. Each text is a sentence with no full stop.
     *
     * @param runs never empty
     * @param unfinished runs that left nothing to read
     * @param passedOver what is no run
     */
    public record Found(List<Run> runs, List<String> unfinished, List<String> passedOver) {}

    /** Which of plain JMH's files make one run. Files from different JDKs never do. */
    public enum Joining {
        /** Those under one named folder, if they share no benchmark. Each path may be another machine's. */
        WITHIN_EACH_PATH,
        /** Those under any of the paths, if they share no benchmark. The paths may be the modules of one build. */
        ACROSS_PATHS,
        /** All of them. Files that share a benchmark are rounds of one run, and their forks are put together. */
        POOLED
    }

    /** Reads them all, and warns of whatever it passes over. */
    public static List<Run> read(List<Path> paths, Consumer<String> warn) {
        return read(paths, Joining.WITHIN_EACH_PATH, warn);
    }

    public static List<Run> read(List<Path> paths, Joining joining, Consumer<String> warn) {
        Found found = find(paths, joining);
        Stream.concat(found.unfinished.stream(), found.passedOver.stream())
                .forEach(why -> warn.accept("Warning: " + why + "."));
        return found.runs;
    }

    /** Reads a file, or a run folder. */
    public static List<Run> read(Path path) {
        JobMarks jobs = new JobMarks();
        JmhSuiteFolders plainJmh = new JmhSuiteFolders();
        List<Run> runs = new ArrayList<>(read(path, jobs, plainJmh));
        jobs.requireEveryPod();
        runs.addAll(plainJmh.runs());
        return runs;
    }

    /** Returns clockbench's own runs, and adds a file of plain JMH's to {@code plainJmh}. */
    private static List<Run> read(Path path, JobMarks jobs, JmhSuiteFolders plainJmh) {
        if (path.equals(DASH)) {
            return ResultText.parse(
                    TextFile.STANDARD_INPUT,
                    TextFile.readStandardInput(),
                    jobs,
                    file -> plainJmh.add(Path.of(TextFile.STANDARD_INPUT), file));
        }
        if (Files.isDirectory(path)) {
            return new RunFolder(path).read();
        }
        return ResultText.parse(path.toString(), TextFile.read(path), jobs, file -> plainJmh.add(path, file));
    }

    /** Reads files, {@code -} for standard input, run folders, and folders that hold any of those. */
    public static Found find(List<Path> named) {
        return find(named, Joining.WITHIN_EACH_PATH);
    }

    public static Found find(List<Path> named, Joining joining) {
        List<Path> paths = RunFolders.withoutIgnored(named);
        List<Run> runs = new ArrayList<>();
        List<Path> empty = new ArrayList<>();
        List<Path> others = new ArrayList<>();
        JobMarks jobs = new JobMarks();
        JmhSuiteFolders plainJmh = new JmhSuiteFolders();
        for (Path path : paths) {
            RunFolders found = RunFolders.of(path);
            for (Path run : found.runs()) {
                if (RunFolders.isStub(run)) {
                    empty.add(run);
                } else {
                    runs.addAll(read(run, jobs, plainJmh));
                }
            }
            for (Path file : found.loose()) {
                if (RunFolders.looksLikeResults(file)) {
                    runs.addAll(read(file, jobs, plainJmh));
                } else {
                    (file.toFile().length() == 0 && String.valueOf(file).matches("(?i).*(sv|log|json)")
                                    ? empty
                                    : others)
                            .add(file);
                }
            }
            if (joining == Joining.WITHIN_EACH_PATH) {
                runs.addAll(plainJmh.runs());
                plainJmh = new JmhSuiteFolders();
            }
            others.addAll(found.others());
        }
        runs.addAll(joining == Joining.POOLED ? plainJmh.pooled() : plainJmh.runs());
        jobs.requireEveryPod();
        if (runs.isEmpty()) {
            // Reading the first path as a run throws the error that explains why it is none.
            runs.addAll(read(empty.isEmpty() ? paths.get(0) : empty.get(0)));
        }
        return new Found(
                runs,
                empty.stream()
                        .map(path -> path + " was skipped: its run left no samples")
                        .toList(),
                others.isEmpty()
                        ? List.of()
                        : List.of("skipped, as no run or result: "
                                + Labels.listed(
                                        others.stream().map(Path::toString).toList(), MOST_NAMED)));
    }
}

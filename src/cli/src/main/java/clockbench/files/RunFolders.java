package clockbench.files;

import clockbench.error.BadInputException;
import clockbench.error.Causes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Finds the run folders in a folder that a user names. */
public final class RunFolders {
    /** Enough for results/WEEK/MACHINE/RUN, and little enough that naming a home folder by mistake ends soon. */
    private static final int DEEPEST = 3;

    private RunFolders() {}

    /** Returns the run folders under a folder, in the order of their names, or else the path itself. */
    public static List<Path> expand(Path path) {
        List<Path> found = under(path, DEEPEST).toList();
        return found.isEmpty() ? List.of(path) : found;
    }

    /** Tells whether a run claimed the folder, and ended before it had measured anything. */
    static boolean isStub(Path path) {
        return Files.isDirectory(path)
                && !holdsResults(path)
                && (wasClaimed(path) || entries(path).isEmpty());
    }

    private static Stream<Path> under(Path path, int depth) {
        if (!Files.isDirectory(path)) {
            return Stream.empty();
        }
        if (holdsResults(path) || wasClaimed(path)) {
            return Stream.of(path);
        }
        return depth == 0
                ? Stream.empty()
                : entries(path).stream()
                        .filter(entry -> !String.valueOf(entry.getFileName()).matches("\\..*|lost\\+found"))
                        .flatMap(entry -> under(entry, depth - 1));
    }

    private static boolean holdsResults(Path path) {
        RunFolder folder = new RunFolder(path);
        return Files.exists(folder.summary()) || folder.hasSamples();
    }

    private static boolean wasClaimed(Path path) {
        return new RunFolder(path).dataFiles().stream().anyMatch(Files::exists);
    }

    private static List<Path> entries(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        } catch (IOException e) {
            throw new BadInputException("cannot list " + folder + ": " + Causes.of(e) + "; name each run's own folder");
        }
    }
}

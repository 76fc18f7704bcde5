package clockbench.io;

import clockbench.error.WorkFailedException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Folders that last no longer than the command that made them. */
public final class Scratch {
    private Scratch() {}

    /** Removes a folder with all that it holds, if it is there. */
    public static void delete(Path folder) {
        if (Files.exists(folder)) {
            try (Stream<Path> paths = Files.walk(folder)) {
                paths.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
            } catch (IOException | UncheckedIOException e) {
                throw new WorkFailedException("cannot remove " + folder + "; delete it yourself", e);
            }
        }
    }
}

package clockbench.cli;

import clockbench.error.BadInputException;
import clockbench.result.store.RunFolder;
import clockbench.result.store.RunFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Keeps a command's output from replacing the results that it reads. */
final class OutputFile {
    private OutputFile() {}

    static void requireNotAnInput(String option, Path output, List<Path> inputs) throws IOException {
        if (Files.isDirectory(output)) {
            throw new BadInputException(option + " " + output + " is a folder; name a file");
        }
        List<Path> files = inputs.stream()
                .flatMap(input -> RunFolders.expand(input).stream())
                .flatMap(input ->
                        Files.isDirectory(input) ? new RunFolder(input).dataFiles().stream() : Stream.of(input))
                .toList();
        for (Path file : files) {
            if (Files.isRegularFile(output) && Files.exists(file) && Files.isSameFile(file, output)) {
                throw new BadInputException(option + " " + output + " would overwrite an input; name another file");
            }
        }
    }
}

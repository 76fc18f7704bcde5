package clockbench.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Lists the results that a build left. The next takes them away, even if it is skipped or cannot start the program. */
final class Receipt {
    private final Path file;

    Receipt(Path folder) {
        file = folder.resolve(".last-build");
    }

    void write(List<String> names) throws IOException {
        List<String> lines = new ArrayList<>();
        for (String name : names) {
            if (Files.isRegularFile(file.resolveSibling(name))) {
                lines.add(lineOf(name));
            }
        }
        if (!lines.isEmpty()) {
            Files.write(file, lines, UTF_8);
        }
    }

    /** A file that somebody has edited since is theirs, and stays. */
    void withdraw() throws IOException {
        if (Files.isRegularFile(file)) {
            for (String line : Files.readAllLines(file, UTF_8)) {
                String name = line.substring(line.indexOf(' ') + 1);
                if (Files.isRegularFile(file.resolveSibling(name)) && line.equals(lineOf(name))) {
                    Files.delete(file.resolveSibling(name));
                }
            }
            Files.delete(file);
        }
    }

    private String lineOf(String name) throws IOException {
        return UUID.nameUUIDFromBytes(Files.readAllBytes(file.resolveSibling(name))) + " " + name;
    }
}

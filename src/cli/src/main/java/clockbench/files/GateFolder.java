package clockbench.files;

import clockbench.error.BadInputException;
import clockbench.error.Causes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The folder into which a gate is repeated: a run folder for each time, and the latest summary and checks at fixed paths. */
public record GateFolder(Path path) {
    public Path summary() {
        return new RunFolder(path).summary();
    }

    public Path junit() {
        return path.resolve("TEST-clockbench.xml");
    }

    /** Refuses a folder in which the gate would replace a file that it did not write. */
    public void requireOnlyOurOwn() {
        if (Files.exists(path) && !Files.isDirectory(path)) {
            throw new BadInputException("--out " + path + " is not a folder; name one");
        }
        try {
            if (Files.exists(summary()) && !isCopyOfARunsSummary()) {
                throw foreign(summary());
            }
        } catch (IOException e) {
            throw new BadInputException("cannot read " + path + ": " + Causes.of(e) + "; give --out another folder");
        }
        if (Files.exists(junit()) && !TextFile.read(junit()).contains("<testsuite name=\"clockbench\"")) {
            throw foreign(junit());
        }
    }

    public void forgetSummary() {
        try {
            Files.deleteIfExists(summary());
        } catch (IOException e) {
            throw new BadInputException(
                    "cannot write in " + path + ": " + Causes.of(e) + "; give --out another folder");
        }
    }

    /** So replacing it loses nothing. One that somebody has edited is theirs. */
    private boolean isCopyOfARunsSummary() throws IOException {
        try (Stream<Path> entries = Files.list(path)) {
            for (Path original : entries.map(entry -> new RunFolder(entry).summary())
                    .filter(Files::isRegularFile)
                    .toList()) {
                if (Files.mismatch(original, summary()) < 0) {
                    return true;
                }
            }
        }
        return false;
    }

    private static BadInputException foreign(Path file) {
        return new BadInputException(file
                + " is not as the gate wrote it, and is never overwritten; move it away, or give --out another folder");
    }
}

package clockbench.gate;

import clockbench.error.BadInputException;
import clockbench.error.Causes;
import clockbench.io.AtomicFile;
import clockbench.io.TextFile;
import clockbench.result.store.JarComparisonJson;
import clockbench.result.store.RunFolder;
import clockbench.result.store.RunFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The folder into which a gate is repeated: a run folder for each time, and the latest summary and checks at fixed paths. */
public record GateFolder(Path path) {
    public Path summary() {
        return new RunFolder(path).summary();
    }

    public Path junit() {
        return path.resolve(RunFolders.GATE_JUNIT);
    }

    public Path markdown() {
        return path.resolve(RunFolders.GATE_MARKDOWN);
    }

    /** Returns the file that keeps the last gate's comparison of two jars. */
    public Path against() {
        return path.resolve(JarComparisonJson.FILE);
    }

    private boolean isOurComparison() {
        return Files.isRegularFile(against()) && JarComparisonJson.isOne(against());
    }

    /** Deletes the last gate's comparison of two jars, which a later check would take for this gate's. */
    public void forgetComparison() {
        if (isOurComparison()) {
            forget(against());
        }
    }

    /** Refuses a folder in which somebody else's file has the comparison's name. */
    public void requireRoomForAComparison() {
        if (Files.exists(against())) {
            throw foreign(against());
        }
    }

    /** Replaces the Markdown of the last gate. Somebody else's file of that name is left alone. */
    public void write(GateResult result) {
        if (!Files.exists(markdown()) || isOurMarkdown()) {
            AtomicFile.write(markdown(), result.markdown());
        }
    }

    public boolean isOurMarkdown() {
        return Files.isRegularFile(markdown()) && TextFile.read(markdown()).startsWith(GateReport.MARK);
    }

    /** Returns the file of a {@link KeptMeasurement}. */
    Path last() {
        return path.resolve(RunFolders.GATE_LAST);
    }

    /** Tells whether a file holds the checks of some gate. */
    public static boolean isOurJunit(Path file) {
        return Files.isRegularFile(file) && TextFile.read(file).contains("<testsuite name=\"clockbench\"");
    }

    public void requireOurJunit() {
        if (Files.exists(path) && !Files.isDirectory(path)) {
            throw new BadInputException("--out " + path + " is not a folder; name one");
        }
        if (Files.exists(junit()) && !isOurJunit(junit())) {
            throw foreign(junit());
        }
    }

    /** A summary that somebody has edited is theirs. */
    public void requireOurSummary() {
        if (Files.exists(summary()) && !isAsLastWritten()) {
            throw foreign(summary());
        }
    }

    /** Returns the names of the results here that a gate wrote. */
    public List<String> ourFiles() {
        return Stream.of(
                        Stream.of(junit()).filter(GateFolder::isOurJunit),
                        Stream.of(markdown()).filter(file -> isOurMarkdown()),
                        Stream.of(against()).filter(file -> isOurComparison()),
                        Stream.of(summary()).filter(file -> Files.isRegularFile(file) && isAsLastWritten()))
                .flatMap(files -> files)
                .map(file -> String.valueOf(file.getFileName()))
                .toList();
    }

    /** Deletes one of our files, which would pass for the next gate's if that never wrote its own. */
    public void forget(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw new BadInputException(
                    "cannot write in " + path + ": " + Causes.of(e) + "; give --out another folder");
        }
    }

    /** The copy comes first, so that no kill leaves a summary which is not known for ours. */
    void save(KeptMeasurement measurement) {
        measurement.write(last());
        AtomicFile.write(summary(), measurement.summary());
    }

    private boolean isAsLastWritten() {
        return KeptMeasurement.read(last())
                .filter(last -> last.summary().equals(TextFile.read(summary())))
                .isPresent();
    }

    private static BadInputException foreign(Path file) {
        return new BadInputException(file
                + " is not as the gate wrote it, and is never overwritten; move it away, or give --out another folder");
    }
}

package clockbench.gate;

import clockbench.io.AtomicFile;
import clockbench.io.TextFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A gate's last measurement, with what a later gate must know to use it again.
 *
 * @param circumstances a digest of all that must not have changed; empty where it may not be used again
 * @param uptimeSeconds when it began, by a clock that nobody can set
 */
record KeptMeasurement(String circumstances, long uptimeSeconds, String summary) {
    private static final Pattern TEXT = Pattern.compile("(?s)circumstances=(\\w*) uptime=(\\d{1,18})\n(.*)");

    /** Is empty where there is no such file, or it is not as we wrote it. */
    static Optional<KeptMeasurement> read(Path file) {
        return Optional.of(file)
                .filter(Files::isRegularFile)
                .map(TextFile::read)
                .map(TEXT::matcher)
                .filter(Matcher::matches)
                .map(parts -> new KeptMeasurement(parts.group(1), Long.parseLong(parts.group(2)), parts.group(3)));
    }

    void write(Path file) {
        AtomicFile.write(file, "circumstances=" + circumstances + " uptime=" + uptimeSeconds + "\n" + summary);
    }
}

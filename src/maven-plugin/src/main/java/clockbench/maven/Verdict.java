package clockbench.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** How the gate ended, as the program's {@code --verdict} file states it. */
final class Verdict {
    /** The program's {@code GateResult.Ending} says what each means. */
    enum Ending {
        PASSED,
        WARNED,
        FAILED,
        UNCHECKED,
        BROKEN
    }

    private static final Pattern NOT_PASSED = Pattern.compile("(WARN|FAIL|COULD NOT CHECK)\\b");

    final Ending ending;
    final String report;
    final String reason;

    /** The names of the gate's own results in the output folder. */
    final List<String> files;

    private Verdict(Properties stated) {
        ending = Ending.valueOf(stated.getProperty("ending"));
        report = stated.getProperty("report", "");
        reason = stated.getProperty("reason", "");
        files = Arrays.asList(stated.getProperty("files", "").split(",", -1));
    }

    /** Logs a report line by line. Only a check that did not pass is a warning, with the indented lines that continue it. */
    static void log(String report, Consumer<String> info, Consumer<String> warn) {
        boolean isWarning = false;
        for (String line : (Iterable<String>) new BufferedReader(new StringReader(report)).lines()::iterator) {
            isWarning =
                    line.startsWith(" ") ? isWarning : NOT_PASSED.matcher(line).lookingAt();
            (isWarning ? warn : info).accept(line);
        }
    }

    /** A JVM that cannot start exits with 1, and one that only prints its version with 0, so the status alone is no verdict. */
    static Verdict read(Path file, int status) throws IOException {
        Properties stated = new Properties();
        try (Reader in = Files.newBufferedReader(file, UTF_8)) {
            stated.load(in);
        }
        if (!stated.containsKey("ending")) {
            throw new CannotRunException("the program ended with status " + status + " and no verdict; its lines above"
                    + " say why. If its jar is damaged, delete clockbench-cli from your local repository");
        }
        return new Verdict(stated);
    }
}

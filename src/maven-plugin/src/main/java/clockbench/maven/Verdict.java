package clockbench.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;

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

package clockbench.maven;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** How the program ended, and what it printed. */
final class Outcome {
    private static final String ERROR = "clockbench: ";
    private static final int CHECK_FAILED = 1;

    private final int status;
    final List<String> lines;

    Outcome(int status, String output) {
        this.status = status;
        this.lines = Pattern.compile("\\R").splitAsStream(output).collect(Collectors.toList());
    }

    /** Returns the lines of the checks that failed, and throws if the program reached no verdict. */
    List<String> failedChecks() {
        List<String> failed =
                lines.stream().filter(line -> line.startsWith("FAIL  ")).collect(Collectors.toList());
        // A JVM that cannot start exits 1 too, but prints no check.
        if (status == 0 || (status == CHECK_FAILED && !failed.isEmpty())) {
            return failed;
        }
        throw new CannotCheckException(lines.stream()
                .filter(line -> line.startsWith(ERROR))
                .reduce((earlier, later) -> later)
                .map(line -> Setting.withPropertiesForFlags(line.substring(ERROR.length())))
                .orElse("the program ended with status " + status + "; its lines above say why"));
    }
}

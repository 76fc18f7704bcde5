package clockbench.doctor;

import java.util.List;
import java.util.Locale;

/**
 * One thing that the doctor saw.
 *
 * @param id a stable name for scripts
 * @param remedy steps in order; may be empty
 */
public record Finding(String id, Severity severity, String seen, String why, List<Step> remedy) {
    /** Most serious first. A problem makes the doctor exit with 1. */
    public enum Severity {
        PROBLEM,
        WARNING,
        NOTE
    }

    String inWords() {
        return severity.name().charAt(0) + severity.name().substring(1).toLowerCase(Locale.ROOT) + ": " + seen + " "
                + why;
    }

    /** Something to do. The command may be empty. */
    public record Step(String text, String command) {}
}

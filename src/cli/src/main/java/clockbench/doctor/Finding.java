package clockbench.doctor;

import java.util.List;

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

    /** Something to do. The command may be empty. */
    public record Step(String text, String command) {}
}

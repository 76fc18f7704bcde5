package clockbench.result.store;

import clockbench.result.Run;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A line of standard error by which a log shows that it is whole. A container's two streams are logged in no fixed
 * order, so a mark names its run and counts its rows, and its place among the rows means nothing.
 *
 * @param detail the node at the start, and otherwise the number of rows
 */
public record LogMark(Stage stage, String run, String detail) {
    private static final Pattern LINE =
            Pattern.compile("(Start|Summary|End) of run (\\S+)(?: on (.*)|: (\\d{1,9}) rows?)\\.\\h*");

    /** A pod prints a mark before its work, before its rows and after them, so a log cut at both ends still has one. */
    public enum Stage {
        START,
        SUMMARY,
        END
    }

    public static String start(String run, String node) {
        return "Start of run " + run + " on " + node + ".";
    }

    /** Takes the runs of one measurement. */
    public static String summary(List<Run> runs) {
        return "Summary" + counted(runs);
    }

    public static String end(List<Run> runs) {
        return "End" + counted(runs);
    }

    private static String counted(List<Run> runs) {
        return " of run " + runs.get(0).measurementId() + ": " + rows(runs) + (rows(runs) == 1 ? " row." : " rows.");
    }

    static int rows(List<Run> runs) {
        return runs.stream()
                .flatMap(run -> run.clocksources().stream())
                .mapToInt(clocksource -> clocksource.rows().size())
                .sum();
    }

    static Optional<LogMark> in(String line) {
        Matcher mark = LINE.matcher(line);
        return mark.matches()
                ? Optional.of(new LogMark(
                        Stage.valueOf(mark.group(1).toUpperCase(Locale.ROOT)),
                        mark.group(2),
                        mark.group(mark.group(3) == null ? 4 : 3)))
                : Optional.empty();
    }
}

package clockbench.impact.formats;

import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the lines above one of perf's tables say. A figure that they do not give is 0. */
final class PerfHeader {
    private static final Pattern SAMPLES = Pattern.compile("[#\\s]*+(?:Samples|Events): (\\d{1,12}+)([KMG]?)\\s*+"
            + "(?:(?:of events? '(?:[^'{]*+\\{ )?|(?=\\S++$))([^'}]{1,999}+))?");
    private static final Pattern SCREEN = Pattern.compile("\\s*+PerfTop:[^\\[]*+(?:\\[\\d++(?:Hz)? ([^\\]]{1,99}+))?");
    private static final Pattern PERIODS = Pattern.compile("Event count \\(approx\\.\\): (\\d{1,18}+)");
    private static final Pattern OF_PERCENTAGES =
            Pattern.compile("(?<!\\S)(?:Overhead|Children|Self|Latency|sys|usr)(?!\\S)");
    private static final Pattern HEADINGS = Pattern.compile("(?=.*\\b(?:Symbol|Command|Shared)\\b)[^%]++");

    /** With --group there are several, and each heading has a column for every one. */
    List<String> events = List.of("");

    List<String> columns = List.of();
    boolean isReordered;
    double samples;
    double periods;

    static boolean startsTable(String line) {
        return SAMPLES.matcher(line).lookingAt() || SCREEN.matcher(line).lookingAt();
    }

    static boolean isHeadings(String line) {
        return HEADINGS.matcher(line).matches() && OF_PERCENTAGES.matcher(line).find();
    }

    void read(String line) {
        Matcher found = SAMPLES.matcher(line);
        if (found.lookingAt()) {
            int thousands = found.group(2).isEmpty() ? 0 : 1 + "KMG".indexOf(found.group(2));
            String named = Objects.requireNonNullElse(found.group(3), "");
            events = List.of(named.strip().split(", ", -1));
            // A group's figures are sums over all its events, and so say nothing of ours.
            samples = events.size() > 1 ? 0 : Long.parseLong(found.group(1)) * Math.pow(1000, thousands);
        } else if (found.usePattern(SCREEN).lookingAt()) {
            events = List.of(Objects.requireNonNullElse(found.group(1), ""));
        } else if (isHeadings(line)) {
            Matcher headings = OF_PERCENTAGES.matcher(line);
            columns = headings.results().map(MatchResult::group).toList();
            isReordered = !line.replace('#', ' ').strip().startsWith(columns.get(0));
        }
        if (events.size() == 1 && found.usePattern(PERIODS).find(0)) {
            periods = Double.parseDouble(found.group(1));
        }
    }

    /** Returns the event whose columns are read: the first that counts CPU time. */
    String event() {
        return events.stream().filter(Events::countsCpuTime).findFirst().orElse(events.get(0));
    }

    /** Returns a row's percentage under a heading, or NaN. Without headings, perf's usual ones are assumed. */
    double cell(List<String> cells, String heading) {
        List<String> usual = cells.size() == 1 ? List.of("Overhead") : List.of("Children", "Self");
        int column = (columns.isEmpty() ? usual : columns).indexOf(heading);
        int at = column * events.size() + events.indexOf(event());
        return column < 0 || at >= cells.size() ? Double.NaN : PerfRow.percent(cells.get(at));
    }
}

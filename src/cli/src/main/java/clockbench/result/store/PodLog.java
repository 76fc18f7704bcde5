package clockbench.result.store;

import clockbench.error.BadInputException;
import clockbench.io.Colours;
import clockbench.result.Run;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What one pod printed under {@code --format csv}, out of a file as {@code kubectl logs} gives it. Lines with no prefix
 * count as one pod's. A summary may be filtered at will, but a log is read whole or refused.
 */
final class PodLog {
    private static final String PREFIX = "\\[(pod/[^\\]\\s]++)](?: |$)";
    private static final String TIME = "\\d{4}-\\d\\d-\\d\\dT[\\d:.]++(?:Z|[-+][\\d:]++)(?: (?![|,;\t])|$)";
    private static final Pattern ADDED = Pattern.compile("(?:" + PREFIX + ")?(?:" + TIME + ")?");
    private static final Pattern PROGRESS = Pattern.compile("[^,;|\t]*: about \\d+ s left");

    /** A row starts with its run's id. In a sentence, a space follows the comma. */
    private static final Pattern ROW = Pattern.compile("[^\\s,]++,\\S");

    private static final Pattern ERROR = Pattern.compile("clockbench(-sweep)?: ");
    private static final String FETCH_AGAIN =
            "; when its pod has ended, fetch the whole log again, unfiltered, with kubectl logs --prefix --tail=-1";

    private final String origin;
    private final boolean prefixed;
    private final StringBuilder table = new StringBuilder();
    private final Map<String, List<LogMark>> marks = new LinkedHashMap<>();
    private final List<String> jobMarks = new ArrayList<>();
    private String error = "";
    private boolean inQuotes;

    private PodLog(String file, String pod) {
        prefixed = !pod.isEmpty();
        origin = prefixed ? file + ", " + pod : file;
    }

    static boolean isOne(String text) {
        return text.lines()
                .anyMatch(line -> added(line).end() > 0
                        || LogMark.in(line).isPresent()
                        || JobMarks.isOne(line)
                        || PROGRESS.matcher(line).matches());
    }

    static List<Run> read(String origin, String text, JobMarks jobs) {
        List<PodLog> pods = pods(origin, text);
        pods.forEach(pod -> pod.jobMarks.forEach(line -> jobs.add(origin, line)));
        // Beside prefixed lines, the others are kubectl's own, or a terminal's.
        return pods.stream()
                .filter(pod -> pod.prefixed || pods.size() == 1 || pod.printedAnything())
                .flatMap(pod -> pod.runs().stream())
                .toList();
    }

    private static Matcher added(String line) {
        Matcher added = ADDED.matcher(line);
        added.lookingAt(); // This cannot fail, since the pattern also matches an empty prefix.
        return added;
    }

    private static List<PodLog> pods(String origin, String text) {
        Map<String, PodLog> pods = new LinkedHashMap<>();
        Colours.removedFrom(text).lines().forEach(line -> {
            Matcher added = added(line);
            pods.computeIfAbsent(Objects.requireNonNullElse(added.group(1), ""), pod -> new PodLog(origin, pod))
                    .take(line.substring(added.end()));
        });
        return List.copyOf(pods.values());
    }

    /** A line that is no row becomes an empty line in the table, so that a message's line number is that of the pod's own log. */
    private void take(String line) {
        LogMark.in(line)
                .ifPresent(mark -> marks.computeIfAbsent(mark.run(), run -> new ArrayList<>())
                        .add(mark));
        if (inQuotes || ROW.matcher(line).lookingAt()) {
            table.append(line);
            inQuotes ^= line.chars().filter(c -> c == '"').count() % 2 == 1;
        } else if (ERROR.matcher(line).lookingAt()) {
            error = line;
        } else if (JobMarks.isOne(line)) {
            jobMarks.add(line);
        }
        table.append('\n');
    }

    private boolean printedAnything() {
        return !marks.isEmpty() || !error.isEmpty() || !table.toString().isBlank();
    }

    private List<Run> runs() {
        String text = table.toString();
        // Without a prefix, nothing tells whether the pod that failed is one of those with a result.
        if (!error.isEmpty() && (text.isBlank() || !prefixed)) {
            throw new BadInputException(origin + " holds the log of a run that failed (" + error
                    + "); run it again, or delete that pod's lines");
        }
        marks.keySet().forEach(this::requireBothEnds);
        if (text.isBlank()) {
            throw new BadInputException(origin + " holds no result: the log was cut short, or its command lacked"
                    + " --format csv" + FETCH_AGAIN);
        }
        if (!text.stripLeading().startsWith("run,")) {
            throw new BadInputException(origin + " was cut short: its rows have no header" + FETCH_AGAIN);
        }
        List<Run> runs = SummaryReader.read(origin, text);
        requireEveryRow(runs.stream().collect(Collectors.groupingBy(Run::measurementId)));
        return runs;
    }

    private void requireEveryRow(Map<String, List<Run>> measurements) {
        measurements.keySet().forEach(this::requireBothEnds);
        for (LogMark mark : marks.values().stream().flatMap(List::stream).toList()) {
            String found = Integer.toString(LogMark.rows(measurements.getOrDefault(mark.run(), List.of())));
            if (mark.stage() == LogMark.Stage.END && !found.equals(mark.detail())) {
                throw cutShort(mark.run(), "has " + found + " of its " + mark.detail() + " rows");
            }
        }
    }

    private void requireBothEnds(String run) {
        List<LogMark.Stage> stages = marksOf(run).stream().map(LogMark::stage).toList();
        if (!stages.contains(LogMark.Stage.START)) {
            throw cutShort(run, "has no start");
        }
        if (!stages.contains(LogMark.Stage.END)) {
            throw cutShort(
                    run,
                    stages.contains(LogMark.Stage.SUMMARY)
                            ? "has no end"
                            : "has no result, so it was stopped or is still measuring");
        }
    }

    private List<LogMark> marksOf(String run) {
        return marks.getOrDefault(run, List.of());
    }

    private BadInputException cutShort(String run, String lack) {
        String node = marksOf(run).stream()
                .filter(mark -> mark.stage() == LogMark.Stage.START)
                .map(mark -> " on " + mark.detail())
                .findFirst()
                .orElse("");
        return new BadInputException(origin + " was cut short: run " + run + node + " " + lack + FETCH_AGAIN);
    }
}

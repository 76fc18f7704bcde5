package clockbench.result.store;

import clockbench.csv.Sheet;
import clockbench.error.BadInputException;
import clockbench.io.Json;
import clockbench.io.TextFile;
import clockbench.result.Run;
import clockbench.result.Warning;
import clockbench.result.jmh.JmhCsv;
import clockbench.result.jmh.JmhJson;
import clockbench.result.jmh.JmhScore;
import clockbench.result.jmh.JmhTable;
import clockbench.result.jmh.PlainJmhRun;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the text of a result file, going by its content rather than by its name. */
final class ResultText {
    private static final Pattern JSON = Pattern.compile("\\s*(\\[\\s*([{\\]]|\\z)|\\{)");

    private static final Warning ONE_THREAD = new Warning.Recorded(
            "JMH's table gives no thread counts, so each row is"
                    + " taken to be on one thread; a throughput on more would read too cheap. Give its whole log, or -rf json.");

    private ResultText() {}

    /** The label is for a plain JMH result, which has none of its own. */
    static List<Run> parse(String origin, String label, String text, JobMarks jobs) {
        if (text.isBlank()) {
            throw new BadInputException(origin + " is empty; the program that wrote it may have failed");
        }
        if (JSON.matcher(text).lookingAt()) {
            JsonNode json = Json.parse(origin, text);
            return plain(
                    origin, label, json.path(0).path("jdkVersion").asText(""), JmhJson.read(origin, json), List.of());
        }
        Sheet sheet = new Sheet(origin, text);
        Optional<JmhTable.Result> table = sheet.mentions("units") ? JmhTable.read(origin, text) : Optional.empty();
        List<Sheet.Header> jmh = sheet.headers("score");
        if (table.isEmpty() && jmh.isEmpty()) {
            if (text.contains("# JMH version:")) {
                throw new BadInputException(origin + " is JMH's log, but stops before its table of results; let the"
                        + " run finish, and copy the log to its end");
            }
            if (!sheet.headers("cost_ns").isEmpty()
                    && sheet.headers(SummarySheet.DEFINING_COLUMN).isEmpty()) {
                throw new BadInputException(origin + " is a costs.csv, which holds too little to judge by; name the"
                        + " run's folder, or its summary.csv");
            }
            return PodLog.isOne(text)
                    ? PodLog.read(origin, text, jobs)
                    : SummaryReader.read(origin, SummarySheet.of(origin, sheet).rows());
        }
        if (!sheet.headers(SummarySheet.DEFINING_COLUMN).isEmpty()) {
            throw new BadInputException(origin + " mixes JMH's columns with clockbench's; keep them in separate files");
        }
        if (table.isEmpty()) {
            return plain(origin, label, "", JmhCsv.read(sheet.rows(jmh)), List.of());
        }
        if (!sheet.headers("threads").isEmpty()) {
            throw new BadInputException(origin + " mixes JMH's CSV with its printed table; keep only the CSV");
        }
        JmhTable.Result read = table.get();
        return plain(origin, label, read.jdk(), read.scores(), read.threadsAssumed() ? List.of(ONE_THREAD) : List.of());
    }

    private static List<Run> plain(
            String origin, String label, String jdk, List<JmhScore> scores, List<Warning> doubts) {
        if (scores.isEmpty()) {
            throw new BadInputException(
                    origin + " holds no benchmark result; run JMH with -foe true to see why its benchmarks failed");
        }
        List<JmhScore> named = JmhScore.withShortNames(scores);
        String numbers =
                named.stream().map(score -> score.name() + score.nanos()).collect(Collectors.joining());
        return List.of(PlainJmhRun.of(Run.PLAIN_JMH + TextFile.digest(numbers), label, jdk, named, doubts));
    }
}

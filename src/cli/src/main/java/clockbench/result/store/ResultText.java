package clockbench.result.store;

import clockbench.csv.Sheet;
import clockbench.error.BadInputException;
import clockbench.io.Json;
import clockbench.result.Run;
import clockbench.result.jmh.JmhCsv;
import clockbench.result.jmh.JmhFile;
import clockbench.result.jmh.JmhJson;
import clockbench.result.jmh.JmhTable;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Reads the text of a result file, going by its content rather than by its name. */
final class ResultText {
    private static final Pattern JSON = Pattern.compile("\\s*(\\[\\s*([{\\]]|\\z)|\\{)");

    private ResultText() {}

    /**
     * Returns the runs that clockbench stored. Plain JMH's results go to {@code plainJmh} instead, since they may be only
     * part of a run.
     */
    static List<Run> parse(String origin, String text, JobMarks jobs, Consumer<JmhFile> plainJmh) {
        if (text.isBlank()) {
            throw new BadInputException(origin + " is empty; the program that wrote it may have failed");
        }
        if (JSON.matcher(text).lookingAt()) {
            JsonNode json = Json.parse(origin, text);
            if (json.has(JarComparisonJson.KEY)) {
                throw new BadInputException(origin + " compares two jars, and describes no machine; clockbench check "
                        + origin + " gives its verdicts");
            }
            plainJmh.accept(JmhJson.read(origin, json));
            return List.of();
        }
        Sheet sheet = new Sheet(origin, text);
        Optional<JmhFile> table = sheet.mentions("units") ? JmhTable.read(origin, text) : Optional.empty();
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
        if (table.isPresent() && !sheet.headers("threads").isEmpty()) {
            throw new BadInputException(origin + " mixes JMH's CSV with its printed table; keep only the CSV");
        }
        plainJmh.accept(table.orElseGet(() -> JmhCsv.read(origin, sheet.rows(jmh))));
        return List.of();
    }
}

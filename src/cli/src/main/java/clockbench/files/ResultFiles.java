package clockbench.files;

import clockbench.error.BadInputException;
import clockbench.result.Run;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Opens whatever a user names as a run, going by content rather than by file name. */
public final class ResultFiles {
    private static final Pattern JSON = Pattern.compile("\\s*(\\[\\s*([{\\]]|\\z)|\\{)");

    private ResultFiles() {}

    public static List<Run> read(Path path) {
        if (Files.isDirectory(path)) {
            return new RunFolder(path).read();
        }
        String origin = path.toString();
        String text = TextFile.read(path);
        if (text.isBlank()) {
            throw new BadInputException(origin + " is empty; the program that wrote it may have failed");
        }
        if (JSON.matcher(text).lookingAt()) {
            JsonNode json = Json.parse(origin, text);
            return plain(path, json.path(0).path("jdkVersion").asText(""), JmhJson.read(origin, json));
        }
        Sheet sheet = new Sheet(origin, text);
        List<Sheet.Header> jmh = sheet.headers("score");
        if (jmh.isEmpty()) {
            return SummaryReader.read(origin, text);
        }
        if (!sheet.headers(SummaryReader.DEFINING_COLUMN).isEmpty()) {
            throw new BadInputException(origin + " mixes JMH's columns with clockbench's; keep them in separate files");
        }
        return plain(path, "", JmhCsv.read(sheet.rows(jmh)));
    }

    private static List<Run> plain(Path path, String jdk, List<JmhScore> scores) {
        if (scores.isEmpty()) {
            throw new BadInputException(
                    path + " holds no benchmark result; run JMH with -foe true to see why its benchmarks failed");
        }
        List<JmhScore> named = JmhScore.withShortNames(scores);
        String numbers =
                named.stream().map(score -> score.name() + score.nanos()).collect(Collectors.joining());
        String label = String.valueOf(path.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
        return List.of(PlainJmhRun.of(Run.PLAIN_JMH + TextFile.digest(numbers), label, jdk, named));
    }
}

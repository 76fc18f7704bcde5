package clockbench.result.store;

import clockbench.error.BadInputException;
import clockbench.io.AtomicFile;
import clockbench.io.Json;
import clockbench.io.TextFile;
import clockbench.result.JarComparison;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The file in which a gate keeps its comparison of two jars. It has no summary's columns, so no release takes it for a machine. */
public final class JarComparisonJson {
    public static final String FILE = "against.json";

    /** The key that holds the comparison, by which the file is known under any name. */
    static final String KEY = "jar_comparison";

    private JarComparisonJson() {}

    public static void write(Path file, JarComparison comparison) {
        ObjectNode json = mapper().createObjectNode().put(FormatVersion.KEY, FormatVersion.CURRENT);
        AtomicFile.write(file, json.set(KEY, mapper().valueToTree(comparison)).toPrettyString() + "\n");
    }

    /** Returns the comparison's file, if the path is one or is a gate's folder that holds one. */
    public static Optional<Path> find(Path path) {
        Path file = Files.isDirectory(path) ? path.resolve(FILE) : path;
        return Optional.of(file)
                .filter(Files::isRegularFile)
                .filter(found -> found.endsWith(FILE) || (found.toString().endsWith(".json") && isOne(found)));
    }

    /** Tells whether a file holds a comparison, or what is left of one. */
    public static boolean isOne(Path file) {
        return TextFile.read(file).contains('"' + KEY + '"');
    }

    public static JarComparison read(Path file) {
        JsonNode json = Json.parse(file.toString(), TextFile.read(file));
        FormatVersion.require(file.toString(), json.path(FormatVersion.KEY).asInt());
        try {
            if (json.path(KEY).isObject()) {
                JarComparison comparison = mapper().treeToValue(json.path(KEY), JarComparison.class);
                if (isSound(comparison)) {
                    return comparison;
                }
            }
        } catch (JsonProcessingException e) {
            // The message below covers a missing key and a value of the wrong type too.
        }
        throw new BadInputException(
                file + " is not a comparison of two jars as the gate wrote it; copy it again, or run the gate again");
    }

    private static boolean isSound(JarComparison comparison) {
        return comparison.margin() >= 0
                && comparison.rows().stream()
                        .flatMap(row -> row.forks().stream())
                        .allMatch(pair -> Math.min(pair.newNanos(), pair.oldNanos()) > 0
                                && Math.min(pair.newBackgroundCpus(), pair.oldBackgroundCpus()) >= 0);
    }

    private static ObjectMapper mapper() {
        return new ObjectMapper()
                .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .enable(
                        DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES,
                        DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES,
                        DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES);
    }
}

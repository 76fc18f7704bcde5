package clockbench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import clockbench.jvm.Jvm;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** A finished command. */
public record Ended(int status, String out, String err) {
    public JsonNode json() {
        try {
            return new ObjectMapper().readTree(out);
        } catch (JsonProcessingException e) {
            throw new AssertionError(this.toString(), e);
        }
    }

    /** Returns the output of a command that must have succeeded. */
    public String ok() {
        assertThat(status).as(out + err).isZero();
        return out;
    }

    public static Ended process(Map<String, String> environment, Object... command) {
        try {
            ProcessBuilder builder =
                    new ProcessBuilder(Stream.of(command).map(String::valueOf).toList());
            builder.environment().putAll(environment);
            Path err = Files.createTempFile("clockbench-test", ".err");
            Process process = builder.redirectError(err.toFile()).start();
            String out = new String(process.getInputStream().readAllBytes(), UTF_8);
            Ended ended = new Ended(process.onExit().join().exitValue(), out, Files.readString(err));
            Files.delete(err);
            return ended;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs a new JVM on the tests' class path. */
    public static Ended java(Map<String, String> environment, Object... arguments) {
        Stream<Object> start = Stream.of(
                Jvm.current().executable(),
                "--enable-native-access=ALL-UNNAMED",
                "-Djava.io.tmpdir=" + System.getProperty("java.io.tmpdir"),
                "-cp",
                System.getProperty("java.class.path"));
        return process(environment, Stream.concat(start, Stream.of(arguments)).toArray());
    }

    /** Returns the output with one space for each run of white space, so that it does not matter where lines were broken. */
    public String words() {
        return out.replaceAll("\\s+", " ");
    }
}

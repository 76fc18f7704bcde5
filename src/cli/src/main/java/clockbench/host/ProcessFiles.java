package clockbench.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import clockbench.error.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a process's folder in {@code /proc}. That does not disturb the process. */
public record ProcessFiles(Path folder) {
    public static final ProcessFiles SELF = new ProcessFiles(Path.of("/proc/self"));

    public static final String FIND_THE_PID = "find your application's PID with: pgrep -a java";

    public static ProcessFiles of(long pid) {
        return new ProcessFiles(Path.of("/proc", Long.toString(pid)));
    }

    public static BadInputException noSuchProcess(long pid) {
        return new BadInputException("there is no process " + pid + "; " + FIND_THE_PID);
    }

    public Path resolve(String name) {
        return folder.resolve(name);
    }

    /** Returns the words of one line of {@code status}, which every user may read. */
    public List<String> status(String key) throws IOException {
        return Files.readAllLines(resolve("status"), ISO_8859_1).stream()
                .filter(line -> line.startsWith(key + ":"))
                .flatMap(line -> Pattern.compile("\\s+").splitAsStream(line).skip(1))
                .toList();
    }

    /** Takes {@code Uid} or {@code Gid}. */
    public String effectiveId(String key) throws IOException {
        return status(key).get(1);
    }

    public String text(String name) throws IOException {
        return new String(Files.readAllBytes(resolve(name)), UTF_8);
    }

    /** Returns the value that a variable had when the process started, or an empty one. */
    public String variable(String name) throws IOException {
        return Stream.of(text("environ").split("\0", -1))
                .filter(entry -> entry.startsWith(name + "="))
                .map(entry -> entry.substring(name.length() + 1))
                .findFirst()
                .orElse("");
    }
}

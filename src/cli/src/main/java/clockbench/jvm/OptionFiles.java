package clockbench.jvm;

import clockbench.error.Causes;
import clockbench.error.WorkFailedException;
import clockbench.io.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps options off a JVM's command line, which every user can read, in files that only this user can. JMH gives no way
 * to set a fork's environment but a script in the place of its java.
 */
final class OptionFiles {
    private static final Map<String, Path> BY_CONTENT = new ConcurrentHashMap<>();

    private static @Nullable Scratch scratch;

    private OptionFiles() {}

    /** Returns the argument that makes the launcher of Java 9 or later read these options in its place. */
    static String argumentFile(List<String> options) {
        return "@"
                + file(options.stream()
                        .map(option -> option.replace("\\", "\\\\")
                                .replace("\"", "\\\"")
                                .replace("\n", "\\n")
                                .replace("\r", "\\r"))
                        .collect(Collectors.joining("\"\n\"", "\"", "\"\n")));
    }

    /** Returns options as a JVM reads them from a variable. */
    static String variable(List<String> options) {
        return options.stream().map(OptionFiles::quoted).collect(Collectors.joining(" "));
    }

    /** Returns a script that runs a JVM with these variables, and with these options before any others. */
    static String script(String java, List<String> options, Map<String, String> variables) {
        Path script = file(variables.entrySet().stream()
                .map(variable -> "export " + variable.getKey() + "=" + quoted(variable.getValue()) + "\n")
                .collect(Collectors.joining(
                        "", "#!/bin/sh\n", "exec " + quoted(java) + " " + variable(options) + " \"$@\"\n")));
        if (!script.toFile().setExecutable(true) || !Files.isExecutable(script)) {
            throw new WorkFailedException("a measured JVM gets its environment through a script, which cannot run in "
                    + script.getParent() + "; name another folder with TMPDIR");
        }
        return script.toString();
    }

    /** The shell and the JVM both read this quoting. */
    private static String quoted(String word) {
        return "'" + word.replace("'", "'\"'\"'") + "'";
    }

    /** Returns another name for a file, in a folder that only this user can write. */
    static Path link(Path target) {
        return BY_CONTENT.computeIfAbsent(target.toString(), unlinked -> {
            try {
                return Files.createSymbolicLink(folder().resolve(target.getFileName()), target);
            } catch (IOException e) {
                throw unwritable(e);
            }
        });
    }

    private static Path file(String content) {
        return BY_CONTENT.computeIfAbsent(content, text -> {
            try {
                return Files.write(
                        Files.createTempFile(folder(), "jvm", ".options"), text.getBytes(OptionText.ENCODING));
            } catch (IOException e) {
                throw unwritable(e);
            }
        });
    }

    /** A JVM that crashes writes all its options in a report, by default in the working folder and for all to read. */
    static String privateCrashReport() {
        return "-XX:ErrorFile=" + folder().resolve("crash-%p.log");
    }

    private static synchronized Path folder() {
        try {
            scratch = scratch == null ? new Scratch() : scratch;
            return scratch.path();
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    private static WorkFailedException unwritable(IOException e) {
        return new WorkFailedException(
                "cannot write in the temporary folder: " + Causes.of(e) + "; name another with TMPDIR", e);
    }
}

package clockbench.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** Starts the clockbench program as its launcher script does. */
final class Program {
    /** The program limits each of its own waits. This is for a JVM that hangs as a whole. */
    private static final int LIMIT_HOURS = 2;

    private static final int UNSAFE_OPTION_SINCE = 23;

    private final Path java;
    private final Path jar;

    Program(Path java, Path jar) {
        this.java = java;
        this.jar = jar;
    }

    Outcome run(List<String> arguments) throws IOException, InterruptedException {
        // Maven's own locale may be unable to encode a label, so the arguments go through a file.
        Path argumentFile = Files.createTempFile("clockbench", ".arguments");
        Path output = Files.createTempFile("clockbench", ".log");
        try {
            Files.write(argumentFile, commandLine(arguments), UTF_8);
            ProcessBuilder builder = new ProcessBuilder(java.toString(), "@" + argumentFile)
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile());
            prepare(builder.environment());
            int status = await(builder.start());
            return new Outcome(status, new String(Files.readAllBytes(output), UTF_8));
        } finally {
            Files.deleteIfExists(argumentFile);
            Files.deleteIfExists(output);
        }
    }

    private List<String> commandLine(List<String> arguments) {
        String temporary = System.getenv().getOrDefault("TMPDIR", System.getProperty("java.io.tmpdir"));
        List<String> options = new ArrayList<>(Arrays.asList(
                "-Djava.io.tmpdir=" + temporary,
                "-XX:-UsePerfData",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xms16m",
                "-Xmn4m"));
        if (ProgramJvm.featureOf(java).orElse(0) >= UNSAFE_OPTION_SINCE) {
            options.add("--sun-misc-unsafe-memory-access=allow");
        }
        List<String> lines = quoted(options);
        lines.add(System.getenv().getOrDefault("CLOCKBENCH_JAVA_OPTIONS", ""));
        lines.addAll(quoted(Arrays.asList("-jar", jar.toString())));
        lines.addAll(quoted(arguments));
        return lines;
    }

    private static List<String> quoted(List<String> arguments) {
        return arguments.stream()
                .map(argument -> argument.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r"))
                .map(argument -> '"' + argument + '"')
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** The three variables may hold an agent or a debugger's port. The program hands them back to the measured JVM. */
    private static void prepare(Map<String, String> environment) {
        for (String name : Arrays.asList("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")) {
            String value = environment.remove(name);
            if (value != null) {
                environment.put("CLOCKBENCH_MEASURED_" + name, value);
            }
        }
        if (!"UTF-8".equals(System.getProperty("sun.jnu.encoding"))) {
            environment.put("LC_ALL", "C.UTF-8");
        }
    }

    private static int await(Process process) throws IOException, InterruptedException {
        Thread stopper = new Thread(process::destroy);
        Runtime.getRuntime().addShutdownHook(stopper);
        try {
            process.getOutputStream().close();
            if (!process.waitFor(LIMIT_HOURS, TimeUnit.HOURS)) {
                throw new CannotCheckException("the program had not ended after " + LIMIT_HOURS + " hours; lower "
                        + Setting.ROUNDS.property());
            }
            return process.exitValue();
        } finally {
            process.destroy();
            Runtime.getRuntime().removeShutdownHook(stopper);
        }
    }
}

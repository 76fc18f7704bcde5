package clockbench.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Starts the clockbench program as its launcher script does. */
final class Program {
    /** The program limits each of its own waits. This is for a JVM that hangs as a whole. */
    private static final int LIMIT_HOURS = 2;

    private static final int LAST_LINES_MILLIS = 10_000;
    private static final int UNSAFE_OPTION_SINCE = 23;

    private static final List<String> VARIABLES = Arrays.asList(
            "JAVA_TOOL_OPTIONS", "OPENJ9_JAVA_OPTIONS", "IBM_JAVA_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

    private static final Pattern PROCESSOR_SWITCH = Pattern.compile(
            "-XX:((Use(SVE|AVX|SSE)|MaxVectorSize)=[0-9]+|[-+]Use(AES|SHA|FMA|CLMUL|LSE|CRC32|APX|RVV|[A-Za-z0-9]+(Intrinsics?|Instructions?)))");

    private final Path java;
    private final Path jar;

    Program(Path java, Path jar) {
        this.java = java;
        this.jar = jar;
    }

    /** Shows each line of progress as it comes, since the program may have to wait for another build. */
    Verdict gate(List<String> flags, Consumer<String> show) throws IOException, InterruptedException {
        // Maven's own locale may be unable to encode a label, so the arguments go through a file.
        Path argumentFile = Files.createTempFile("clockbench", ".arguments");
        Path verdict = Files.createTempFile("clockbench", ".verdict");
        try {
            List<String> arguments = new ArrayList<>(Arrays.asList("gate", "--verdict=" + verdict));
            arguments.addAll(flags);
            Files.write(argumentFile, commandLine(arguments), UTF_8);
            ProcessBuilder builder = new ProcessBuilder(java.toString(), "@" + argumentFile).redirectErrorStream(true);
            prepare(builder.environment());
            Process process = builder.start();
            BufferedReader output = new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8));
            // In a task, so that the stream's closing under it prints no stack trace.
            Thread reader = new Thread(new FutureTask<>(() -> output.lines().forEach(show), null));
            reader.setDaemon(true);
            reader.start();
            return Verdict.read(verdict, await(process, reader));
        } finally {
            Files.deleteIfExists(argumentFile);
            Files.deleteIfExists(verdict);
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
        options.addAll(neededToStart(System.getenv()));
        List<String> lines = quoted(options);
        lines.add(System.getenv().getOrDefault("CLOCKBENCH_JAVA_OPTIONS", ""));
        lines.addAll(quoted(Arrays.asList("-jar", jar.toString())));
        lines.addAll(quoted(arguments));
        return lines;
    }

    /** Some JVMs crash without a switch for the processor's features, such as -XX:UseSVE=0. Ours may not know every switch. */
    static List<String> neededToStart(Map<String, String> environment) {
        List<String> switches = VARIABLES.stream()
                .flatMap(name -> Pattern.compile("[\\s\"']+").splitAsStream(environment.getOrDefault(name, "")))
                .filter(option -> PROCESSOR_SWITCH.matcher(option).matches())
                .collect(Collectors.toCollection(ArrayList::new));
        if (!switches.isEmpty()) {
            switches.addAll(0, Arrays.asList("-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UnlockDiagnosticVMOptions"));
        }
        return switches;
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

    /** Our own JVM must not obey a service's options. The program decides which of them the measured JVM gets. */
    private static void prepare(Map<String, String> environment) {
        for (String name : VARIABLES) {
            String value = environment.remove(name);
            if (value != null) {
                environment.put("CLOCKBENCH_MEASURED_" + name, value);
            }
        }
        environment.putIfAbsent(
                "CLOCKBENCH_MEASURED_CLOCKBENCH_PRELOAD", environment.getOrDefault("CLOCKBENCH_PRELOAD", ""));
        environment.put("CLOCKBENCH_PRELOAD", "off");
        if (!"UTF-8".equals(System.getProperty("sun.jnu.encoding"))) {
            environment.put("LC_ALL", "C.UTF-8");
        }
    }

    private static int await(Process process, Thread reader) throws IOException, InterruptedException {
        Thread stopper = new Thread(process::destroy);
        Runtime.getRuntime().addShutdownHook(stopper);
        try {
            process.getOutputStream().close();
            if (!process.waitFor(LIMIT_HOURS, TimeUnit.HOURS)) {
                throw new CannotRunException(
                        "the program had not ended after " + LIMIT_HOURS + " hours; lower clockbench.rounds");
            }
            reader.join(LAST_LINES_MILLIS);
            return process.exitValue();
        } finally {
            process.destroy();
            try {
                Runtime.getRuntime().removeShutdownHook(stopper);
            } catch (IllegalStateException e) {
                // Maven is ending, and the hook has run.
            }
        }
    }
}

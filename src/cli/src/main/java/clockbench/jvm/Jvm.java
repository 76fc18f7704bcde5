package clockbench.jvm;

import clockbench.error.BadInputException;
import clockbench.error.Causes;
import clockbench.error.WorkFailedException;
import clockbench.turn.StartCheck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A JVM under test.
 *
 * @param feature its major version
 * @param options what the user asked for, which wins over our own options
 */
public record Jvm(String executable, int feature, String version, boolean hotSpot, JvmOptions options) {
    /** JMH 1.37 uses Unsafe. JDK 24 warns of that, and JDKs before 23 reject this option. */
    public static final String ALLOW_UNSAFE = "--sun-misc-unsafe-memory-access=allow";

    public static final int ALLOW_UNSAFE_SINCE = 23;

    /** The launcher of the self-contained tarball names here the machine's own java, or else its runtime's. */
    private static final String DEFAULT_VARIABLE = "CLOCKBENCH_DEFAULT_JVM";

    private static final int OLDEST = 8;
    private static final int ARGUMENT_FILES_SINCE = 9;
    private static final int NATIVE_ACCESS_AND_BLACKHOLES_SINCE = 17;
    private static final Duration START_LIMIT = Duration.ofMinutes(1);
    private static final String HEAP_OPTION = "-Xm[sxn].*|-XX:(Max|Min|Initial)?(Heap|RAM|NewSize).*";

    public static Jvm current() {
        return of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                Runtime.version().feature(),
                System.getProperty("java.runtime.version"),
                System.getProperty("java.vm.name"));
    }

    /** Returns the JVM to measure where the user names none. */
    public static Jvm byDefault() {
        String named = System.getenv().getOrDefault(DEFAULT_VARIABLE, "");
        return named.isEmpty() ? current() : at(named, List.of());
    }

    /** Says which JVM {@link #byDefault} took, where there were two to choose from. */
    public Optional<String> choiceInWords() {
        if (System.getenv().getOrDefault(DEFAULT_VARIABLE, "").isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(
                isSameFile(executable, current().executable())
                        ? "This machine has no java, so clockbench's own runtime is measured: JDK " + version + "."
                        : "Measuring this machine's own java: JDK " + version + ".");
    }

    /** Takes a java executable or a JDK's folder, and starts it once, to learn its version. */
    public static Jvm at(String path, List<String> userArguments) {
        String executable =
                Files.isDirectory(Path.of(path)) ? Path.of(path, "bin", "java").toString() : path;
        String remedy = "; name a java executable or a JDK's folder";
        String settings;
        try {
            ProcessBuilder builder = new ProcessBuilder(executable, "-XshowSettings:properties", "-version");
            builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
            settings = Child.run(builder.redirectErrorStream(true), executable, START_LIMIT)
                    .output();
        } catch (IOException e) {
            Starvation.refuseIfShownBy(String.valueOf(e.getMessage()));
            throw new BadInputException("cannot run " + executable + remedy);
        }
        Matcher version = Pattern.compile("java\\.runtime\\.version = ((?:1\\.)?(\\d+)\\S*)")
                .matcher(settings);
        if (!version.find()) {
            Starvation.refuseIfShownBy(settings);
            throw new BadInputException(executable + " is not a JVM" + remedy);
        }
        int feature = Integer.parseInt(version.group(2));
        if (feature < OLDEST) {
            throw new BadInputException(executable + " is Java " + feature
                    + ", and JVMs older than 8 cannot be measured; name one of 8 or later");
        }
        return of(executable, feature, version.group(1), settings).with(userArguments);
    }

    private static Jvm of(String executable, int feature, String version, String description) {
        return new Jvm(
                executable,
                feature,
                version,
                !description.contains("OpenJ9"),
                JvmOptions.of(List.of(), feature, System.getenv()));
    }

    public Jvm with(List<String> userArguments) {
        return new Jvm(executable, feature, version, hotSpot, JvmOptions.of(userArguments, feature, System.getenv()));
    }

    public Jvm withoutOptions() {
        return without("(?s).*");
    }

    public Jvm withoutHeapOptions() {
        return without(HEAP_OPTION);
    }

    /** Options that a JVM finds in its environment stay, since we cannot keep them from it. */
    private Jvm without(String pattern) {
        return leavingOut(options.passed().stream()
                .filter(option -> option.matches(pattern))
                .toList());
    }

    Jvm leavingOut(List<String> dropped) {
        return new Jvm(executable, feature, version, hotSpot, options.leavingOut(dropped));
    }

    /** Refuses the user's options if the JVM does. */
    public void requireStarts() {
        if (options.all().isEmpty()) {
            return;
        }
        Child.Ended ended = tryStart();
        if (ended.status() != 0) {
            String said = ended.output()
                    .lines()
                    .filter(line -> !line.contains("Picked up "))
                    .limit(2)
                    .collect(Collectors.joining(" "));
            throw new BadInputException("JDK " + version + " does not start with "
                    + options.all().stream().map(Redaction::ofArgument).collect(Collectors.joining(" "))
                    + " (" + said + "); correct --jvm-arg or JAVA_TOOL_OPTIONS");
        }
    }

    boolean starts() {
        return tryStart().status() == 0;
    }

    private Child.Ended tryStart() {
        try {
            ProcessBuilder builder = new ProcessBuilder(command(StartCheck.class, List.of())).redirectErrorStream(true);
            Child.Ended ended = Child.run(builder, executable, START_LIMIT);
            Starvation.refuseIfShownBy(ended.status() == 0 ? "" : ended.output());
            return ended;
        } catch (IOException e) {
            Starvation.refuseIfShownBy(String.valueOf(e.getMessage()));
            throw new WorkFailedException("cannot run " + executable + ": " + Causes.of(e), e);
        }
    }

    /** Runs a JVM to its end; {@code name} is what a message calls it. */
    public static clockbench.io.Child.Ended run(ProcessBuilder builder, String name, Duration limit) {
        try {
            clockbench.io.Child.Ended ended = clockbench.io.Child.run(builder, limit);
            Starvation.refuseIfShownBy(ended.status() == 0 ? "" : ended.output());
            return ended;
        } catch (java.util.concurrent.TimeoutException e) {
            throw Child.hung(name, limit);
        } catch (IOException e) {
            Starvation.refuseIfShownBy(String.valueOf(e.getMessage()));
            throw new WorkFailedException("cannot start " + name + ": " + Causes.of(e), e);
        }
    }

    public boolean hasCompilerBlackholes() {
        return hotSpot && feature >= NATIVE_ACCESS_AND_BLACKHOLES_SINCE;
    }

    /** Returns the options that let a fork work at all, which change no cost. */
    List<String> plumbingArguments() {
        String temporary = System.getProperty("java.io.tmpdir");
        // JNA would otherwise leave a folder in the user's home, which may be noexec besides. A fork that is killed
        // would leave its perf data.
        List<String> arguments = new ArrayList<>(
                List.of("-Djava.io.tmpdir=" + temporary, "-Djna.tmpdir=" + temporary, "-XX:-UsePerfData"));
        if (feature >= NATIVE_ACCESS_AND_BLACKHOLES_SINCE) {
            arguments.add("--enable-native-access=ALL-UNNAMED");
        }
        if (feature >= ALLOW_UNSAFE_SINCE) {
            arguments.add(ALLOW_UNSAFE);
        }
        return arguments;
    }

    /** In a heap that is still growing, Instant.now is billed for page faults. The user's own choice of heap stands. */
    public List<String> fixedHeap() {
        return options.choose(HEAP_OPTION) ? List.of() : List.of("-Xms64m", "-Xmx64m", "-XX:+AlwaysPreTouch");
    }

    /** Returns the options that let many forks be alive together, each with no collector threads to disturb the others. */
    public List<String> leanArguments() {
        return Stream.of(
                        // With little room for new objects, most turns of Instant.now would hold a collection. Its
                        // warm-up touches that room. AlwaysPreTouch would copy the class archive into every fork.
                        options.choose(HEAP_OPTION) ? List.<String>of() : List.of("-Xms16m", "-Xmx16m", "-Xmn11m"),
                        options.choose("-XX:[-+]Use\\w+GC") ? List.<String>of() : List.of("-XX:+UseSerialGC"))
                .flatMap(List::stream)
                .toList();
    }

    /**
     * Returns the executable and its options, with a benchmark's between ours and the user's. Those from the environment
     * may hold a password, so none is among them.
     */
    public List<String> launch(List<String> ofTheBenchmark) {
        boolean hidden = !options.passed().equals(options.typed());
        boolean byFile = hidden && feature >= ARGUMENT_FILES_SINCE;
        return Stream.of(
                        List.of(
                                hidden && !byFile
                                        ? OptionFiles.script(executable, options.before(), options.after())
                                        : executable),
                        plumbingArguments(),
                        ofTheBenchmark,
                        byFile ? List.of(OptionFiles.argumentFile(options.passed())) : options.typed())
                .flatMap(List::stream)
                .toList();
    }

    /** Returns what runs one of the program's Java 8 classes, with only its own options, and its errors in its output. */
    public ProcessBuilder process(Class<?> main, List<String> arguments) {
        return JvmOptions.isolate(new ProcessBuilder(command(main, arguments)).redirectErrorStream(true));
    }

    /** Returns the command that runs one of the program's Java 8 classes. */
    public List<String> command(Class<?> main, List<String> arguments) {
        return Stream.of(
                        launch(fixedHeap()),
                        List.of("-cp", System.getProperty("java.class.path"), main.getName()),
                        arguments)
                .flatMap(List::stream)
                .toList();
    }

    private static boolean isSameFile(String one, String other) {
        try {
            return Files.isSameFile(Path.of(one), Path.of(other));
        } catch (IOException e) {
            return false;
        }
    }
}

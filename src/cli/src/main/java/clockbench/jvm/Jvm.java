package clockbench.jvm;

import clockbench.error.BadInputException;
import clockbench.error.Causes;
import clockbench.error.WorkFailedException;
import clockbench.hook.StartCheck;
import clockbench.io.Child;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A JVM under test.
 *
 * @param feature its major version
 * @param options what the user asked for, which wins over our own options
 * @param preload the library that it runs under; empty for the bare machine
 */
public record Jvm(
        String executable,
        int feature,
        String version,
        boolean hotSpot,
        JvmOptions options,
        Optional<Preload> preload) {
    /** JMH 1.37 uses Unsafe. JDK 24 warns of that, and JDKs before 23 reject this option. */
    public static final String ALLOW_UNSAFE = "--sun-misc-unsafe-memory-access=allow";

    public static final int ALLOW_UNSAFE_SINCE = 23;

    /** The launcher of the self-contained tarball names here the machine's own java, or else its runtime's. */
    private static final String DEFAULT_VARIABLE = "CLOCKBENCH_DEFAULT_JVM";

    private static final int OLDEST = 8;
    private static final int ARGUMENT_FILES_SINCE = 9;
    private static final int NATIVE_ACCESS_AND_BLACKHOLES_SINCE = 17;
    private static final Duration START_LIMIT = Duration.ofMinutes(1);
    private static final String TOUCH_HEAP = "-XX:+AlwaysPreTouch";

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

    /** Says what the user might not expect of it: which JVM was taken, and what of the environment it goes without. */
    public List<String> notices() {
        Optional<String> library = preload.isEmpty() && Preload.isInEnvironment()
                ? Optional.of(
                        "The preload library is loaded here. It is switched off, to measure the machine's own clock."
                                + " With --preload, run and gate measure the JVM with it too.")
                : Optional.empty();
        return Stream.of(choiceInWords(), options.leftOutInWords(), library)
                .flatMap(Optional::stream)
                .toList();
    }

    /** Says which JVM {@link #byDefault} took, where there were two to choose from. */
    private Optional<String> choiceInWords() {
        if (!executable.equals(System.getenv(DEFAULT_VARIABLE))) {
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
            builder.command().addAll(1, JvmOptions.neededToStart(userArguments));
            settings = Child.run(JvmOptions.isolate(builder).redirectErrorStream(true), START_LIMIT)
                    .output();
        } catch (TimeoutException e) {
            throw hung(executable, START_LIMIT);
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
        boolean hotSpot = !description.contains("OpenJ9");
        return new Jvm(
                executable,
                feature,
                version,
                hotSpot,
                JvmOptions.of(List.of(), JvmOptions.COLLECTOR_AND_COMPILER, feature, hotSpot, System.getenv()),
                Optional.empty());
    }

    public Jvm with(List<String> typed) {
        return with(JvmOptions.of(typed, JvmOptions.COLLECTOR_AND_COMPILER, feature, hotSpot, System.getenv()));
    }

    /** Returns it with what a team's own benchmarks inherit from the environment besides. */
    public Jvm forOwnCode() {
        return with(JvmOptions.of(options.typed(), JvmOptions.APPLICATION, feature, hotSpot, System.getenv()));
    }

    /** Only the switches for the processor's features stay, since it may not start without them. */
    public Jvm withoutOptions() {
        return with(options.onlyThoseNeededToStart());
    }

    public Jvm withoutHeapOptions() {
        return with(options.without(Heap.OPTION));
    }

    private Jvm with(JvmOptions others) {
        return new Jvm(executable, feature, version, hotSpot, others, preload);
    }

    public Jvm under(Preload library) {
        return new Jvm(executable, feature, version, hotSpot, options, Optional.of(library));
    }

    /** Refuses the user's options if the JVM does. */
    public void requireStarts() {
        if (options.all().isEmpty()) {
            return;
        }
        Child.Ended ended = run(process(StartCheck.class, List.of()), executable, START_LIMIT);
        if (ended.status() != 0) {
            throw new BadInputException("JDK " + version + " does not start with "
                    + Redaction.ofArguments(options.all()) + LastWords.of(ended.output())
                    + "; correct --jvm-arg or JAVA_TOOL_OPTIONS");
        }
    }

    /** Runs a JVM to its end; {@code name} is what a message calls it. */
    public static Child.Ended run(ProcessBuilder builder, String name, Duration limit) {
        try {
            Child.Ended ended = Child.run(builder, limit);
            Starvation.refuseIfShownBy(ended.status() == 0 ? "" : ended.output());
            return ended;
        } catch (TimeoutException e) {
            throw hung(name, limit);
        } catch (IOException e) {
            Starvation.refuseIfShownBy(String.valueOf(e.getMessage()));
            throw new WorkFailedException("cannot start " + name + ": " + Causes.of(e), e);
        }
    }

    public static WorkFailedException hung(String name, Duration limit) {
        return new WorkFailedException(name + " did not answer for " + limit.toSeconds()
                + " s, so it was killed; it was stopped, or hung. Check any agent in --jvm-arg, and run again");
    }

    public boolean hasCompilerBlackholes() {
        return hotSpot && feature >= NATIVE_ACCESS_AND_BLACKHOLES_SINCE;
    }

    /** Returns the options that let a fork work at all, which change no cost. */
    private List<String> plumbingArguments() {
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
        return options.choose(Heap.OPTION) ? List.of() : List.of("-Xms64m", "-Xmx64m", TOUCH_HEAP);
    }

    /** Returns a team's benchmark's options, after one that keeps the first touch of its heap out of its iterations. */
    public List<String> withTouchedHeap(List<String> ofTheBenchmark) {
        return hotSpot && Heap.isSafeToTouch(options, ofTheBenchmark)
                ? Stream.concat(Stream.of(TOUCH_HEAP), ofTheBenchmark.stream()).toList()
                : ofTheBenchmark;
    }

    /** Returns the options that let many forks be alive together, each with no collector threads to disturb the others. */
    public List<String> leanArguments() {
        return Stream.of(
                        // With little room for new objects, most iterations of Instant.now would include a collection.
                        // Its
                        // warm-up touches that room. AlwaysPreTouch would copy the class archive into every fork.
                        options.choose(Heap.OPTION) ? List.<String>of() : List.of("-Xms16m", "-Xmx16m", "-Xmn11m"),
                        options.choose("-XX:[-+]Use\\w+GC|-Xgcpolicy:.*")
                                ? List.<String>of()
                                : List.of("-XX:+UseSerialGC"))
                .flatMap(List::stream)
                .toList();
    }

    /**
     * Returns the executable and its options, with a benchmark's between ours and the user's. Every user can read a command
     * line, so an option that could contain a secret goes through a file, or for Java 8 a variable.
     */
    public List<String> launch(List<String> ofTheBenchmark) {
        Map<Boolean, List<String>> shown = options.after(OptionText.unfolded(ofTheBenchmark)).stream()
                .collect(Collectors.partitioningBy(this::staysOnTheCommandLine));
        List<String> hidden = new ArrayList<>(Objects.requireNonNull(shown.get(false)));
        if (!hidden.isEmpty()) {
            hidden.add(0, OptionFiles.privateCrashReport());
        }
        Map<String, String> variables =
                new TreeMap<>(preload.map(Preload::environment).orElse(Map.of()));
        List<String> command = new ArrayList<>(plumbingArguments());
        command.addAll(Objects.requireNonNull(shown.get(true)));
        if (!hidden.isEmpty() && feature >= ARGUMENT_FILES_SINCE) {
            command.add(OptionFiles.argumentFile(hidden));
        } else if (!hidden.isEmpty()) {
            variables.put("_JAVA_OPTIONS", OptionFiles.variable(hidden));
        }
        command.add(0, starter(variables));
        return command;
    }

    /**
     * Returns the executable, or a script that runs it with these variables. JMH starts any JVM but its own once without
     * options, to read its properties, so the script also adds those that it needs to start.
     */
    private String starter(Map<String, String> variables) {
        List<String> needed = JvmOptions.processorSwitchesIn(options.all());
        boolean startsBare = needed.isEmpty()
                || File.separatorChar != '/'
                || executable.equals(current().executable());
        return variables.isEmpty() && startsBare ? executable : OptionFiles.script(executable, needed, variables);
    }

    /** JMH merges a file of compiler commands with its own only if it sees it. Windows runs no script, and shows no one else a command line. */
    private boolean staysOnTheCommandLine(String option) {
        return Redaction.isPlain(option)
                || option.startsWith("-XX:CompileCommandFile=")
                || (feature < ARGUMENT_FILES_SINCE && File.separatorChar != '/');
    }

    /** Returns what runs one of the program's Java 8 classes, with only its own options, and its errors in its output. */
    public ProcessBuilder process(Class<?> main, List<String> arguments) {
        List<String> command = new ArrayList<>(launch(fixedHeap()));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(arguments);
        return JvmOptions.isolate(new ProcessBuilder(command).redirectErrorStream(true));
    }

    private static boolean isSameFile(String one, String other) {
        try {
            return Files.isSameFile(Path.of(one), Path.of(other));
        } catch (IOException e) {
            return false;
        }
    }
}

package clockbench.jvm;

import clockbench.clock.internal.PreloadState;
import clockbench.error.BadInputException;
import clockbench.io.Child;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/**
 * The preload library, which gives a whole process a fast clock. It is off in every JVM that we start, unless asked for.
 *
 * @param forced whether it answers even where the kernel's clock is fast, or another library stands between it and libc
 */
public record Preload(Path library, boolean forced) {
    public static final String FILE = "libclockbench-preload.so";

    /** Stands among a run's stored options, by which releases that know nothing of the library tell JVMs apart. */
    public static final String MARK = "-Dclockbench.preload";

    private static final String SWITCH = "CLOCKBENCH_PRELOAD";

    /** Whoever switches the library off for us keeps the user's own setting here: the launcher, the plugin or we. */
    private static final String USERS_SWITCH = JvmOptions.RENAMED + SWITCH;

    private static final String OFF = "off";
    private static final String FORCE = "force";
    private static final String LOADER = "LD_PRELOAD";
    private static final String PLATFORM =
            "linux-" + System.getProperty("os.arch").replace("amd64", "x86_64");
    private static final Duration LIMIT = Duration.ofMinutes(1);

    /** A build's classes are this many folders below {@code target}, which holds the library. */
    private static final int FOLDERS_UP = 3;

    /** Returns the library that came with the program, if this machine can load it. It is forced if the user's is. */
    public static Optional<Preload> find() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(entry -> Path.of(entry).toAbsolutePath().normalize())
                .flatMap(entry -> Stream.iterate(entry.getParent(), folder -> folder != null, Path::getParent)
                        .limit(Files.isDirectory(entry) ? FOLDERS_UP : 1))
                .flatMap(folder -> Stream.of(folder.resolve(PLATFORM), folder))
                .map(folder -> new Preload(folder.resolve(FILE), usersWords().contains(FORCE)))
                .filter(preload -> Files.isRegularFile(preload.library))
                .findFirst()
                .filter(Preload::loads);
    }

    public static Preload require() {
        return find().orElseThrow(() -> new BadInputException("--preload needs Linux, and a " + FILE
                + " for this processor beside clockbench.jar; build where a C compiler is installed"));
    }

    /** The loader passes over a library that it cannot use, and the process runs without. */
    private boolean loads() {
        ProcessBuilder cat = new ProcessBuilder("cat", "/proc/self/maps").redirectErrorStream(true);
        cat.environment().put(LOADER, nameForTheLoader());
        try {
            return Child.run(cat, LIMIT).output().contains(" " + library.toRealPath() + "\n");
        } catch (IOException | TimeoutException e) {
            return false;
        }
    }

    /** The loader splits its list at spaces and colons, and knows no quoting. */
    private String nameForTheLoader() {
        return (library.toString().matches("[^\\s:$]*") ? library : OptionFiles.link(library)).toString();
    }

    public Preload force() {
        return new Preload(library, true);
    }

    /** Returns the variables that put a child under the library. It comes before any other, so that it times them too. */
    public Map<String, String> environment() {
        return Map.of(
                LOADER,
                (nameForTheLoader() + " " + System.getenv().getOrDefault(LOADER, "")).strip(),
                SWITCH,
                forced ? FORCE : "");
    }

    /** Tells whether the user's environment loads the library and leaves it on, so that a service would run with it. */
    public static boolean isInEnvironment() {
        return !usersWords().contains(OFF) && PreloadState.ofThisProcess() != PreloadState.ABSENT;
    }

    /** Switches the library off in a child's environment. */
    static void switchOff(Map<String, String> environment) {
        environment.putIfAbsent(USERS_SWITCH, environment.getOrDefault(SWITCH, ""));
        environment.put(SWITCH, OFF);
    }

    private static List<String> usersWords() {
        String setting =
                System.getenv().getOrDefault(USERS_SWITCH, System.getenv().getOrDefault(SWITCH, ""));
        return List.of(setting.toLowerCase(Locale.ROOT).split("[, ]+", -1));
    }

    /** Tells whether a child that inherits our environment could be under the library, by whatever name. */
    static boolean couldReachChildren() {
        return !OFF.equals(System.getenv(SWITCH))
                && (!System.getenv().getOrDefault(LOADER, "").isBlank() || new File("/etc/ld.so.preload").length() > 0);
    }
}

package clockbench.impact.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import clockbench.error.BadInputException;
import clockbench.error.WorkFailedException;
import clockbench.impact.live.JvmProcess.Library;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * Commands to async-profiler inside another JVM. Its files live in a scratch folder that exists only during a command:
 * once loaded, the library answers to its path though the file is gone.
 */
final class Profiler {
    private static final String LIBRARY = "libasyncProfiler.so";
    private static final String FOLDER_PREFIX = "clockbench-impact-";
    private static final Map<String, String> PLATFORMS = Map.of("amd64", "linux-x64", "aarch64", "linux-arm64");

    /** Tools that embed async-profiler add to its name, and Datadog's fork has another. */
    private static final Pattern ANY_PROFILER = Pattern.compile("lib(async|java)Profiler.*");

    private final JvmProcess jvm;
    private final AttachSocket socket;
    private final String folder;

    /** @param folder as the target spells it */
    Profiler(JvmProcess jvm, String folder) {
        this.jvm = jvm;
        this.folder = folder;
        socket = new AttachSocket(jvm);
    }

    /** Names a scratch folder in our temporary folder if the target has that too, and otherwise in its /tmp. */
    static String newFolder(JvmProcess jvm) throws IOException {
        Path ours = Path.of(System.getProperty("java.io.tmpdir"));
        String parent = Files.isDirectory(ours) ? ours.toRealPath().toString() : "/tmp";
        // The agent's options give a meaning to commas and percent signs.
        boolean usable = parent.matches("[\\w /.+@-]+") && Files.isWritable(jvm.resolve(parent));
        return (usable ? parent : "/tmp") + "/" + FOLDER_PREFIX + UUID.randomUUID();
    }

    /**
     * Returns our own copy of the library: that of an earlier run, since a JVM never unloads one, or else a new one.
     * Starting somebody else's copy would wipe its samples.
     */
    String ownLibrary() throws IOException {
        return jvm.libraries().stream()
                .map(Library::path)
                .filter(path -> path.contains("/" + FOLDER_PREFIX) && path.endsWith("/" + LIBRARY))
                .findFirst()
                .orElse(newLibrary());
    }

    private String newLibrary() {
        return folder + "/" + LIBRARY;
    }

    void requireAgentsAllowed() throws IOException {
        if (socket.isOff("EnableDynamicAgentLoading")) {
            throw new BadInputException(jvm + " does not allow agents to be loaded; restart it with"
                    + " -XX:+EnableDynamicAgentLoading, or " + JvmProcess.PROFILE_IT_YOURSELF);
        }
    }

    void requireNoRecording() throws IOException {
        for (Library library : jvm.libraries()) {
            if (ANY_PROFILER.matcher(library.name()).matches()) {
                String status = status(library)
                        .orElseThrow(() -> new BadInputException(jvm + " has another profiler, " + library.path()
                                + ", which does not say whether it is recording; give clockbench impact a CPU profile"
                                + " from that one"));
                if (!status.contains("not active")) {
                    throw alreadyRecording(jvm);
                }
            }
        }
    }

    private Optional<String> status(Library library) throws IOException {
        // A file that has taken the place of the loaded one is not ours to load.
        if (library.deleted()
                && !library.path().contains("/" + FOLDER_PREFIX)
                && Files.exists(jvm.resolve(library.path()))) {
            return Optional.empty();
        }
        try {
            makeFolder();
            socket.callAgent(library.path(), "status,file=" + folder + "/output");
            return Optional.of(text("output"));
        } catch (AttachSocket.Refusal e) {
            return Optional.empty();
        } finally {
            removeFolder();
        }
    }

    static BadInputException alreadyRecording(JvmProcess jvm) {
        return new BadInputException(jvm + " is already being profiled, and that recording was left alone; wait for"
                + " its end, or give clockbench impact its file");
    }

    /** Without perf events, the profiler turns to a timer by itself. It stops by itself after the limit. */
    void start(String library, int limitSeconds) throws IOException {
        try {
            makeFolder();
            if (library.equals(newLibrary())) {
                unpack();
            }
            socket.callAgent(library, "start,event=cpu,timeout=" + limitSeconds + ",log=" + folder + "/log");
        } catch (AttachSocket.Refusal e) {
            throw failureToStart(e.getMessage() + " " + text("log"));
        } finally {
            removeFolder();
        }
    }

    private RuntimeException failureToStart(String reason) {
        if (reason.contains("already started")) {
            return alreadyRecording(jvm);
        }
        return new WorkFailedException(jvm + " could not start the profiler (" + reason.strip() + "); if "
                + folder.substring(0, folder.lastIndexOf('/')) + " is mounted noexec, name another folder with TMPDIR,"
                + " or else " + JvmProcess.PROFILE_IT_YOURSELF);
    }

    private void unpack() throws IOException {
        String platform = PLATFORMS.get(System.getProperty("os.arch"));
        if (platform == null) {
            throw new BadInputException("--pid needs x86-64 or arm64, and this is " + System.getProperty("os.arch")
                    + "; " + JvmProcess.PROFILE_IT_YOURSELF);
        }
        try (InputStream library = Profiler.class.getResourceAsStream("/" + platform + "/" + LIBRARY)) {
            Files.copy(library, jvm.resolve(newLibrary()));
        }
    }

    /** Returns the collapsed stacks, in an open file that no longer has a name. */
    FileChannel stopAndCollect(String library) throws IOException {
        try {
            makeFolder();
            socket.callAgent(library, "stop,collapsed,ann,loglevel=none,file=" + folder + "/output");
            return FileChannel.open(jvm.resolve(folder + "/output"), LinkOption.NOFOLLOW_LINKS);
        } finally {
            removeFolder();
        }
    }

    void stop(String library) throws IOException {
        socket.callAgent(library, "stop,loglevel=none");
    }

    private void makeFolder() throws IOException {
        Files.createDirectory(
                jvm.resolve(folder),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }

    void removeFolder() throws IOException {
        for (String name : List.of(LIBRARY, "log", "output", "")) {
            Files.deleteIfExists(jvm.resolve(folder + "/" + name));
        }
    }

    private String text(String name) throws IOException {
        Path file = jvm.resolve(folder + "/" + name);
        return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) ? new String(Files.readAllBytes(file), UTF_8) : "";
    }
}

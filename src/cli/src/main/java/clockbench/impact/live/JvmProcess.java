package clockbench.impact.live;

import static clockbench.host.ProcessFiles.SELF;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import clockbench.clock.internal.PreloadState;
import clockbench.error.BadInputException;
import clockbench.error.Causes;
import clockbench.host.ProcessFiles;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A running HotSpot JVM of this user's, as {@code /proc} shows it. Nothing here disturbs the process. */
final class JvmProcess {
    /** The remedy wherever the agent cannot be loaded from outside. */
    static final String PROFILE_IT_YOURSELF =
            "record its CPU with your own async-profiler, and give clockbench impact the file";

    private static final int SIGQUIT = 3;

    /** Without the last option, access(2) would ignore the capability, and Java asks it whether a file exists. */
    private static final String WITH_PTRACE =
            " --inh-caps=+sys_ptrace --ambient-caps=+sys_ptrace --securebits=+no_setuid_fixup";

    private static final String DELETED = " (deleted)";
    private static final Pattern ATTACH_FLAG = Pattern.compile("-XX:([+-])DisableAttachMechanism");

    /** In the JVM's counters, the first digit of this one tells whether it can be attached to. */
    private static final Pattern CAPABILITIES = Pattern.compile("sun\\.rt\\.jvmCapabilities\0+([01])");

    private final ProcessHandle handle;
    private final ProcessFiles proc;
    private final String ownPid;

    /** A library that the process has loaded, with its path as the process itself spells it. */
    record Library(String path, boolean deleted) {
        String name() {
            return path.substring(path.lastIndexOf('/') + 1);
        }
    }

    private JvmProcess(ProcessHandle handle) throws IOException {
        this.handle = handle;
        proc = ProcessFiles.of(handle.pid());
        List<String> pids = proc.status("NSpid");
        ownPid = pids.isEmpty() ? Long.toString(handle.pid()) : pids.get(pids.size() - 1);
    }

    /** Refuses, with the remedy, any process that cannot be profiled. */
    static JvmProcess of(long pid) {
        if (!Files.isDirectory(SELF.folder())) {
            throw new BadInputException("--pid needs Linux and its /proc; " + PROFILE_IT_YOURSELF);
        }
        ProcessHandle handle = ProcessHandle.of(pid).orElseThrow(() -> ProcessFiles.noSuchProcess(pid));
        try {
            JvmProcess process = new JvmProcess(handle);
            if (!Files.isReadable(process.proc.resolve("exe"))) {
                process.requireOurUser();
                process.requireNoMorePrivilege();
            }
            process.requireHotSpot();
            process.requireOurUser();
            return process;
        } catch (IOException e) {
            throw new BadInputException(
                    "cannot look into process " + pid + ": " + Causes.of(e) + "; " + PROFILE_IT_YOURSELF);
        }
    }

    private void requireHotSpot() throws IOException {
        List<String> group = proc.status("Tgid");
        if (!group.contains(Long.toString(pid()))) {
            throw new BadInputException(pid() + " is a thread; give its process, --pid " + String.join("", group));
        }
        List<String> names = libraries().stream().map(Library::name).toList();
        if (!names.contains("libjvm.so")) {
            throw new BadInputException(
                    this + " (" + String.join(" ", proc.status("Name")) + ") is no JVM; " + ProcessFiles.FIND_THE_PID);
        }
        if (names.stream().anyMatch(name -> name.startsWith("libj9vm"))) {
            throw new BadInputException(this + " is OpenJ9, and --pid needs HotSpot; " + PROFILE_IT_YOURSELF);
        }
        // Only glibc finds a loaded library whose file is gone, so elsewhere the profiler could not be stopped.
        if (names.stream().anyMatch(name -> name.startsWith("ld-musl"))) {
            throw new BadInputException(this + " runs on musl, and --pid needs glibc; " + PROFILE_IT_YOURSELF);
        }
    }

    /** A JVM talks only to its own user and group. */
    private void requireOurUser() throws IOException {
        if (!proc.effectiveId("Uid").equals(SELF.effectiveId("Uid"))
                || !proc.effectiveId("Gid").equals(SELF.effectiveId("Gid"))) {
            throw new BadInputException(this + " belongs to another user or group; " + becomeItsUser());
        }
    }

    private void requireNoMorePrivilege() throws IOException {
        if (isClosedToItsUser()) {
            throw new BadInputException(
                    this + " has capabilities or namespaces that close it to its own user; " + becomeItsUser());
        }
    }

    private String becomeItsUser() throws IOException {
        return "put this before the command: sudo setpriv --reuid=" + proc.effectiveId("Uid") + " --regid="
                + proc.effectiveId("Gid") + " --clear-groups"
                + (isClosedToItsUser() ? WITH_PTRACE : "");
    }

    /**
     * Without CAP_SYS_PTRACE, a user cannot look into a process of theirs that has capabilities, is in another user
     * namespace, or has changed its user, after which the kernel gives its files in /proc to root.
     */
    private boolean isClosedToItsUser() throws IOException {
        String user = proc.effectiveId("Uid");
        return !user.equals("0")
                && (!String.join("", proc.status("CapPrm")).matches("0*")
                        || !textIfAny(proc.resolve("uid_map")).equals(textIfAny(SELF.resolve("uid_map")))
                        || !Files.getOwner(proc.resolve("status")).equals(Files.getOwner(proc.folder())));
    }

    /** SIGQUIT asks a JVM to listen. It ends a process that does not expect it, or makes a JVM print its threads. */
    void requireReadyForSigquit() throws IOException {
        if (attachingIsOff()) {
            throw new BadInputException(this + " has attaching turned off; restart it without"
                    + " -XX:+DisableAttachMechanism, or " + PROFILE_IT_YOURSELF);
        }
        if (proc.status("State").stream().findFirst().orElse("").equalsIgnoreCase("T")) {
            throw new BadInputException(this + " is stopped; let it continue, and try again");
        }
        long caught = Long.parseUnsignedLong(String.join("", proc.status("SigCgt")), 16);
        if ((caught & 1L << (SIGQUIT - 1)) == 0 || !ownsItsSignals()) {
            throw new BadInputException(this + " does not listen for tools: it is still starting, or runs with -Xrs or"
                    + " inside another program; try again, or " + PROFILE_IT_YOURSELF);
        }
    }

    /** Java 8 does not name its threads, so there the launcher is the evidence. */
    private boolean ownsItsSignals() throws IOException {
        if (Files.readSymbolicLink(proc.resolve("exe"))
                .toString()
                .replace(DELETED, "")
                .endsWith("/java")) {
            return true;
        }
        return children(proc.resolve("task"), "*").stream()
                .anyMatch(thread -> textIfAny(thread.resolve("comm")).startsWith("Signal Dispatch"));
    }

    private boolean attachingIsOff() throws IOException {
        Optional<String> counted = children(resolve("/tmp"), "hsperfdata_*").stream()
                .map(folder -> CAPABILITIES.matcher(textIfAny(folder.resolve(ownPid))))
                .filter(Matcher::find)
                .map(found -> found.group(1))
                .findFirst();
        if (counted.isPresent()) {
            return counted.get().equals("0");
        }
        return ATTACH_FLAG
                .matcher(textIfAny(proc.resolve("environ")) + textIfAny(proc.resolve("cmdline")))
                .results()
                .reduce((earlier, later) -> later)
                .filter(flag -> flag.group(1).equals("+"))
                .isPresent();
    }

    /** Returns the files whose code the process has loaded. */
    List<Library> libraries() throws IOException {
        // Under chroot, the map spells paths from outside.
        String root = Files.readSymbolicLink(proc.resolve("root")).toString().replaceFirst("/$", "");
        return proc.text("maps")
                .lines()
                .map(line -> line.split(" +", 6))
                .filter(fields -> fields.length == 6 && fields[1].contains("x") && fields[5].startsWith(root + "/"))
                .map(fields -> fields[5].substring(root.length()))
                .distinct()
                .map(path -> new Library(path.replace(DELETED, ""), path.endsWith(DELETED)))
                .toList();
    }

    boolean isAnsweredByPreload() throws IOException {
        return PreloadState.read(proc.resolve("maps").toString()) == PreloadState.ANSWERING;
    }

    /** Returns the way from here to a path of the process's, which may be in another mount namespace. */
    Path resolve(String path) {
        return Path.of(proc.folder() + "/root" + path);
    }

    /** Names a file in the process's /tmp by the PID that it has there, which is the same from every namespace. */
    Path temporaryFile(String prefix) {
        return resolve("/tmp/" + prefix + ownPid);
    }

    Path attachSocket() {
        return temporaryFile(".java_pid");
    }

    /** While this file exists, SIGQUIT makes the JVM open its socket. */
    Path attachRequest() {
        return temporaryFile(".attach_pid");
    }

    long pid() {
        return handle.pid();
    }

    /** A process that has ended keeps its number until its parent notices, but not its root. */
    boolean isAlive() {
        return handle.isAlive() && Files.exists(resolve("/"));
    }

    @Override
    public String toString() {
        return "process " + pid();
    }

    private static List<Path> children(Path folder, String glob) throws IOException {
        List<Path> children = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, glob)) {
            entries.forEach(children::add);
        }
        return children;
    }

    /** Threads come and go, and other users' counters are closed to us. */
    private static String textIfAny(Path file) {
        try {
            return Files.isRegularFile(file) ? Files.readString(file, ISO_8859_1) : "";
        } catch (IOException e) {
            return "";
        }
    }
}

package clockbench.doctor.process;

import clockbench.clock.internal.PreloadState;
import clockbench.doctor.process.PreloadFinding.Reads;
import clockbench.doctor.process.PreloadFinding.State;
import clockbench.host.ProcessFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds out why the preload library is not in a process. The loader starts a program without a library that it cannot use. */
final class Absence {
    /** This entry of the auxiliary vector is not zero where the loader distrusts the environment. */
    private static final long AT_SECURE = 23;

    /** An ELF file starts with these four bytes, and names its processor in the two from byte 18. */
    private static final int ELF_MAGIC = 0x464c457f;

    private static final int ELF_MACHINE_OFFSET = 18;
    private static final Map<Integer, String> PROCESSORS = Map.of(62, "x86_64", 183, "aarch64");

    private static final String SYSTEM_LIST = "/etc/ld.so.preload";
    private static final String RESTART = ", and restart the process.";

    private static final PreloadFinding DROPPED = mistake(
            "The loader ignores LD_PRELOAD for this program, because its file has capabilities (setcap) or a setuid bit.",
            "Name the library in " + SYSTEM_LIST + " instead, or take the capabilities off the file with setcap -r"
                    + RESTART);

    private Absence() {}

    /** Takes a process whose maps could be read, and do not show the library. */
    static PreloadFinding explain(ProcessFiles process) throws IOException {
        if (!PreloadFinding.isJvm(process) && process.variable("LD_PRELOAD").isBlank()) {
            return new PreloadFinding(
                    State.ABSENT, Reads.FROM_THE_MACHINE, "It is not loaded.", PreloadFinding.nameTheJvm(process));
        }
        String list = process.variable("LD_PRELOAD");
        List<String> entries = Stream.of(list.split("[ :]+")).toList();
        // Where no entry has the library's name, one that leads nowhere may be that name mistyped.
        Optional<String> ours = entries.stream()
                .filter(entry -> entry.contains(PreloadState.NAME))
                .findFirst()
                .or(() -> entries.stream()
                        .filter(entry -> entry.contains("/") && isMissing(process, entry))
                        .findFirst());
        if (ours.isPresent()) {
            return distrustsEnvironment(process) ? DROPPED : whyNotLoaded(process, ours.get(), list);
        }
        return new PreloadFinding(
                State.ABSENT,
                Reads.FROM_THE_MACHINE,
                list.isBlank()
                        ? "The process was started without LD_PRELOAD."
                        : "The process's LD_PRELOAD, which is " + list + ", does not name it.",
                "");
    }

    /**
     * Takes a process whose maps may not be read. Only its file can have given a java capabilities that are not ambient
     * ones, and the kernel then closes the process even to its own user.
     */
    static PreloadFinding ofClosedProcess(ProcessFiles process) {
        String asRoot = "Run this as root, which in a container needs the capability SYS_PTRACE.";
        try {
            String user = process.effectiveId("Uid");
            boolean hasFileCapabilities = !user.equals("0")
                    && process.status("Name").equals(List.of("java"))
                    && (capabilities(process, "CapPrm") & ~capabilities(process, "CapAmb")) != 0;
            boolean isOurs = user.equals(ProcessFiles.SELF.effectiveId("Uid"))
                    && process.effectiveId("Gid").equals(ProcessFiles.SELF.effectiveId("Gid"));
            if (!isOurs) {
                return PreloadFinding.unknown(
                        "The process belongs to another user or group, so its libraries cannot be seen.",
                        "Run this as user " + user + " and group " + process.effectiveId("Gid") + ".");
            }
            // The loader obeys the system's list for every program.
            Path list = Path.of(SYSTEM_LIST);
            boolean listed = Files.exists(list) && Files.readString(list).contains(PreloadState.NAME);
            if (hasFileCapabilities && !listed) {
                return DROPPED;
            }
            return PreloadFinding.unknown(
                    "The kernel hides this process's libraries even from its own user, as it does when a process has"
                            + " capabilities or has changed its user.",
                    asRoot + " Or log Clocks.health() in the service.");
        } catch (IOException e) {
            return PreloadFinding.unknown("The process's files in /proc cannot be read.", asRoot);
        }
    }

    private static PreloadFinding whyNotLoaded(ProcessFiles process, String entry, String list) throws IOException {
        String named = "LD_PRELOAD names " + entry;
        if (!entry.startsWith("/") && list.matches("(?s).*\\S [^/].*") && isMissing(process, entry)) {
            return mistake(
                    "LD_PRELOAD is " + list + ", and the loader splits that at each space.",
                    "Give the library's full path, in a folder with no space in its name" + RESTART);
        }
        if (!entry.contains("/")) {
            return mistake(named + " with no folder, and the loader did not find it.", "Give its full path" + RESTART);
        }
        String theirs;
        try {
            theirs = processorOf(seenBy(process, entry));
        } catch (NoSuchFileException | InvalidPathException e) {
            return mistake(
                    named + ", and the process has no such file.",
                    "Correct the path, or copy the library there" + RESTART);
        } catch (IOException e) {
            return mistake(
                    named + ", which cannot be read as a file.",
                    "Make it a file that the process's user may read" + RESTART);
        }
        String wanted = processorOf(process.resolve("exe"));
        if (!theirs.equals(wanted)) {
            return mistake(
                    named + (theirs.isEmpty() ? ", which is no library." : ", which is built for " + theirs + ".")
                            + " The process runs on " + wanted + ".",
                    "Copy the one from the tarball's lib/linux-" + wanted + " there" + RESTART);
        }
        return mistake(
                named
                        + ", but the loader did not take it. The file may be newer than the process, closed to its user, or"
                        + " on a noexec mount.",
                "Restart the process, and read the first line of its standard error.");
    }

    /** The process may have other mounts and another working folder than ours. */
    private static Path seenBy(ProcessFiles process, String path) {
        return Path.of(process.resolve(path.startsWith("/") ? "root" : "cwd").toString(), path);
    }

    static boolean isMissing(ProcessFiles process, String path) {
        try {
            return Files.notExists(seenBy(process, path));
        } catch (InvalidPathException e) {
            return false;
        }
    }

    /** Returns an empty name for a file that is not in the ELF format. */
    private static String processorOf(Path file) throws IOException {
        // Opening a pipe would wait for ever.
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            return "";
        }
        try (InputStream in = Files.newInputStream(file)) {
            ByteBuffer header =
                    ByteBuffer.wrap(in.readNBytes(ELF_MACHINE_OFFSET + 2)).order(ByteOrder.LITTLE_ENDIAN);
            return header.limit() < ELF_MACHINE_OFFSET + 2 || header.getInt(0) != ELF_MAGIC
                    ? ""
                    : PROCESSORS.getOrDefault((int) header.getShort(ELF_MACHINE_OFFSET), "another processor");
        }
    }

    private static boolean distrustsEnvironment(ProcessFiles process) throws IOException {
        LongBuffer pairs = ByteBuffer.wrap(Files.readAllBytes(process.resolve("auxv")))
                .order(ByteOrder.nativeOrder())
                .asLongBuffer();
        for (int i = 0; i + 1 < pairs.limit(); i += 2) {
            if (pairs.get(i) == AT_SECURE) {
                return pairs.get(i + 1) != 0;
            }
        }
        return false;
    }

    private static long capabilities(ProcessFiles process, String key) throws IOException {
        return Long.parseUnsignedLong("0" + String.join("", process.status(key)), 16);
    }

    private static PreloadFinding mistake(String reason, String nextStep) {
        return new PreloadFinding(State.ABSENT, Reads.FROM_THE_MACHINE_BY_MISTAKE, reason, nextStep);
    }
}

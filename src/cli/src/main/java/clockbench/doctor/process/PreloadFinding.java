package clockbench.doctor.process;

import clockbench.clock.internal.PreloadState;
import clockbench.error.BadInputException;
import clockbench.host.ProcessFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * What the preload library is doing in a running process, and why.
 *
 * @param reason whole sentences
 * @param nextStep whole sentences; empty where the library needs nothing
 */
public record PreloadFinding(State state, Reads reads, String reason, String nextStep) {
    /** A process that reads the time at all has decided within 20 ms. An idle JVM reads it about once a second. */
    private static final int TRIES_WHILE_DECIDING = 30;

    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private static final String FORCE_IF_HARMLESS =
            "If the other library leaves the time as it is, put ours first in LD_PRELOAD and set CLOCKBENCH_PRELOAD=force."
                    + " If it changes the time, as libfaketime does, remove one of the two.";

    private static final String OTHER_CURES = "If this process's reads are slow, take another cure (docs/cures.md).";

    public enum State {
        ANSWERING,
        ASIDE,
        OFF,
        ABSENT,
        UNKNOWN;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** What the finding means for the speed of the process's reads. */
    public enum Reads {
        FROM_THE_LIBRARY,
        /** They cost what they cost any process on this machine, as was meant. */
        FROM_THE_MACHINE,
        /** They cost what they cost any process, though somebody meant the library to be ready. */
        FROM_THE_MACHINE_BY_MISTAKE,
        /** They pass through another library, so they cost at least what the machine's do. */
        THROUGH_ANOTHER_LIBRARY,
        UNKNOWN
    }

    /** Looks at a process, and waits for up to 3 s if the library is just deciding whether to answer. */
    public static PreloadFinding of(long pid) {
        if (!Files.isDirectory(ProcessFiles.SELF.folder())) {
            throw new BadInputException("--pid needs Linux and its /proc; leave it out to check this machine's clock");
        }
        ProcessFiles process = ProcessFiles.of(pid);
        try {
            if (process.status("State").contains("Z")) {
                throw ProcessFiles.noSuchProcess(pid);
            }
            PreloadState state = PreloadState.DECIDING;
            for (int tries = 0; state == PreloadState.DECIDING && tries < TRIES_WHILE_DECIDING; tries++) {
                LockSupport.parkNanos(tries == 0 ? 0 : PAUSE_NANOS);
                state = PreloadState.read(process.resolve("maps").toString());
            }
            return of(state, process).besideOtherLibraries(process);
        } catch (IOException e) {
            if (!Files.isDirectory(process.folder())) {
                throw ProcessFiles.noSuchProcess(pid);
            }
            return Absence.ofClosedProcess(process);
        }
    }

    private static PreloadFinding of(PreloadState state, ProcessFiles process) throws IOException {
        return switch (state) {
            case ABSENT -> Absence.explain(process);
            case NOT_SHOWN -> notShown(process);
            case OFF_AS_ASKED ->
                new PreloadFinding(
                        State.OFF,
                        Reads.FROM_THE_MACHINE,
                        "It is loaded, and CLOCKBENCH_PRELOAD switches it off.",
                        "To switch it on, remove the word off from CLOCKBENCH_PRELOAD, and restart the process.");
            case OFF_FOR_UNKNOWN_WORD ->
                new PreloadFinding(
                        State.OFF,
                        Reads.FROM_THE_MACHINE_BY_MISTAKE,
                        "It is loaded, and switched itself off because CLOCKBENCH_PRELOAD has a word that it does not know.",
                        "Use only off, force and verbose there, joined by commas, and restart the process.");
            case DECIDING ->
                unknown(
                        "It is loaded, but the process has read the time too seldom for it to decide whether to answer.",
                        "Ask again while the process is at work.");
            case ASIDE_FOR_NO_GAIN ->
                new PreloadFinding(
                        State.ASIDE,
                        Reads.FROM_THE_MACHINE,
                        "It passes reads on, because it would not make them twice as fast. It checks that again every"
                                + " second in which the process reads the time.",
                        "");
            case ASIDE_FOR_UNUSABLE_COUNTER ->
                aside(
                        Reads.FROM_THE_MACHINE_BY_MISTAKE,
                        "it cannot use the CPU's counter: the process forbids that, the kernel has no vDSO, or another"
                                + " library fakes the time",
                        OTHER_CURES);
            case ASIDE_FOR_UNSTEADY_COUNTER ->
                aside(
                        Reads.FROM_THE_MACHINE_BY_MISTAKE,
                        "the CPU's counter does not run at a steady rate",
                        OTHER_CURES);
            case ASIDE_FOR_EARLIER_LIBRARY ->
                aside(
                        Reads.THROUGH_ANOTHER_LIBRARY,
                        "a library before it answers reads of the time" + preloadList(process),
                        FORCE_IF_HARMLESS);
            case ASIDE_FOR_LATER_LIBRARY ->
                aside(
                        Reads.THROUGH_ANOTHER_LIBRARY,
                        "a library after it answers reads of the time, and may change it" + preloadList(process),
                        FORCE_IF_HARMLESS);
            case ANSWERING ->
                new PreloadFinding(
                        State.ANSWERING,
                        Reads.FROM_THE_LIBRARY,
                        "It tells the time from the CPU's counter, and asks the kernel only now and then.",
                        "");
            case ANSWERING_AFTER_EARLIER_LIBRARY ->
                unknown(
                        "It was forced to answer, but reads go first to another library, which may not pass them on"
                                + preloadList(process) + ".",
                        "Put it first in LD_PRELOAD, and restart the process.");
        };
    }

    /**
     * The doctor measures the machine with its own {@code LD_PRELOAD}. That says nothing of a process which preloads a
     * further library, since any of them may replace the clock. Where ours is on, it has looked into that itself.
     */
    private PreloadFinding besideOtherLibraries(ProcessFiles process) throws IOException {
        List<String> measuredWith =
                List.of(System.getenv().getOrDefault("LD_PRELOAD", "").split("[ :]+", -1));
        String maps = process.text("maps");
        List<String> others = Stream.of(process.variable("LD_PRELOAD").split("[ :]+", -1))
                .filter(entry ->
                        !entry.isEmpty() && !entry.contains(PreloadState.NAME) && !measuredWith.contains(entry))
                .filter(entry -> entry.contains("/") ? !Absence.isMissing(process, entry) : maps.contains("/" + entry))
                .toList();
        if (others.isEmpty() || (state != State.OFF && state != State.ABSENT)) {
            return this;
        }
        return new PreloadFinding(
                state,
                Reads.THROUGH_ANOTHER_LIBRARY,
                reason + " The process preloads " + String.join(" and ", others) + ", which may replace its clock.",
                (nextStep + " To measure its reads, run this with the same LD_PRELOAD.").strip());
    }

    private static PreloadFinding notShown(ProcessFiles process) throws IOException {
        return isJvm(process)
                ? unknown(
                        "It is loaded, but shows no state that this release can read. The library of release 1.2.0 shows none.",
                        "Replace it with the one in this release's lib folder, and restart the process.")
                : unknown("It is loaded, but shows its state only in a JVM.", nameTheJvm(process));
    }

    static boolean isJvm(ProcessFiles process) throws IOException {
        return process.text("maps").contains("/libjvm.so");
    }

    /** In a container, process 1 is often the shell or the init program that started Java. */
    static String nameTheJvm(ProcessFiles process) throws IOException {
        return "This process (" + String.join(" ", process.status("Name")) + ") is no JVM; "
                + ProcessFiles.FIND_THE_PID;
    }

    private static String preloadList(ProcessFiles process) throws IOException {
        String list = process.variable("LD_PRELOAD");
        return list.isBlank() ? "" : " (LD_PRELOAD is " + list + ")";
    }

    private static PreloadFinding aside(Reads reads, String because, String nextStep) {
        return new PreloadFinding(State.ASIDE, reads, "It passes reads on, because " + because + ".", nextStep);
    }

    static PreloadFinding unknown(String reason, String nextStep) {
        return new PreloadFinding(State.UNKNOWN, Reads.UNKNOWN, reason, nextStep);
    }
}

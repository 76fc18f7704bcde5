package clockbench.impact.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import clockbench.error.WorkFailedException;
import clockbench.io.Child;
import clockbench.jvm.JvmOptions;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;

/**
 * Stops the profiler and removes its files if this program ends before it has done so itself. A shell waits on a pipe,
 * which closes however we end, and only then starts a JVM for the work.
 */
public final class ProfilerGuard {
    private static final String DISMISSED = "dismissed";
    private static final Duration CLEANING = Duration.ofSeconds(15);

    /** It outlives the signals that a terminal sends to the whole job. The last line that it read says what to do. */
    private static final String SCRIPT = "trap '' HUP INT QUIT TERM; order=; while IFS= read -r line; do order=$line;"
            + " done; [ \"$order\" = " + DISMISSED + " ] || exec \"$@\" \"$order\"";

    private final Child shell;
    private boolean released;

    interface Step<T> {
        T run() throws IOException;
    }

    ProfilerGuard(JvmProcess jvm, String folder) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", SCRIPT, "clockbench-guard", java));
        command.addAll(JvmOptions.neededToStart(List.of()));
        command.addAll(List.of("-XX:-UsePerfData", "-Xmx64m", "-cp", System.getProperty("java.class.path")));
        command.addAll(List.of(ProfilerGuard.class.getName(), Long.toString(jvm.pid()), folder));
        shell = Child.startToOutliveUs(
                new ProcessBuilder(command).redirectOutput(Redirect.DISCARD).redirectError(Redirect.DISCARD));
    }

    /** Runs a step that a shutdown neither cuts in two nor leaves unguarded. */
    synchronized <T> T during(Step<T> step) throws IOException {
        if (released) {
            throw new WorkFailedException("interrupted, so there is no profile");
        }
        return step.run();
    }

    /** From now on, the recording in this library is ours to stop. */
    void cover(String library) throws IOException {
        tell(library);
    }

    /** From now on, there is nothing to stop or remove. */
    void dismiss() throws IOException {
        tell(DISMISSED);
    }

    private synchronized void tell(String order) throws IOException {
        if (!released && shell.isAlive()) {
            shell.input().write((order + "\n").getBytes(UTF_8));
            shell.input().flush();
        }
    }

    /** Has the guard do whatever is left, and waits for that. */
    synchronized void release() {
        released = true;
        try {
            shell.await(CLEANING);
        } catch (IOException | TimeoutException e) {
            // The guard is gone or stuck, and the profiler's own time limit remains.
        }
    }

    /** Takes the PID, the scratch folder, and the library to stop, which is empty if none was started. */
    public static void main(String[] args) throws IOException {
        JvmProcess jvm = JvmProcess.of(Long.parseLong(args[0]));
        Profiler profiler = new Profiler(jvm, args[1]);
        try {
            if (!args[2].isEmpty()) {
                profiler.stop(args[2]);
            }
        } finally {
            profiler.removeFolder();
            StartLock.holding(jvm, () -> Files.deleteIfExists(jvm.attachRequest()));
        }
    }
}

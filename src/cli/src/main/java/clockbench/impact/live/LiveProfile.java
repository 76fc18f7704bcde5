package clockbench.impact.live;

import clockbench.error.BadInputException;
import clockbench.error.Causes;
import clockbench.error.WorkFailedException;
import clockbench.impact.formats.ProfileFile;
import clockbench.impact.share.ClockShare;
import clockbench.io.Child;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** A CPU profile of a running JVM. */
public final class LiveProfile implements AutoCloseable {
    /** The profiler's own limit is this much later than ours. It matters only if the guard is killed with us. */
    private static final int GRACE_SECONDS = 5;

    private final long pid;
    private final String javaVersion;
    private final boolean preloadAnswered;
    private final FileChannel stacks;

    private LiveProfile(long pid, String javaVersion, boolean preloadAnswered, FileChannel stacks) {
        this.pid = pid;
        this.javaVersion = javaVersion;
        this.preloadAnswered = preloadAnswered;
        this.stacks = stacks;
    }

    /**
     * Profiles the process for so long. However that ends, the profiler is stopped and its files are removed.
     *
     * @param agreed whether the user has already accepted that the profiler stays loaded; if not, they are asked
     */
    public static LiveProfile take(long pid, int seconds, boolean agreed, Consumer<String> progress) {
        JvmProcess jvm = JvmProcess.of(pid);
        try {
            Consent.require(jvm, agreed, progress);
            if (!jvm.isAlive()) {
                throw ended(jvm); // Its number may be another's by now.
            }
            String folder = Profiler.newFolder(jvm);
            ProfilerGuard guard = new ProfilerGuard(jvm, folder);
            // On Ctrl-C, the prompt comes back only once the profiler has stopped.
            Child.atExit(guard::release);
            try {
                return take(jvm, new Profiler(jvm, folder), guard, seconds, progress);
            } catch (BadInputException refused) {
                // Whatever is recording is somebody else's.
                guard.dismiss();
                throw refused;
            } finally {
                guard.release();
            }
        } catch (IOException e) {
            throw jvm.isAlive()
                    ? new WorkFailedException(
                            "cannot profile " + jvm + ": " + Causes.of(e) + "; check that it runs and can write in its"
                                    + " /tmp, or " + JvmProcess.PROFILE_IT_YOURSELF,
                            e)
                    : ended(jvm);
        }
    }

    private static LiveProfile take(
            JvmProcess jvm, Profiler profiler, ProfilerGuard guard, int seconds, Consumer<String> progress)
            throws IOException {
        String library = guard.during(() -> StartLock.holding(jvm, () -> {
            profiler.requireAgentsAllowed();
            profiler.requireNoRecording();
            String own = profiler.ownLibrary();
            guard.cover(own);
            profiler.start(own, seconds + GRACE_SECONDS);
            return own;
        }));
        String javaVersion = guard.during(new AttachSocket(jvm)::javaVersion);
        progress.accept("Profiling for " + seconds + " s.");
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
        while (System.nanoTime() - deadline < 0 && jvm.isAlive()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
        }
        if (!jvm.isAlive()) {
            guard.dismiss();
            throw ended(jvm);
        }
        return guard.during(() -> {
            // If we were suspended past the profiler's own limit, a recording that runs now is not ours.
            if (System.nanoTime() - deadline > TimeUnit.SECONDS.toNanos(GRACE_SECONDS)) {
                profiler.requireNoRecording();
            }
            boolean preloadAnswered = jvm.isAnsweredByPreload();
            FileChannel stacks = profiler.stopAndCollect(library);
            guard.dismiss();
            return new LiveProfile(jvm.pid(), javaVersion, preloadAnswered, stacks);
        });
    }

    private static WorkFailedException ended(JvmProcess jvm) {
        return new WorkFailedException(
                jvm + " ended before its profile was complete; keep it running for longer, or give fewer --seconds");
    }

    public String javaVersion() {
        return javaVersion;
    }

    public ClockShare share() throws IOException {
        ClockShare share = ProfileFile.ofOwnRecording(
                "the profile of process " + pid, Channels.newInputStream(stacks.position(0)));
        if (preloadAnswered) {
            share.preloadAnswered();
        }
        return share;
    }

    /** Writes the collapsed stacks. */
    public void save(Path file) {
        try (OutputStream out = Files.newOutputStream(file)) {
            Channels.newInputStream(stacks.position(0)).transferTo(out);
        } catch (IOException e) {
            throw new WorkFailedException(
                    "cannot write " + file + ": " + Causes.of(e) + "; free some space or choose another folder", e);
        }
    }

    @Override
    public void close() throws IOException {
        stacks.close();
    }
}

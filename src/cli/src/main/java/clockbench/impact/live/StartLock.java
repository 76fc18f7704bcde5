package clockbench.impact.live;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Lets one run at a time look for a profiler in a JVM and load one. Two that both found none would load two, which steal
 * each other's samples. Once one is loaded, every run uses it, and it refuses a second start itself.
 */
final class StartLock {
    private StartLock() {}

    /** The lock's file is in the target's /tmp, where every run finds it, and only for so long. */
    static <T> T holding(JvmProcess jvm, ProfilerGuard.Step<T> step) throws IOException {
        Path file = jvm.temporaryFile(".clockbench_pid");
        try (FileChannel channel = FileChannel.open(file, CREATE, WRITE, NOFOLLOW_LINKS)) {
            if (channel.tryLock() == null) {
                throw Profiler.alreadyRecording(jvm);
            }
            try {
                return step.run();
            } finally {
                Files.deleteIfExists(file);
            }
        }
    }
}

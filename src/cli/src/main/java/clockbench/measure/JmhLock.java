package clockbench.measure;

import clockbench.error.BadInputException;
import clockbench.error.WorkFailedException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** JMH's lock file, which keeps two JMH runs from disturbing each other. */
public final class JmhLock {
    private JmhLock() {}

    /**
     * Refuses to go on while another JMH runs. Call it before any JMH class is loaded: where another user left the file,
     * and Linux forbids opening it for writing, JMH is told to do without.
     */
    public static void check() {
        Path folder = Path.of(System.getProperty("java.io.tmpdir"));
        if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new BadInputException(
                    "cannot write in the temporary folder " + folder + "; name another with TMPDIR");
        }
        Path file = folder.resolve("jmh.lock");
        if (!Files.exists(file) || Boolean.getBoolean("jmh.ignoreLock")) {
            return;
        }
        if (isHeld(file)) {
            throw new WorkFailedException("another JMH run holds " + file + "; wait for it to end");
        }
        try {
            FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)
                    .close();
        } catch (IOException e) {
            System.setProperty("jmh.ignoreLock", "true");
        }
    }

    private static boolean isHeld(Path file) {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ)) {
            return channel.tryLock(0, Long.MAX_VALUE, true) == null;
        } catch (IOException e) {
            return false;
        }
    }
}

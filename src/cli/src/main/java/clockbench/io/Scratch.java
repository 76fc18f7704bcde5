package clockbench.io;

import clockbench.error.WorkFailedException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * A temporary folder that lasts no longer than the command that made it. Its owner holds a lock in it, so the next command
 * can tell one that {@code kill -9} left behind, and removes it.
 */
public final class Scratch implements AutoCloseable {
    private static final String PREFIX = "clockbench-scratch";
    private static final String LOCK = "lock";

    /** A process loses its lock on a file by closing any channel to it, so it must not try its own. */
    private static final Set<Path> OURS = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final FileChannel lock;
    private final Runnable removal = this::remove;

    public Scratch() throws IOException {
        path = Files.createTempDirectory(PREFIX).toAbsolutePath();
        OURS.add(path);
        // It is locked before it has the name that others look for.
        Path unlocked = path.resolve(LOCK + ".new");
        lock = FileChannel.open(unlocked, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        Child.atExit(removal);
        try {
            lock.lock();
            Files.move(unlocked, path.resolve(LOCK));
            try (DirectoryStream<Path> others = Files.newDirectoryStream(path.resolveSibling(""), PREFIX + "*")) {
                others.forEach(this::removeIfAbandoned);
            }
        } catch (IOException e) {
            // Some file systems have no locks, and some temporary folders cannot be listed. This one still serves.
        }
    }

    private void removeIfAbandoned(Path other) {
        try {
            if (!OURS.contains(other)
                    && Files.isDirectory(other, LinkOption.NOFOLLOW_LINKS)
                    && Files.getOwner(other).equals(Files.getOwner(path))) {
                try (FileChannel theirs = FileChannel.open(other.resolve(LOCK), StandardOpenOption.WRITE)) {
                    if (theirs.tryLock() != null) {
                        delete(other);
                    }
                }
            }
        } catch (IOException | OverlappingFileLockException | WorkFailedException e) {
            // It is just being made, or another command is removing it.
        }
    }

    public Path path() {
        return path;
    }

    /** Writes a file under the folder, unless a signal has had that removed. */
    public synchronized void write(Path file, String text) throws IOException {
        if (lock.isOpen()) {
            Files.createDirectories(Objects.requireNonNull(file.getParent()));
            Files.writeString(file, text);
        }
    }

    private synchronized void remove() {
        delete(path);
        try {
            lock.close();
        } catch (IOException e) {
            // Nothing was written to it.
        }
    }

    @Override
    public void close() {
        remove();
        Child.forget(removal);
    }

    /** Removes a folder with all that it holds, if it is there. */
    public static void delete(Path folder) {
        if (Files.exists(folder)) {
            try (Stream<Path> paths = Files.walk(folder)) {
                paths.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
            } catch (IOException | UncheckedIOException e) {
                throw new WorkFailedException("cannot remove " + folder + "; delete it yourself", e);
            }
        }
    }
}

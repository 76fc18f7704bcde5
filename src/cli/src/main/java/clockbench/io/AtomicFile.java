package clockbench.io;

import clockbench.error.BadInputException;
import clockbench.error.Causes;
import clockbench.error.WorkFailedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.UUID;

/** Writes a file so that readers, and a crash, leave either its old content or its new. */
public final class AtomicFile {
    private AtomicFile() {}

    public static void write(Path file, String text) {
        try {
            // Renaming over a link, a pipe or /dev/stdout would replace it instead of writing to it.
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                Files.writeString(file, text);
            } else {
                replace(Files.exists(file) ? file.toRealPath() : file.toAbsolutePath(), text);
            }
        } catch (IOException e) {
            throw new WorkFailedException(
                    "cannot write " + file + ": " + Causes.of(e) + "; free some space or choose another folder", e);
        }
    }

    private static void replace(Path file, String text) throws IOException {
        Path draft = file.resolveSibling("." + UUID.randomUUID() + ".part");
        Files.createDirectories(Objects.requireNonNull(file.getParent()));
        try {
            PosixFileAttributeView old = Files.getFileAttributeView(file, PosixFileAttributeView.class);
            PosixFileAttributes access = old != null && Files.exists(file) ? old.readAttributes() : null;
            if (access == null) {
                Files.createFile(draft);
            } else {
                Files.createFile(
                        draft, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            }
            Files.writeString(draft, text, StandardOpenOption.WRITE, StandardOpenOption.DSYNC);
            if (access != null) {
                grant(access, Files.getFileAttributeView(draft, PosixFileAttributeView.class));
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** A replaced file is open to the same people as before. */
    private static void grant(PosixFileAttributes access, PosixFileAttributeView draft) {
        try {
            draft.setPermissions(access.permissions());
            draft.setGroup(access.group());
            draft.setOwner(access.owner());
        } catch (IOException e) {
            // Only root can give a file away, and some file systems keep no modes.
        }
    }

    /** Refuses a folder that holds anything, or that could not be made. It makes nothing itself. */
    public static void requireFreshFolder(Path folder, String option) {
        String[] contents = folder.toFile().list();
        if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS) && (contents == null || contents.length > 0)) {
            throw new BadInputException(
                    folder + " already exists and is never overwritten; give " + option + " a new or empty folder");
        }
        Path existing = folder.toAbsolutePath();
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        try {
            Files.delete(Files.createTempFile(existing, ".clockbench", ".part"));
        } catch (IOException e) {
            throw new BadInputException("cannot write in " + existing + ": " + Causes.of(e) + "; give " + option
                    + " a folder that you can write to");
        }
    }
}

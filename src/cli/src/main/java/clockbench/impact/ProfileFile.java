package clockbench.impact;

import clockbench.error.BadInputException;
import clockbench.error.Causes;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import one.jfr.JfrReader;

/** Opens a profile by what it holds, whatever its name: collapsed stacks or JFR, plain or gzipped. */
public final class ProfileFile {
    static final String USE_PID = "profile the running JVM with: clockbench impact --pid PID";

    private static final byte[] GZIP = {0x1f, (byte) 0x8b};
    private static final byte[] JFR = {'F', 'L', 'R', 0};

    /** The most that one buffer can map. */
    private static final long MAX_PIPED_JFR_BYTES = Integer.MAX_VALUE;

    private ProfileFile() {}

    /** The path {@code -} is standard input. */
    public static ClockShare read(Path file) {
        boolean piped = file.toString().equals("-");
        String name = piped ? "standard input" : file.toString();
        ClockShare share = new ClockShare();
        try (Peekable raw = new Peekable(piped ? System.in : Files.newInputStream(file));
                Peekable content = raw.startsWith(GZIP) ? new Peekable(new GZIPInputStream(raw, 1 << 16)) : raw) {
            if (!content.startsWith(JFR)) {
                CollapsedStacks.read(name, content, share);
            } else if (content.equals(raw) && !piped && Files.isRegularFile(file)) {
                JfrSamples.read(name, () -> new JfrReader(file.toString()), share);
            } else {
                readStreamedJfr(name, content, share);
            }
        } catch (EOFException | ZipException e) {
            throw new BadInputException(name + " is a truncated or damaged gzip file; copy it again");
        } catch (IOException e) {
            throw new BadInputException("cannot read " + name + ": " + Causes.of(e) + "; check the path");
        }
        if (!share.showsNativeFrames()) {
            throw new BadInputException(name + " has no native frames, and the JIT hides clock reads from Java frames,"
                    + " so it cannot show them; " + USE_PID);
        }
        return share;
    }

    /** JFR is read out of order, so a stream goes to a file first. That loses its name as soon as it is open. */
    private static void readStreamedJfr(String name, InputStream content, ClockShare share) throws IOException {
        try (FileChannel copy = FileChannel.open(
                Files.createTempFile("clockbench", ".jfr"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE)) {
            long size = copy.transferFrom(Channels.newChannel(content), 0, MAX_PIPED_JFR_BYTES + 1);
            if (size > MAX_PIPED_JFR_BYTES) {
                throw new BadInputException(
                        name + " holds over 2 GB of JFR, the limit for gzip or a pipe; give it as a plain file");
            }
            JfrSamples.read(name, () -> new JfrReader(copy.map(FileChannel.MapMode.READ_ONLY, 0, size)), share);
        } catch (EOFException | ZipException e) {
            throw e;
        } catch (IOException e) {
            throw new BadInputException("cannot copy " + name + " to the temporary folder: " + Causes.of(e)
                    + "; name another with TMPDIR, or give it as a plain file");
        }
    }

    private static final class Peekable extends PushbackInputStream {
        Peekable(InputStream in) {
            super(in, JFR.length);
        }

        boolean startsWith(byte[] magic) throws IOException {
            byte[] start = readNBytes(magic.length);
            unread(start);
            return Arrays.equals(start, magic);
        }

        /** Gzip looks for a further member only if bytes seem available, which a slow pipe would deny. */
        @Override
        public int available() {
            return 1;
        }
    }
}

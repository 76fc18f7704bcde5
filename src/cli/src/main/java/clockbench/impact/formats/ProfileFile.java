package clockbench.impact.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import clockbench.error.BadInputException;
import clockbench.error.Causes;
import clockbench.impact.share.ClockShare;
import clockbench.impact.share.ProfileSummary;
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
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import one.jfr.JfrReader;

/** Opens a profile by its content, whatever its name: plain or gzipped, in any format of this package. */
public final class ProfileFile {
    static final String USE_PID = "profile the running JVM with: clockbench impact --pid PID";

    private static final byte[] GZIP = {0x1f, (byte) 0x8b};
    private static final byte[] JFR = {'F', 'L', 'R', 0};

    /** The most that one buffer can map. */
    private static final long MAX_PIPED_JFR_BYTES = Integer.MAX_VALUE;

    /** A page and perf's text are read into memory whole. */
    private static final int MAX_WHOLE_BYTES = 100 << 20;

    /** Enough to get past a prompt, a header or a message's first paragraphs. */
    private static final int HEAD_BYTES = 1 << 16;

    private static final Pattern MARKUP = Pattern.compile("(?im)^[\\uFEFF \\t]{0,99}+<(?:!doctype|html|\\?xml|svg)\\b");

    private ProfileFile() {}

    public static ProfileSummary summary(Path file) {
        return read(file).summary();
    }

    /** Reads collapsed stacks that are known to be of the CPU, with native frames. */
    public static ClockShare ofOwnRecording(String name, InputStream stacks) throws IOException {
        ClockShare share = new ClockShare();
        share.nativeFramesWereRecorded();
        share.eventIsCpu();
        CollapsedStacks.read(name, stacks, share);
        return share;
    }

    /** The path {@code -} is standard input. */
    public static ClockShare read(Path file) {
        boolean piped = file.toString().equals("-");
        String name = piped ? "standard input" : file.toString();
        ClockShare share = new ClockShare();
        try (Peekable raw = new Peekable(piped ? System.in : Files.newInputStream(file));
                Peekable content = raw.startsWith(GZIP) ? new Peekable(new GZIPInputStream(raw, 1 << 16)) : raw) {
            if (!content.startsWith(JFR)) {
                readText(name, content, share);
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
        if (share.isEmpty()) {
            throw noSamples(name);
        }
        if (share.isOfAllocations()) {
            throw notOfCpu(name, "is of calls to malloc");
        }
        if (!share.showsNativeFrames()) {
            throw new BadInputException(name + " has no native frames, and the JIT hides clock reads from Java frames,"
                    + " so it cannot tell (allocation and lock profiles have none either); " + USE_PID);
        }
        return share;
    }

    private static void readText(String name, Peekable content, ClockShare share) throws IOException {
        String head = new String(content.peek(HEAD_BYTES), UTF_8);
        if (head.indexOf('\0') >= 0) {
            throw new BadInputException(name + " is not UTF-8 text; unpack it or save it as UTF-8, or for perf.data,"
                    + " run: perf report --stdio");
        }
        if (CallTree.isIn(head)) {
            CallTree.read(name, whole(name, content), share);
        } else if (MARKUP.matcher(head).find()) {
            FlameGraph.read(name, whole(name, content), share);
        } else if (AsyncProfilerText.isIn(head)) {
            AsyncProfilerText.read(name, content, share);
        } else if (PerfScript.isIn(head)) {
            PerfScript.read(name, content, share);
        } else if (PerfText.isIn(head)) {
            PerfText.read(name, whole(name, content), share);
        } else {
            CollapsedStacks.read(name, content, share);
        }
    }

    private static String whole(String name, InputStream content) throws IOException {
        byte[] bytes = content.readNBytes(MAX_WHOLE_BYTES + 1);
        if (bytes.length > MAX_WHOLE_BYTES) {
            throw new BadInputException(name + " is over 100 MB, the limit for a graph, a tree or perf's report; give"
                    + " the collapsed stacks or the JFR file behind it");
        }
        return new String(bytes, UTF_8);
    }

    static BadInputException noSamples(String name) {
        return new BadInputException(
                name + " contains no samples of a busy processor; profile the application for longer, under load");
    }

    static BadInputException notOfCpu(String name, String evidence) {
        return new BadInputException(name + " " + evidence + ", and so does not tell where the CPU goes; record under"
                + " load with asprof -e cpu or perf record -g, or " + USE_PID);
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
                        name + " contains over 2 GB of JFR, the limit for gzip or a pipe; give it as a plain file");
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
            super(in, HEAD_BYTES);
        }

        boolean startsWith(byte[] magic) throws IOException {
            return Arrays.equals(peek(magic.length), magic);
        }

        byte[] peek(int length) throws IOException {
            byte[] start = readNBytes(length);
            unread(start);
            return start;
        }

        /** Gzip looks for a further member only if bytes seem available, which a slow pipe would deny. */
        @Override
        public int available() {
            return 1;
        }
    }
}

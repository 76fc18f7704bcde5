package clockbench.impact.formats;

import clockbench.impact.frames.Frame;
import clockbench.impact.frames.Frames;
import clockbench.impact.share.BlindSpot;
import clockbench.impact.share.ClockShare;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Streams the text of {@code perf script}: a line for each sample, then one for each frame, from the leaf. */
final class PerfScript {
    /**
     * As in "java 812/830 [001] 5120.000000: 10101010 cpu-clock:pppH:". Any field may be left out, but for the time or
     * the event. Without call graphs, the leaf follows on the same line.
     */
    private static final Pattern SAMPLE = Pattern.compile("\\s*+(?<command>\\S.{0,31}?)\\s++-?\\d++(?:/-?\\d++)?\\s++"
            + "(?:\\[\\d++]\\s++)?(?=\\d++\\.\\d++:|(?:\\d++\\s++)?[a-zA-Z]\\S*:(?:\\s|$))(?:\\d++\\.\\d++:\\s*+)?+"
            + "(?:(?<period>\\d{1,18}+)(?:$|\\s++(?=\\p{XDigit}++\\s|[a-zA-Z]\\S*:(?:\\s|$))))?+"
            + "(?:(?<event>[a-zA-Z]\\S*):(?:\\s++|$))?+(?<leaf>.*+)");

    /** An address, then the symbol and the library, as in "7ffd4b5f2a31 __vdso_clock_gettime+0x61 ([vdso])". */
    private static final Pattern FRAME = Pattern.compile("\\s*+(\\p{XDigit}{1,16}+)(?:\\s++(.*+))?");

    /** perf records 127 frames unless it is told otherwise. */
    private static final int MAX_DEPTH = 4096;

    private final ClockShare share;
    private final Frames frames = new Frames();
    private final List<Frame> stack = new ArrayList<>();
    private final Events events = new Events();
    private double period = 1;
    private boolean counting;
    private boolean idle;
    private boolean sawKernel;

    private PerfScript(ClockShare share) {
        this.share = share;
    }

    /** Prose may look like a sample, but not with a frame after it. */
    static boolean isIn(String head) {
        boolean sampled = false;
        for (String line :
                PastedText.lines(head).filter(line -> !line.isBlank()).toList()) {
            Matcher sample = SAMPLE.matcher(line);
            boolean isSample = !line.startsWith("#") && sample.matches();
            if (isSample
                    ? FRAME.matcher(sample.group("leaf")).matches()
                    : sampled && FRAME.matcher(line).matches()) {
                return true;
            }
            sampled = isSample;
        }
        return false;
    }

    /** Counts the samples of every event of CPU time, each weighed by its period, as perf report does. */
    static void read(String name, InputStream text, ClockShare share) throws IOException {
        PerfScript script = new PerfScript(share);
        PastedText.forEachLine(name, text, (line, number) -> script.accept(PastedText.plain(line)));
        script.endSample();
        script.events.noteIn(name, share);
        share.nativeFramesWereRecorded();
        if (!script.sawKernel) {
            share.note(BlindSpot.USER_SPACE_ONLY);
        }
    }

    private void accept(String line) {
        Matcher sample = SAMPLE.matcher(line);
        if (line.startsWith("#") || !sample.matches()) {
            addFrame(line);
            return;
        }
        endSample();
        counting = events.accept(Objects.requireNonNullElse(sample.group("event"), ""), 1);
        period = sample.group("period") == null ? period : Math.max(1, Long.parseLong(sample.group("period")));
        idle = frames.of(sample.group("command")).role() == Frame.Role.IDLE;
        addFrame(sample.group("leaf"));
    }

    /** Passes over any other line, such as a source line or a warning. */
    private void addFrame(String line) {
        Matcher frame = FRAME.matcher(line);
        if (!counting || stack.size() >= MAX_DEPTH || !frame.matches()) {
            return;
        }
        String place = Objects.requireNonNullElse(frame.group(2), "").strip();
        int split = place.endsWith(")")
                ? (" " + place).lastIndexOf(" (", place.length() - (place.endsWith("(deleted))") ? 11 : 0))
                : -1;
        String symbol = split < 0 ? place : place.substring(0, split).strip();
        String library = split < 0 ? "" : place.substring(split + 1, place.length() - 1);
        // The kernel has the upper half of the addresses, but for the page of old binaries' calls.
        boolean inKernel = frame.group(1).matches("ffff(?!ffffff600).{12}") || library.contains("[kernel");
        sawKernel |= inKernel;
        stack.add(frames.of(PerfRow.spelt(symbol, library, inKernel)));
    }

    private void endSample() {
        if (counting) {
            if (idle) {
                stack.add(PerfRow.IDLE_TASK);
            }
            share.addWeighed(1, () -> share.add(ClockShare.reversed(stack), period));
        }
        stack.clear();
    }
}

package clockbench.impact.formats;

import clockbench.error.BadInputException;
import clockbench.impact.frames.Frames;
import clockbench.impact.share.ClockShare;
import java.io.IOException;
import java.io.InputStream;
import java.util.stream.Stream;

/** Streams a profile in the collapsed format: frames from the root, joined by semicolons, then a space and a count. */
final class CollapsedStacks {
    private final String name;
    private final ClockShare share;
    private final Frames frames = new Frames();
    private final Periods periods = new Periods();

    /** A frame may end in a number too, but not that of every line. */
    private boolean everyLineHasTwoCounts = true;

    private CollapsedStacks(String name, ClockShare share) {
        this.name = name;
        this.share = share;
    }

    /** Adds each stack to the share, holding one line at a time. */
    static void read(String name, InputStream stacks, ClockShare share) throws IOException {
        CollapsedStacks profile = new CollapsedStacks(name, share);
        PastedText.forEachLine(name, stacks, profile::accept);
        profile.finish();
    }

    private void finish() {
        if (share.isEmpty()) {
            throw ProfileFile.noSamples(name);
        }
        if (everyLineHasTwoCounts) {
            throw new BadInputException(name + " is a differential profile, with two counts on each line; give one of"
                    + " the two profiles that it was made from");
        }
        periods.noteIn(share, false);
    }

    private void accept(String raw, long lineNumber) {
        String line = raw.replace("\uFEFF", "").strip();
        if (line.isEmpty() || line.startsWith("#")) {
            return;
        }
        int gap = lastGap(line);
        String count = line.substring(gap + 1);
        if (gap < 0 || !isCount(count)) {
            throw new BadInputException(
                    name + ", line " + lineNumber + ": no sample count at its end; the file is"
                            + " truncated, or is none of: a flame graph, perf's or async-profiler's text, JFR, collapsed stacks");
        }
        String stack = line.substring(0, gap).strip();
        everyLineHasTwoCounts =
                everyLineHasTwoCounts && lastGap(stack) > 0 && isCount(stack.substring(lastGap(stack) + 1));
        double samples = Double.parseDouble(count);
        if (samples > 0) {
            periods.add(samples);
            share.add(Stream.of(stack.split(";", -1)).map(frames::of).toList(), samples);
        }
    }

    private static int lastGap(String text) {
        return Math.max(text.lastIndexOf(' '), text.lastIndexOf('\t'));
    }

    private static boolean isCount(String word) {
        return word.length() <= 19 && word.chars().allMatch(c -> c >= '0' && c <= '9');
    }
}

package clockbench.impact;

import static java.nio.charset.StandardCharsets.UTF_8;

import clockbench.error.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.Stream;

/** Streams a profile in the collapsed format: frames from the root, joined by semicolons, then a space and a count. */
final class CollapsedStacks {
    /** Async-profiler's deepest stacks are far shorter. */
    private static final int MAX_LINE_CHARS = 4 << 20;

    /** At 100 samples a second, the average stack would need a quarter of an hour of CPU to count this many. */
    private static final double MAX_MEAN_SAMPLES = 100_000;

    /** Several counts of samples are never all multiples of a number this large. */
    private static final double MIN_FIXED_PERIOD = 10_000;

    private final String name;
    private final ClockShare share;
    private long lineNumber;
    private long stacks;
    private double total;
    private BigInteger commonDivisor = BigInteger.ZERO;

    /** A frame may end in a number too, but not that of every line. */
    private boolean everyLineHasTwoCounts = true;

    private CollapsedStacks(String name, ClockShare share) {
        this.name = name;
        this.share = share;
    }

    /** Adds each stack to the share, holding one line at a time. */
    static void read(String name, InputStream stacks, ClockShare share) throws IOException {
        new CollapsedStacks(name, share).read(new InputStreamReader(stacks, UTF_8));
    }

    /** A BufferedReader would hold a line of any length. */
    private void read(Reader reader) throws IOException {
        StringBuilder line = new StringBuilder();
        char[] chunk = new char[1 << 16];
        char previous = 0;
        for (int length = reader.read(chunk); length >= 0; length = reader.read(chunk)) {
            int start = 0;
            for (int i = 0; i < length; previous = chunk[i++]) {
                if (chunk[i] == '\n' && previous == '\r') {
                    start = i + 1;
                } else if (chunk[i] == '\n' || chunk[i] == '\r') {
                    accept(line.append(chunk, start, i - start).toString());
                    line.setLength(0);
                    start = i + 1;
                }
            }
            if (line.append(chunk, start, length - start).length() > MAX_LINE_CHARS) {
                requireCollapsed(line.toString());
                throw new BadInputException(name + ", line " + (lineNumber + 1)
                        + ": over 4 MB, the limit for one stack;" + " profile with -o collapsed");
            }
        }
        accept(line.toString());
        if (stacks == 0) {
            throw new BadInputException(name + " holds no samples; profile the application for longer, under load");
        }
        if (everyLineHasTwoCounts) {
            throw new BadInputException(name + " is a differential profile, with two counts on each line; give one of"
                    + " the two profiles that it was made from");
        }
        double period = commonDivisor.doubleValue();
        if ((period >= MIN_FIXED_PERIOD && stacks > 2) || total / stacks > MAX_MEAN_SAMPLES) {
            share.countsArePeriods(period >= MIN_FIXED_PERIOD ? total / period : (double) stacks);
        }
    }

    private void accept(String raw) {
        lineNumber++;
        String line = raw.replace("\uFEFF", "").strip();
        if (line.isEmpty() || line.startsWith("#")) {
            return;
        }
        if (stacks == 0) {
            requireCollapsed(line);
        }
        int gap = lastGap(line);
        String count = line.substring(gap + 1);
        if (gap < 0 || !isCount(count)) {
            throw new BadInputException(
                    name + ", line " + lineNumber + ": no sample count at its end; the file is"
                            + " truncated, or is not collapsed stacks (profile with -o collapsed, or use stackcollapse-perf.pl)");
        }
        String stack = line.substring(0, gap).strip();
        everyLineHasTwoCounts =
                everyLineHasTwoCounts && lastGap(stack) > 0 && isCount(stack.substring(lastGap(stack) + 1));
        double samples = Double.parseDouble(count);
        if (samples > 0) {
            stacks++;
            total += samples;
            commonDivisor =
                    commonDivisor.equals(BigInteger.ONE) ? commonDivisor : commonDivisor.gcd(new BigInteger(count));
            share.add(Arrays.asList(stack.split(";", -1)), samples);
        }
    }

    private static int lastGap(String text) {
        return Math.max(text.lastIndexOf(' '), text.lastIndexOf('\t'));
    }

    private static boolean isCount(String word) {
        return word.length() <= 19 && word.chars().allMatch(c -> c >= '0' && c <= '9');
    }

    private void requireCollapsed(String start) {
        if (Stream.of("<!doctype", "<html", "<?xml", "<svg")
                .anyMatch(tag -> start.regionMatches(true, 0, tag, 0, tag.length()))) {
            throw new BadInputException(
                    name + " is an HTML or SVG flame graph; give the JFR file or collapsed stacks behind it, or "
                            + ProfileFile.USE_PID);
        }
        if (start.indexOf('\0') >= 0) {
            throw new BadInputException(
                    name + " is not UTF-8 text; unpack it or save it as UTF-8, or for perf.data, run:"
                            + " perf script | stackcollapse-perf.pl");
        }
    }
}

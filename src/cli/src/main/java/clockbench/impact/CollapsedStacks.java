package clockbench.impact;

import static java.nio.charset.StandardCharsets.UTF_8;

import clockbench.error.BadInputException;
import clockbench.error.Causes;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjDoubleConsumer;
import java.util.stream.Stream;

/** Streams a profile in the collapsed format: frames from the root, joined by semicolons, then a space and a count. */
public final class CollapsedStacks {
    /** Async-profiler's deepest stacks are far shorter. */
    private static final int MAX_LINE_CHARS = 4 << 20;

    private static final String CONVERT = "convert it with async-profiler's: jfrconv -o collapsed ";

    private final Path file;
    private final ObjDoubleConsumer<List<String>> sink;
    private long lineNumber;
    private long stacks;

    private CollapsedStacks(Path file, ObjDoubleConsumer<List<String>> sink) {
        this.file = file;
        this.sink = sink;
    }

    /** Gives each stack and its count to the sink, holding one line at a time. */
    public static void read(Path file, ObjDoubleConsumer<List<String>> sink) {
        try (Reader reader = new InputStreamReader(Files.newInputStream(file), UTF_8)) {
            new CollapsedStacks(file, sink).read(reader);
        } catch (IOException e) {
            throw new BadInputException("cannot read " + file + ": " + Causes.of(e) + "; check the path");
        }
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
                throw new BadInputException(file + ", line " + (lineNumber + 1)
                        + ": over 4 MB, the limit for one stack;" + " profile with -o collapsed");
            }
        }
        accept(line.toString());
        if (stacks == 0) {
            throw new BadInputException(file + " holds no samples; profile the application for longer, under load");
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
        int gap = Math.max(line.lastIndexOf(' '), line.lastIndexOf('\t'));
        String count = line.substring(gap + 1);
        if (gap < 0 || count.length() > 19 || !count.chars().allMatch(c -> c >= '0' && c <= '9')) {
            throw new BadInputException(
                    file + ", line " + lineNumber + ": no sample count at its end; the file is"
                            + " truncated, or is not collapsed stacks (profile with -o collapsed, or use stackcollapse-perf.pl)");
        }
        double samples = Double.parseDouble(count);
        if (samples > 0) {
            stacks++;
            sink.accept(Arrays.asList(line.substring(0, gap).strip().split(";", -1)), samples);
        }
    }

    private void requireCollapsed(String start) {
        if (start.startsWith("FLR\0")) {
            throw new BadInputException(file + " is a JFR recording; " + CONVERT + "--cpu FILE.jfr FILE.collapsed");
        }
        if (Stream.of("<!doctype", "<html", "<?xml", "<svg")
                .anyMatch(tag -> start.regionMatches(true, 0, tag, 0, tag.length()))) {
            throw new BadInputException(
                    file + " is an HTML or SVG flame graph; " + CONVERT + "FILE.html FILE.collapsed");
        }
        if (start.indexOf('\0') >= 0) {
            throw new BadInputException(
                    file + " is not UTF-8 text; unpack it or save it as UTF-8, or for perf.data, run:"
                            + " perf script | stackcollapse-perf.pl");
        }
    }
}

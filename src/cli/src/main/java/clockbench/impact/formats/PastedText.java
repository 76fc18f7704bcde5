package clockbench.impact.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import clockbench.error.BadInputException;
import clockbench.io.Colours;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.function.ObjLongConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The lines of a tool's text, as it is saved, pasted or quoted in a mail. */
final class PastedText {
    private static final Pattern QUOTING = Pattern.compile("^\\uFEFF?+(?:> ?)*+");

    /** Async-profiler's deepest stacks are far shorter. */
    private static final int MAX_LINE_CHARS = 4 << 20;

    private PastedText() {}

    static Stream<String> lines(String text) {
        return text.lines().map(PastedText::plain);
    }

    static String plain(String line) {
        return QUOTING.matcher(Colours.removedFrom(line).replace('\u00A0', ' '))
                .replaceFirst("")
                .stripTrailing();
    }

    /** Gives each line with its number, holding one at a time. A BufferedReader would hold a line of any length. */
    static void forEachLine(String name, InputStream text, ObjLongConsumer<String> action) throws IOException {
        Reader reader = new InputStreamReader(text, UTF_8);
        StringBuilder line = new StringBuilder();
        long number = 1;
        char[] chunk = new char[1 << 16];
        char previous = 0;
        for (int length = reader.read(chunk); length >= 0; length = reader.read(chunk)) {
            int start = 0;
            for (int i = 0; i < length; previous = chunk[i++]) {
                if (chunk[i] == '\n' && previous == '\r') {
                    start = i + 1;
                } else if (chunk[i] == '\n' || chunk[i] == '\r') {
                    action.accept(line.append(chunk, start, i - start).toString(), number++);
                    line.setLength(0);
                    start = i + 1;
                }
            }
            if (line.append(chunk, start, length - start).length() > MAX_LINE_CHARS) {
                throw new BadInputException(
                        name + ", line " + number + ": over 4 MB, the limit for one stack; profile with -o collapsed");
            }
        }
        action.accept(line.toString(), number);
    }
}

package clockbench.publish.merge;

import clockbench.jvm.Redaction;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Takes the values of JVM options out of a row that somebody commented out. Such a row may have been shifted, cut short
 * or quoted whole, so its options are found by their look and not by their column. All other text stays as it is.
 */
final class CommentedRows {
    /** A line with fewer separators is prose, or has no room for a run's options. */
    private static final int LEAST_SEPARATORS = 5;

    /** Matches a cell that starts with an option, up to the quotes that close it or else the next separator. */
    private static final String OPTIONS_CELL =
            "(?s)(?<=%1$s)(\\h*+(\"*+)'?)((?:@[^\\s%1$s]++ )*+--?[a-zA-Z].*?)(?=\\2\\h*+(?:%1$s|\\z)|\\z)";

    private CommentedRows() {}

    static String withoutSecrets(String line) {
        char separator = Stream.of(',', ';', '\t', '|')
                .max(Comparator.comparingLong(candidate -> count(line, candidate)))
                .orElseThrow();
        if (count(line, separator) < LEAST_SEPARATORS) {
            return line;
        }
        return Pattern.compile(OPTIONS_CELL.formatted(Pattern.quote(String.valueOf(separator))))
                .matcher(line)
                .replaceAll(cell -> Matcher.quoteReplacement(
                        hasValues(cell.group(3)) ? cell.group(1) + Redaction.ofStored(cell.group(3)) : cell.group()));
    }

    private static boolean hasValues(String options) {
        return options.contains("=") || options.contains(":");
    }

    private static long count(String line, char separator) {
        return line.chars().filter(c -> c == separator).count();
    }
}

package clockbench.result.jmh;

import static clockbench.host.Host.words;

import clockbench.csv.Decimals;
import clockbench.csv.Sheet;
import clockbench.error.BadInputException;
import clockbench.io.Colours;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the table that JMH prints last, alone or after its log, as people paste it. The table leaves out the thread
 * counts and the JDK, which only the log above it has.
 */
public final class JmhTable {
    private static final Pattern HEADER = Pattern.compile(
            "(?i)\\bBenchmark((?: ++\\([^ ()]++\\))*+) ++(Mode) ++(?:(?:Cnt|Samples) ++)?Score ++(?:(?:Score )?Error ++)?Units\\b");

    /** A wiki puts bars between the cells, a spreadsheet tabs, and a web page hard spaces. */
    private static final Pattern SPACE = Pattern.compile("[\\h|]");

    private static final Pattern PARAMETER = Pattern.compile("\\(([^ ()]+)\\)");

    /** A mode that a figure follows, or at which a wrapped line stops, marks a row; prose around a table has neither. */
    private static final Pattern MODE = Pattern.compile("(?i)(?<= )(thrpt|avgt|sample|ss)(?= ++[\\p{Nd}≈?]| *+$)");

    private static final String NUMBER = "\\p{Nd}++(?:[.,\u066B]\\p{Nd}++)?";

    /** What follows the mode. A console that lacks the plus-minus sign prints some other mark for it. */
    private static final Pattern FIGURES = Pattern.compile(" ++(?:(?<count>\\p{Nd}++) ++)?(?<score>" + NUMBER + ")"
            + "(?: *+[^ \\p{Nd}.,]{1,4}+ *+(?<error>" + NUMBER + "|NaN))? ++(?<unit>[^ /]++/[^ ]++) *+");

    private static final Pattern LOGGED = Pattern.compile("# (Threads|Benchmark|VM version): (?:JDK )?([^ ,]+)");

    /** Far beyond any row. It bounds the work on a line of some other file. */
    private static final int LONGEST_LINE = 10_000;

    private final List<JmhScore> scores = new ArrayList<>();
    private final List<JmhScore> rowsOfThisTable = new ArrayList<>();
    private final Map<String, Integer> threadsByMethod = new HashMap<>();
    private final Set<Character> decimalMarks = new HashSet<>();
    private @Nullable Header header;
    private int threads = 1;
    private String jdk = "";
    private boolean threadsAssumed;

    /**
     * The table's rows.
     *
     * @param threadsAssumed whether some row had no log to give its thread count, and was taken to have one thread */
    public record Result(List<JmhScore> scores, String jdk, boolean threadsAssumed) {}

    /**
     * @param prefixWords how many words, such as a build tool's {@code [info]} or a CI's time, stand before each line
     * @param ends the column at which each parameter's heading ends, since JMH aligns values to the right
     */
    private record Header(int prefixWords, List<String> parameters, List<Integer> ends, int modeEnd) {}

    private JmhTable() {}

    /** Returns nothing if the text has no such table. */
    public static Optional<Result> read(String origin, String text) {
        JmhTable table = new JmhTable();
        int number = 0;
        for (String line : (Iterable<String>) text.lines()::iterator) {
            number++;
            if (line.length() <= LONGEST_LINE) {
                table.take(
                        origin + ", line " + number,
                        SPACE.matcher(Colours.removedFrom(line)).replaceAll(" "));
            }
        }
        table.endTable();
        return table.header == null
                ? Optional.empty()
                : Optional.of(new Result(table.scores, table.jdk, table.threadsAssumed));
    }

    private void take(String place, String line) {
        Matcher logged = LOGGED.matcher(line);
        Matcher heading = HEADER.matcher(line);
        if (logged.find()) {
            note(place, logged.group(1), logged.group(2));
        } else if (heading.find()) {
            endTable();
            header = header(line, heading);
        } else if (header != null && !line.contains("# ")) {
            Header above = header;
            MODE.matcher(line).results().reduce((first, last) -> last).ifPresent(mode -> row(place, line, mode, above));
        }
    }

    /** The log gives each benchmark's thread count just before its name. */
    private void note(String place, String key, String value) {
        endTable();
        switch (key) {
            case "Threads" -> threads = value.matches("[1-9]\\d{0,5}") ? Integer.parseInt(value) : threads;
            case "Benchmark" -> threadsByMethod.put(RowNames.tail(value, 2), threads);
            default -> {
                if (!jdk.isEmpty() && !jdk.equals(value)) {
                    throw new BadInputException(place + ": the log goes on with JDK " + value + " after " + jdk
                            + "; keep each JMH run in a file of its own");
                }
                jdk = value;
            }
        }
    }

    private void endTable() {
        if (!rowsOfThisTable.isEmpty()) {
            scores.addAll(JmhScore.withRepeatsPooled(rowsOfThisTable));
            rowsOfThisTable.clear();
            threadsByMethod.clear();
        }
    }

    private static Header header(String line, Matcher heading) {
        List<MatchResult> parameters = PARAMETER
                .matcher(line)
                .region(heading.start(1), heading.end(1))
                .results()
                .toList();
        return new Header(
                words(line.substring(0, heading.start()) + "Benchmark").size() - 1,
                parameters.stream().map(name -> Sheet.key(name.group(1))).toList(),
                parameters.stream().map(MatchResult::end).toList(),
                heading.end(2));
    }

    private void row(String place, String line, MatchResult mode, Header above) {
        Matcher name = Pattern.compile("(?: *+[^ ]++){" + above.prefixWords() + "} *+[^ \\p{L}_$]*+([^ ]++)")
                .matcher(line)
                .region(0, mode.start());
        if (!name.lookingAt()) {
            throw unreadable(place);
        }
        if (name.group(1).contains(":")) {
            return; // A secondary result, such as a profiler's or a percentile.
        }
        String rest = line.substring(mode.end());
        Matcher figures = FIGURES.matcher(rest);
        if (!figures.matches()) {
            throw rest.matches("[ \\p{Nd}]*[≈?].*") ? rounded(place) : unreadable(place);
        }
        Integer logged = threadsByMethod.get(RowNames.tail(name.group(1), 2));
        threadsAssumed |= logged == null;
        int rowThreads = logged == null ? 1 : logged;
        double score = number(place, figures.group("score"));
        double rounding = new BigDecimal(dotted(figures.group("score"))).ulp().doubleValue() / 2;
        rowsOfThisTable.add(new JmhScore(
                place,
                name.group(1),
                parameters(place, line.substring(0, mode.start()), name.end(), above, mode.end() == above.modeEnd()),
                mode.group().toLowerCase(Locale.ROOT),
                rowThreads,
                JmhUnit.parse(place, figures.group("unit")).nanos(place, score, rowThreads),
                (number(place, figures.group("error")) + rounding) / score,
                rounding / score,
                (int) number(place, figures.group("count")),
                List.of()));
    }

    private static String parameters(String place, String cells, int start, Header above, boolean aligned) {
        int count = above.parameters().size();
        List<String> values = words(cells.substring(start));
        if (values.size() != count && count == 1) {
            values = List.of(String.join(" ", values));
        } else if (count > 1 && aligned && start <= above.ends().get(0)) {
            // Only its column tells where a value with spaces ends, or that one is empty.
            values = new ArrayList<>();
            int from = start;
            for (int end : above.ends()) {
                values.add(cells.substring(Math.min(from, cells.length()), Math.min(end, cells.length()))
                        .strip());
                from = end;
            }
            if (!words(String.join(" ", values)).equals(words(cells.substring(start)))) {
                values = words(cells.substring(start));
            }
        }
        if (values.size() != count) {
            throw unreadable(place);
        }
        SortedMap<String, String> parameters = new TreeMap<>();
        for (int i = 0; i < count; i++) {
            if (!values.get(i).isEmpty() && !values.get(i).equalsIgnoreCase("N/A")) {
                parameters.put(above.parameters().get(i), values.get(i));
            }
        }
        return RowNames.parameters(parameters);
    }

    /** JMH never groups digits, so a comma is its locale's decimal mark, unless somebody has put in both kinds. */
    private double number(String place, @Nullable String text) {
        if (text == null || text.equals("NaN")) {
            return Double.NaN;
        }
        text.chars().filter(c -> c == '.' || c == ',').forEach(mark -> decimalMarks.add((char) mark));
        if (decimalMarks.size() > 1) {
            throw new BadInputException(place + ": the table has both commas and points in its numbers, so '" + text
                    + "' could have decimals or thousands; paste it as JMH printed it");
        }
        return Double.parseDouble(dotted(text));
    }

    private static String dotted(String number) {
        return Decimals.ascii(number).replace(',', '.');
    }

    private static BadInputException rounded(String place) {
        return new BadInputException(place + ": the score was rounded to a power of ten; delete the row, or run JMH"
                + " again with another -tu or with -rf json");
    }

    private static BadInputException unreadable(String place) {
        return new BadInputException(place + ": this row does not fit the header of JMH's table; if it was cut or"
                + " wrapped, paste it again as JMH printed it");
    }
}

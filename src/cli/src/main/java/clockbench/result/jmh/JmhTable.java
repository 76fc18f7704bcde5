package clockbench.result.jmh;

import static clockbench.host.Host.words;

import clockbench.csv.Decimals;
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

    private static final Pattern LOGGED =
            Pattern.compile("# (Measurement|Threads|Benchmark|VM version): (?:JDK )?([^ ,]+)");

    private static final String COUNT = "([1-9]\\d{0,8})";
    private static final Pattern BATCH = Pattern.compile(" " + COUNT + " calls per op");

    /** The log describes a group as in {@code 4 threads (1 group; 3x "get", 1x "put" in each group)}. */
    private static final Pattern GROUPS = Pattern.compile("\\(" + COUNT + " groups?;");

    private static final Pattern MEMBER = Pattern.compile(" " + COUNT + "x \"([^\"]+)\"");

    /** Far beyond any row. It bounds the work on a line of some other file. */
    private static final int LONGEST_LINE = 10_000;

    private final List<JmhScore> scores = new ArrayList<>();
    private final List<JmhMetric> rowsOfThisTable = new ArrayList<>();

    /** What the log said of each benchmark, by its class and method. Two packages may have the same. */
    private final Map<String, Map<String, Logged>> logged = new HashMap<>();

    private final Set<Character> decimalMarks = new HashSet<>();
    private @Nullable Header header;
    private int threads = 1;
    private int batchSize;
    private Map<String, Integer> threadsByMember = Map.of();
    private String jdk = "";

    private record Logged(String fullName, int threads, int batchSize, Map<String, Integer> threadsByMember) {}

    /**
     * @param prefixWords how many words, such as a build tool's {@code [info]} or a CI's time, stand before each line
     * @param ends the column at which each parameter's heading ends, since JMH aligns values to the right
     */
    private record Header(int prefixWords, List<String> parameters, List<Integer> ends, int modeEnd) {}

    private JmhTable() {}

    /** Returns nothing if the text has no such table. */
    public static Optional<JmhFile> read(String origin, String text) {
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
        return table.header == null ? Optional.empty() : Optional.of(new JmhFile(origin, table.jdk, table.scores));
    }

    private void take(String place, String line) {
        Matcher setting = LOGGED.matcher(line);
        Matcher heading = HEADER.matcher(line);
        if (setting.find()) {
            note(place, setting.group(1), setting.group(2), line);
        } else if (heading.find()) {
            endTable();
            header = header(line, heading);
        } else if (header != null && !line.contains("# ")) {
            Header above = header;
            MODE.matcher(line).results().reduce((first, last) -> last).ifPresent(mode -> row(place, line, mode, above));
        }
    }

    /** The log gives each benchmark's batch size and threads just before its name. */
    private void note(String place, String key, String value, String line) {
        endTable();
        switch (key) {
            case "Measurement" -> batchSize = countIn(line, BATCH);
            case "Threads" -> {
                threads = value.matches(COUNT) ? Integer.parseInt(value) : threads;
                threadsByMember = threadsByMember(line);
            }
            case "Benchmark" ->
                logged.computeIfAbsent(RowNames.tail(value, 2), name -> new TreeMap<>())
                        .put(value, new Logged(value, threads, batchSize, threadsByMember));
            default -> {
                if (!jdk.isEmpty() && !jdk.equals(value)) {
                    throw new BadInputException(place + ": the log goes on with JDK " + value + " after " + jdk
                            + "; keep each JMH run in a file of its own");
                }
                jdk = value;
            }
        }
    }

    private static Map<String, Integer> threadsByMember(String line) {
        int groups = countIn(line, GROUPS);
        Map<String, Integer> members = new HashMap<>();
        MEMBER.matcher(line)
                .results()
                .forEach(member -> members.put(member.group(2), groups * Integer.parseInt(member.group(1))));
        return members;
    }

    /** The log leaves out a count of 1. */
    private static int countIn(String line, Pattern pattern) {
        Matcher count = pattern.matcher(line);
        return count.find() ? Integer.parseInt(count.group(1)) : 1;
    }

    private void endTable() {
        if (!rowsOfThisTable.isEmpty()) {
            scores.addAll(JmhScores.of(rowsOfThisTable));
            rowsOfThisTable.clear();
            logged.clear();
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
                parameters.stream().map(name -> name.group(1)).toList(),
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
        // A secondary result is named benchmark:label.
        String[] nameAndLabel = name.group(1).split(":", 2);
        String label = nameAndLabel.length > 1 ? nameAndLabel[1] : "";
        Map<String, String> parameters;
        try {
            parameters = parameters(
                    place, line.substring(0, mode.start()), name.end(), above, mode.end() == above.modeEnd());
        } catch (BadInputException e) {
            if (label.isEmpty()) {
                throw e;
            }
            return; // A profiler's label may have spaces, and a member's has none.
        }
        JmhBenchmark benchmark =
                benchmark(nameAndLabel[0], parameters, mode.group().toLowerCase(Locale.ROOT));
        String rest = line.substring(mode.end());
        Matcher figures = FIGURES.matcher(rest);
        if (figures.matches()) {
            rowsOfThisTable.add(new JmhMetric(
                    place,
                    benchmark,
                    label,
                    number(place, figures.group("score")),
                    number(place, figures.group("error")),
                    new BigDecimal(dotted(figures.group("score"))).ulp().doubleValue() / 2,
                    figures.group("unit"),
                    (int) number(place, figures.group("count")),
                    List.of()));
        } else if (label.isEmpty() || benchmark.threadsByMember().containsKey(label)) {
            throw rest.matches("[ \\p{Nd}]*[≈?].*") ? rounded(place) : unreadable(place);
        } else {
            rowsOfThisTable.add(JmhMetric.withoutFigures(place, benchmark, label));
        }
    }

    /** Adds what the log, if there is one, said of the benchmark that the table prints under this name. */
    private JmhBenchmark benchmark(String printed, Map<String, String> parameters, String mode) {
        List<Logged> matches = logged.getOrDefault(RowNames.tail(printed, 2), Map.of()).values().stream()
                .filter(entry -> RowNames.abbreviates(printed, entry.fullName()))
                .toList();
        if (matches.isEmpty()) {
            return new JmhBenchmark(printed, false, parameters, mode, 0, 0, Map.of());
        }
        Logged entry = matches.get(0);
        boolean isCertain = matches.size() == 1;
        return new JmhBenchmark(
                isCertain ? entry.fullName() : printed,
                isCertain,
                parameters,
                mode,
                entry.threads(),
                entry.batchSize(),
                entry.threadsByMember());
    }

    private static Map<String, String> parameters(
            String place, String cells, int start, Header above, boolean aligned) {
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
        return parameters;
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

package clockbench.result.store;

import clockbench.bench.Catalogue;
import clockbench.csv.Sheet;
import clockbench.csv.SheetRow;
import clockbench.csv.Table;
import clockbench.error.BadInputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A summary as people leave it: rows of results among titles, comments and totals, all of which a change to it keeps. */
public final class SummarySheet {
    static final String DEFINING_COLUMN = "ns_per_op";

    private static final Pattern NUMBER = Pattern.compile("\\p{Nd}[\\P{L}eE]*");
    private static final Pattern ANY_SEPARATOR = Pattern.compile("[\" ]{0,40}+[,;\t|][\" ]*+");
    private static final Pattern WORDS = Pattern.compile("\\p{L}[\\p{L} :]*");
    private static final Pattern LINE = Pattern.compile(".+");
    private static final Pattern OUR_ID = Pattern.compile("\\d{8}T");

    private String title;
    private final List<Table> tables;
    private List<SheetRow> results;

    private SummarySheet(String origin, Sheet sheet) {
        List<Sheet.Header> headers = sheet.headers(DEFINING_COLUMN);
        if (headers.isEmpty()) {
            throw new BadInputException(origin + " has no header that names benchmark and ns_per_op; give a run folder,"
                    + " its summary.csv, or a JMH result in JSON, CSV or SCSV, or as the table that it prints");
        }
        title = sheet.above(headers.get(0));
        tables = sheet.tables(headers);
        results = resultsIn(tables);
    }

    /** Refuses a sheet that has no results, or part of one; {@code origin} names it in messages. */
    public static SummarySheet of(String origin, Sheet sheet) {
        SummarySheet summary = new SummarySheet(origin, sheet);
        sheet.requireWhole(summary.rows());
        return summary;
    }

    /** Returns a sheet with this release's header and no rows. */
    public static SummarySheet empty(String origin) {
        return new SummarySheet(origin, new Sheet(origin, SummaryWriter.write(List.of())));
    }

    /**
     * Returns the rows of results: the lines with four of the five required cells, or with a benchmark and its thread count.
     * A damaged one is among them, so that it is refused and not passed over.
     */
    public List<SheetRow> rows() {
        return results;
    }

    private static List<SheetRow> resultsIn(List<Table> tables) {
        Set<String> benchmarks = new HashSet<>(Catalogue.names(Catalogue.Suite.ALL));
        Set<SheetRow> whole = tables.stream()
                .flatMap(table -> table.rows(0).stream())
                .filter(SummarySheet::isResult)
                .collect(Collectors.toSet());
        whole.stream()
                .map(row -> row.text("benchmark"))
                .distinct()
                .forEach(name -> benchmarks.add(name.substring(name.lastIndexOf(',') + 1)));
        List<SheetRow> rows = new ArrayList<>();
        for (Table table : tables) {
            List<SheetRow> lines =
                    table.rows(1).stream().filter(line -> !isRemark(line)).toList();
            // If no line is a result, the lines count as damaged results, so that the first one's error explains why.
            boolean none = lines.stream().noneMatch(whole::contains);
            for (SheetRow line : lines) {
                if (whole.contains(line)
                        || isMisplaced(line, benchmarks)
                        || isCut(line, rows)
                        || (none && line.filled().size() > 1)) {
                    rows.add(line);
                }
            }
        }
        return rows;
    }

    /** Tells a row that was commented out, or a total: words in the place of an id, and neither clocksource nor version. */
    private static boolean isRemark(SheetRow line) {
        if (line.text("run").startsWith("#")) {
            return line.clocksource().stripLeading().startsWith("#");
        }
        return WORDS.matcher(line.text("run")).matches()
                && Stream.of("clocksource", "format_version")
                        .allMatch(key -> line.hasColumn(key) && line.text(key).isEmpty());
    }

    /** A result has three names and two numbers, and a skipped one lacks only its cost. Comments and totals lack more. */
    private static boolean isResult(SheetRow row) {
        long names = Stream.of("run", "clocksource", "benchmark")
                .filter(key -> !row.text(key).isEmpty())
                .count();
        long numbers = Stream.of("threads", DEFINING_COLUMN)
                .filter(key -> NUMBER.matcher(row.text(key)).matches())
                .count();
        return names + numbers >= 4;
    }

    /** Tells a result that was shifted, or pasted with another separator: by its width, or a benchmark's thread count. */
    private static boolean isMisplaced(SheetRow line, Set<String> benchmarks) {
        String[] words = ANY_SEPARATOR.split(line.clocksource(), -1);
        int width = line.table().header().names().size();
        return (words.length >= width && line.cells().size() < width)
                || IntStream.range(1, words.length)
                        .anyMatch(i -> benchmarks.contains(words[i - 1])
                                && NUMBER.matcher(words[i]).matches());
    }

    /** Tells whether a file's last line begins as a result does and then stops, as in a truncated file. */
    private static boolean isCut(SheetRow line, List<SheetRow> above) {
        return line.table().stopsShortAt(line)
                && (OUR_ID.matcher(line.clocksource()).lookingAt()
                        || (!above.isEmpty()
                                && !line.cells().get(0).isEmpty()
                                && above.get(above.size() - 1)
                                        .cells()
                                        .get(0)
                                        .startsWith(line.cells().get(0))));
    }

    /** Returns the line that new runs follow: the last table's last result, so that its totals stay under them. */
    public SheetRow end() {
        Table last = tables.get(tables.size() - 1);
        return rows().stream().filter(row -> row.table().equals(last)).reduce(last.headerLine(), (above, row) -> row);
    }

    /** Puts any number of rows in the place of each of these lines. */
    public void replace(Map<SheetRow, List<SheetRow>> replacements) {
        if (!replacements.isEmpty()) {
            tables.forEach(table -> table.replace(replacements));
            results = resultsIn(tables);
        }
    }

    /** Rewrites each line that is neither a header nor a result, and tells whether that changed any. */
    public boolean editRemarks(UnaryOperator<String> edit) {
        Set<SheetRow> rows = new HashSet<>(results);
        Map<SheetRow, List<SheetRow>> replacements = new HashMap<>();
        for (Table table : tables) {
            for (SheetRow line : table.rows(1)) {
                String edited = rows.contains(line) ? null : edit.apply(line.clocksource());
                if (edited != null && !edited.equals(line.clocksource())) {
                    replacements.put(line, List.of(line.withClocksource(edited)));
                }
            }
        }
        replace(replacements);
        String before = title;
        title = LINE.matcher(before).replaceAll(line -> Matcher.quoteReplacement(edit.apply(line.group())));
        return !replacements.isEmpty() || !title.equals(before);
    }

    public String text() {
        StringJoiner text = new StringJoiner("").add(title);
        tables.forEach(table -> table.writeTo(text));
        return text.toString();
    }
}

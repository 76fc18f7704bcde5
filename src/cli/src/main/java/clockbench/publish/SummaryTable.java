package clockbench.publish;

import clockbench.csv.CsvRecords;
import clockbench.csv.CsvWriter;
import clockbench.csv.Sheet;
import clockbench.result.store.FormatVersion;
import clockbench.result.store.SummaryReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One table of a stored summary, from its header on. A line that is not replaced keeps its very text. */
final class SummaryTable {
    private static final Pattern NO_NAME = Pattern.compile("[-:\\s]*");
    private static final Pattern DECIMAL_COMMA = Pattern.compile(".*,\\d+");

    private final char separator;
    private final List<String> headings;
    private final List<String> keys = new ArrayList<>();
    private final int storedWidth;
    private final List<Line> lines = new ArrayList<>();
    private final Map<String, List<Line>> byRun = new LinkedHashMap<>();
    private final Map<String, List<Line>> replaced = new LinkedHashMap<>();
    private boolean decimalCommas;

    /**
     * A record of the CSV, with its line end.
     *
     * @param run null for the header, and for what is no row of data
     */
    private record Line(String text, int cells, @Nullable String run) {}

    /** Takes a text that {@link SummaryReader} has accepted. */
    SummaryTable(Sheet.Header header, String text, int end) {
        separator = header.separator();
        headings = new ArrayList<>(header.names());
        storedWidth = headings.size();
        headings.forEach(heading -> keys.add(heading.isBlank() ? "unnamed " + keys.size() : Sheet.key(heading)));
        for (CsvRecords records = new CsvRecords(text, header.offset(), end, separator); records.hasNext(); ) {
            int from = records.offset();
            List<String> record = records.next();
            add(record, text.substring(from, records.offset()));
        }
    }

    private void add(List<String> record, String text) {
        boolean data = !lines.isEmpty()
                && !NO_NAME.matcher(cell(record, "benchmark")).matches()
                && !cell(record, "threads").isBlank();
        Line line = new Line(text, record.size(), data ? Sheet.plain(cell(record, "run")) : null);
        lines.add(line);
        if (line.run() != null) {
            byRun.computeIfAbsent(line.run(), run -> new ArrayList<>()).add(line);
            decimalCommas |= DECIMAL_COMMA
                    .matcher(cell(record, SummaryReader.DEFINING_COLUMN))
                    .matches();
        }
    }

    private String cell(List<String> record, String key) {
        int index = keys.indexOf(key);
        return index >= 0 && index < record.size() ? record.get(index) : "";
    }

    boolean holds(String run) {
        return byRun.containsKey(run);
    }

    boolean hasDecimalCommas() {
        return decimalCommas;
    }

    /** Returns each column's heading, by its key. */
    Map<String, String> headings() {
        Map<String, String> byKey = new LinkedHashMap<>();
        IntStream.range(0, keys.size()).forEach(i -> byKey.put(keys.get(i), headings.get(i)));
        return byKey;
    }

    /** Returns a run's stored rows, each with the cells that are not empty, by their columns' keys. */
    List<Map<String, String>> rowsOf(String run) {
        String text =
                byRun.getOrDefault(run, List.of()).stream().map(Line::text).collect(Collectors.joining());
        List<Map<String, String>> rows = new ArrayList<>();
        for (CsvRecords records = new CsvRecords(text, 0, text.length(), separator); records.hasNext(); ) {
            rows.add(byKey(records.next()));
        }
        return rows;
    }

    private Map<String, String> byKey(List<String> record) {
        Map<String, String> row = new LinkedHashMap<>();
        for (int i = 0; i < Math.min(record.size(), storedWidth); i++) {
            if (!record.get(i).isBlank()) {
                // A space within the quotes may be all that keeps a cell from being a formula.
                String bare = record.get(i).strip();
                row.put(keys.get(i), CsvWriter.cell(bare).equals(bare) ? bare : record.get(i));
            }
        }
        return row;
    }

    /** Sets a run's rows, and adds the columns that they need after those that are there. */
    void put(String run, List<Map<String, String>> rows, UnaryOperator<String> headingOf) {
        Set<String> known = new HashSet<>(keys);
        for (Map<String, String> row : rows) {
            for (String key : row.keySet()) {
                if (known.add(key)) {
                    keys.add(key);
                    headings.add(headingOf.apply(key));
                }
            }
        }
        // As text at once: a map for each row of a large file would take many times its size.
        replaced.put(
                run,
                rows.stream()
                        .map(row -> joined(keys.stream()
                                .map(key -> row.getOrDefault(key, ""))
                                .toList()))
                        .map(text -> new Line(text, keys.size(), run))
                        .toList());
    }

    /** A run stays where it stood, and new ones follow the last row. */
    String text() {
        Map<String, List<Line>> unwritten = new LinkedHashMap<>(replaced);
        int lastRow = IntStream.range(0, lines.size())
                .filter(i -> lines.get(i).run() != null)
                .max()
                .orElse(0);
        List<String> added = keys.subList(storedWidth, keys.size()).stream()
                .map(key -> key.equals(FormatVersion.KEY) ? "1" : "")
                .toList();
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < lines.size(); i++) {
            Line line = lines.get(i);
            if (i == 0) {
                text.append(widened(line, headings.subList(storedWidth, keys.size())));
            } else if (line.run() == null) {
                text.append(line.text());
            } else if (replaced.containsKey(line.run())) {
                Stream.ofNullable(unwritten.remove(line.run())).forEach(rows -> write(rows, text));
            } else {
                text.append(widened(line, added));
            }
            if (i == lastRow) {
                unwritten.values().forEach(rows -> write(rows, text));
            }
        }
        return text.toString();
    }

    private String widened(Line line, List<String> added) {
        String text = line.text();
        String bare = text.substring(
                0, text.length() - (text.endsWith("\r\n") ? 2 : text.endsWith("\n") || text.endsWith("\r") ? 1 : 0));
        if (added.isEmpty()) {
            return bare.length() == text.length() ? text + lineEnd() : text;
        }
        // A row may have dropped its last empty cells, or have some beyond the header's.
        for (int surplus = line.cells() - storedWidth; surplus > 0; surplus--) {
            bare = bare.substring(0, bare.lastIndexOf(separator));
        }
        return bare
                + String.valueOf(separator).repeat(1 + Math.max(0, storedWidth - line.cells()))
                + joined(added)
                + lineEnd();
    }

    /** A later run may have brought more columns. */
    private void write(List<Line> rows, StringBuilder text) {
        for (Line row : rows) {
            text.append(row.text());
            if (row.cells() < keys.size()) {
                text.append(joined(Collections.nCopies(keys.size() - row.cells() + 1, "")));
            }
            text.append(lineEnd());
        }
    }

    /** A wiki trims its text, which would take the last row's empty cells if they were tabs alone. */
    private String joined(List<String> cells) {
        StringJoiner joined = new StringJoiner(String.valueOf(separator));
        cells.forEach(cell -> joined.add(CsvWriter.quoted(cell)));
        String line = joined.toString();
        return line.endsWith("\t") ? line + "\"\"" : line;
    }

    private String lineEnd() {
        return lines.get(0).text().endsWith("\r\n") ? "\r\n" : "\n";
    }
}

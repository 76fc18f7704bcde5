package clockbench.csv;

import clockbench.error.BadInputException;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.FieldModifier;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** A header and the lines under it, to read, change and write again. A line that is not replaced keeps its very text. */
public final class Table {
    /** Dashes and fences are a wiki's. */
    private static final Pattern NO_DATA = Pattern.compile("[-:\\s]*|```\\w*|</?pre>");

    private final String origin;
    private final Sheet.Header header;
    private final Decimals decimals;
    private final String lineEnd;
    private final boolean endsInMidLine;
    private final List<String> headings = new ArrayList<>();
    private final List<String> keys = new ArrayList<>();
    private final Map<String, Integer> columns = new HashMap<>();

    /** Most cells repeat another, and a large file would otherwise take ten times its size. */
    private final Map<String, String> pool = new HashMap<>();

    /** Few files have a cell of several lines, and the others need not be searched for one row by row. */
    private boolean someCellHasLines;

    /** The header is the first. */
    private List<SheetRow> lines = new ArrayList<>();

    /** Where a line starts in the table's text, and its number in the file. */
    private record Position(int offset, int line) {}

    /** Takes the text from the header's line on. */
    Table(String origin, Sheet.Header header, String text, Decimals decimals) {
        this.origin = origin;
        this.header = header;
        this.decimals = decimals;
        lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
        endsInMidLine = !text.endsWith("\n") && !text.endsWith("\r");
        header.names().forEach(name -> addColumn(name.isBlank() ? "unnamed " + headings.size() : name));
        Position next = addRecords(text, new Position(0, header.line()));
        while (next.offset() < text.length()) {
            // A comment is free text, so a quote in it need not be closed, and must not take in the lines below.
            String comment = text.substring(next.offset(), endOfLine(text, next.offset()));
            if (!isComment(comment)) {
                throw new BadInputException(place(next.line()) + ": a quoted cell is not closed properly;"
                        + " start a comment with #, and if the file is truncated, copy it again");
            }
            lines.add(new SheetRow(this, next.line(), List.of(comment.strip()), comment));
            next = addRecords(
                    text, new Position(afterLineEnd(text, next.offset() + comment.length()), next.line() + 1));
        }
    }

    /** Adds the records from one line on. Returns the first line with a stray quote, or else the end of the text. */
    private Position addRecords(String text, Position first) {
        Position from = first;
        try {
            StringReader rest = new StringReader(text);
            rest.skip(first.offset());
            for (CsvRecord record : records(rest, header.separator(), this::pooled)) {
                int end = endOfLine(text, from.offset());
                int breaks = someCellHasLines ? breaksWithin(record) : 0;
                if (breaks > 0 && swallowsRows(text.substring(from.offset(), end), record)) {
                    return from;
                }
                for (int i = 0; i < breaks; i++) {
                    end = endOfLine(text, afterLineEnd(text, end));
                }
                // A view of the text, since a copy of each line would double the memory that a large file takes.
                CharSequence clocksource = CharBuffer.wrap(text, from.offset(), end);
                lines.add(new SheetRow(this, from.line(), record.getFields(), clocksource));
                from = new Position(afterLineEnd(text, end), from.line() + 1 + breaks);
            }
            return new Position(text.length(), from.line());
        } catch (CsvParseException e) {
            return from;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static int endOfLine(String text, int offset) {
        int end = offset;
        while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
            end++;
        }
        return end;
    }

    private static int afterLineEnd(String text, int end) {
        return Math.min(text.length(), end + (text.startsWith("\r\n", end) ? 2 : 1));
    }

    private static boolean isComment(String line) {
        return line.stripLeading().startsWith("#");
    }

    /**
     * Tells whether a record spans lines only because of a stray quote. A comment may span them if it is a whole row, and
     * no cell may have a later line with half a row's separators.
     */
    private boolean swallowsRows(String firstLine, CsvRecord record) {
        int width = header.names().size();
        return (isComment(firstLine) && record.getFieldCount() < width)
                || record.getFields().stream()
                        .flatMap(cell -> cell.lines().skip(1))
                        .anyMatch(line -> line.chars()
                                        .filter(c -> c == header.separator())
                                        .count()
                                >= Math.max(4, width / 2));
    }

    /** Spaces around a cell count only within its quotes. */
    static CsvReader<CsvRecord> records(Reader text, char separator, UnaryOperator<String> kept) {
        FieldModifier stripped = new FieldModifier() {
            @Override
            public String modify(long line, int column, boolean quoted, String cell) {
                return kept.apply(quoted ? cell : cell.strip());
            }
        };
        return CsvReader.builder()
                .fieldSeparator(separator)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .trimWhitespacesAroundQuotes(true)
                .allowUnclosedQuote(false)
                .build(CsvRecordHandler.builder().fieldModifier(stripped).build(), text);
    }

    private static int breaksWithin(CsvRecord record) {
        return (int) (String.join(",", record.getFields()) + '.').lines().count() - 1;
    }

    private String pooled(String cell) {
        String known = cell.isEmpty() ? "" : pool.putIfAbsent(cell, cell);
        if (known != null) {
            return known;
        }
        someCellHasLines |= cell.indexOf('\n') >= 0 || cell.indexOf('\r') >= 0;
        return cell;
    }

    private void addColumn(String heading) {
        String key = Sheet.key(heading);
        if (columns.put(key, keys.size()) != null) {
            throw new BadInputException(place(header.line()) + ": two columns are named " + key + "; delete one");
        }
        keys.add(key);
        headings.add(heading);
    }

    String place(int line) {
        return origin + ", line " + line;
    }

    public Sheet.Header header() {
        return header;
    }

    public Decimals decimals() {
        return decimals;
    }

    /** Returns each column's name as {@link Sheet#key} folds it. */
    public List<String> keys() {
        return keys;
    }

    /** Returns -1 for a missing column. */
    int column(String key) {
        return columns.getOrDefault(key, -1);
    }

    public String heading(String key) {
        return headings.get(column(key));
    }

    public SheetRow headerLine() {
        return lines.get(0);
    }

    /** Returns the lines under the header that have at least so many cells filled. */
    public List<SheetRow> rows(int filled) {
        return lines.stream()
                .skip(1)
                .filter(line -> line.cells().stream()
                                .filter(Table::isData)
                                .limit(filled)
                                .count()
                        == filled)
                .toList();
    }

    private static boolean isData(String cell) {
        return !cell.isEmpty()
                && (Character.isLetterOrDigit(cell.charAt(0))
                        || !NO_DATA.matcher(cell).matches());
    }

    /** Some programs drop a row's last cells when they are empty, so only a short line that just stops may have been cut. */
    public boolean stopsShortAt(SheetRow line) {
        return endsInMidLine
                && line.equals(lines.get(lines.size() - 1))
                && line.cells().size() < header.names().size();
    }

    /** Makes a row for {@link #replace}, and adds the columns that it needs after those that are there. */
    public SheetRow newRow(Map<String, String> cellsByKey, UnaryOperator<String> headingOfKey) {
        cellsByKey.keySet().stream()
                .filter(key -> column(key) < 0)
                .map(headingOfKey)
                .forEach(this::addColumn);
        return new SheetRow(
                this,
                header.line(),
                keys.stream()
                        .map(key -> pooled(cellsByKey.getOrDefault(key, "")))
                        .toList(),
                null);
    }

    /** Puts any number of rows in the place of each of these lines. */
    public void replace(Map<SheetRow, List<SheetRow>> replacements) {
        lines = lines.stream()
                .flatMap(line -> replacements.getOrDefault(line, List.of(line)).stream())
                .toList();
    }

    /** Every line that reached to the last column reaches to the added ones too. */
    public void writeTo(StringJoiner whole) {
        StringBuilder text = new StringBuilder();
        for (SheetRow line : lines) {
            text.setLength(0);
            int cells = line.cells().size();
            int end = text.append(line.clocksource()).length();
            for (int i = cells; cells >= header.names().size() && i < keys.size(); i++) {
                text.append(header.separator())
                        .append(line.equals(headerLine()) ? CsvWriter.quoted(headings.get(i)) : "");
            }
            // A wiki trims its text, which would take the last row's empty cells if they were tabs alone.
            boolean exposed = (line.isNew() || text.length() > end) && text.charAt(text.length() - 1) == '\t';
            whole.add(text.append(exposed ? "\"\"" : "").append(lineEnd));
        }
    }
}

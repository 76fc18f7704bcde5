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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

    /** The header is the first. */
    private List<SheetRow> lines = new ArrayList<>();

    /** Takes the text from the header's line on. */
    Table(String origin, Sheet.Header header, String text, Decimals decimals) {
        this.origin = origin;
        this.header = header;
        this.decimals = decimals;
        lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
        endsInMidLine = !text.endsWith("\n") && !text.endsWith("\r");
        header.names().forEach(name -> addColumn(name.isBlank() ? "unnamed " + headings.size() : name));
        List<String> texts = text.lines().toList();
        int next = addRecords(text, texts, 0);
        while (next < texts.size()) {
            // A comment is free text, so a quote in it need not be closed, and must not take in the lines below.
            String comment = texts.get(next);
            if (!isComment(comment)) {
                throw new BadInputException(place(header.line() + next) + ": a quoted cell is not closed properly;"
                        + " start a comment with #, and if the file is truncated, copy it again");
            }
            lines.add(new SheetRow(this, header.line() + next, List.of(comment.strip()), comment));
            next = addRecords(text, texts, next + 1);
        }
    }

    /** Adds the records from one line on. Returns the index of the first line with a stray quote, or else the end. */
    private int addRecords(String text, List<String> texts, int first) {
        int from = first;
        try {
            for (CsvRecord record : records(readerAt(text, texts, first), header.separator(), this::pooled)) {
                int to = from + 1 + breaksWithin(texts.get(from), record);
                if (to > from + 1 && swallowsRows(texts.get(from), record)) {
                    return from;
                }
                String source = to == from + 1 ? texts.get(from) : String.join(lineEnd, texts.subList(from, to));
                lines.add(new SheetRow(this, header.line() + from, record.getFields(), source));
                from = to;
            }
            return texts.size();
        } catch (CsvParseException e) {
            return from;
        }
    }

    /** Starts at a line without copying the text, which may be 64 MB. */
    private static Reader readerAt(String text, List<String> texts, int line) {
        int offset = 0;
        for (String above : texts.subList(0, line)) {
            offset += above.length();
            offset += text.startsWith("\r\n", offset) ? 2 : 1;
        }
        StringReader reader = new StringReader(text);
        try {
            reader.skip(offset);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return reader;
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

    private static int breaksWithin(String firstLine, CsvRecord record) {
        return firstLine.indexOf('"') < 0
                ? 0
                : (int) (String.join(",", record.getFields()) + '.').lines().count() - 1;
    }

    private String pooled(String cell) {
        return cell.isEmpty() ? "" : Objects.requireNonNullElse(pool.putIfAbsent(cell, cell), cell);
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
    public void writeTo(StringBuilder text) {
        for (SheetRow line : lines) {
            int cells = line.cells().size();
            int end = text.append(line.source()).length();
            for (int i = cells; cells >= header.names().size() && i < keys.size(); i++) {
                text.append(header.separator())
                        .append(line.equals(headerLine()) ? CsvWriter.quoted(headings.get(i)) : "");
            }
            // A wiki trims its text, which would take the last row's empty cells if they were tabs alone.
            boolean exposed = (line.isNew() || text.length() > end) && text.charAt(text.length() - 1) == '\t';
            text.append(exposed ? "\"\"" : "").append(lineEnd);
        }
    }
}

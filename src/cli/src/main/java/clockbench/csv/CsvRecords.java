package clockbench.csv;

import java.util.ArrayList;
import java.util.List;

/**
 * Steps through the records of RFC 4180 text, less the spaces around each cell. In a summary most cells repeat the one
 * above them, and such a cell is not copied again: a general parser spends most of a large page's time and memory on that.
 */
public final class CsvRecords {
    private final String text;
    private final int end;
    private final char separator;
    private int at;
    private int breaks;
    private List<String> above = List.of();

    /** A quoted cell has no closing quote, or text after it. */
    public static final class BadQuoteException extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    public CsvRecords(String text, int from, int end, char separator) {
        this.text = text;
        this.at = from;
        this.end = end;
        this.separator = separator;
    }

    public boolean hasNext() {
        return at < end;
    }

    /** Returns where the next record starts. */
    public int offset() {
        return at;
    }

    /** Returns the number of line breaks within the last record's quoted cells. */
    int breaksWithin() {
        return breaks;
    }

    /** An empty line has one empty cell. */
    public List<String> next() {
        List<String> cells = new ArrayList<>(above.size());
        breaks = 0;
        do {
            skipSpaces();
            String likely = cells.size() < above.size() ? above.get(cells.size()) : "";
            cells.add(skip('"') ? quoted() : bare(likely));
        } while (skip(separator));
        skip('\r');
        skip('\n');
        above = cells;
        return cells;
    }

    private String bare(String likely) {
        int from = at;
        while (!atEndOfCell()) {
            at++;
        }
        int to = at;
        while (to > from && Character.isWhitespace(text.charAt(to - 1))) {
            to--;
        }
        return likely.length() == to - from && text.startsWith(likely, from) ? likely : text.substring(from, to);
    }

    private String quoted() {
        int from = at;
        do {
            at = text.indexOf('"', at) + 1;
            if (at == 0 || at > end) {
                throw new BadQuoteException();
            }
        } while (skip('"'));
        String cell = text.substring(from, at - 1).replace("\"\"", "\"");
        if (cell.indexOf('\n') >= 0 || cell.indexOf('\r') >= 0) {
            breaks += (int) (cell + '.').lines().count() - 1;
        }
        skipSpaces();
        if (!atEndOfCell()) {
            throw new BadQuoteException();
        }
        return cell;
    }

    private void skipSpaces() {
        while (!atEndOfCell() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
    }

    private boolean atEndOfCell() {
        char c = at < end ? text.charAt(at) : '\n';
        return c == separator || c == '\n' || c == '\r';
    }

    private boolean skip(char c) {
        boolean found = at < end && text.charAt(at) == c;
        at += found ? 1 : 0;
        return found;
    }
}

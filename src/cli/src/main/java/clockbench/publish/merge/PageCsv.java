package clockbench.publish.merge;

import clockbench.csv.CsvWriter;
import clockbench.csv.Sheet;
import clockbench.csv.SheetRow;
import clockbench.csv.Table;
import clockbench.host.Fact;
import clockbench.jvm.Redaction;
import clockbench.result.Run;
import clockbench.result.store.SummaryReader;
import clockbench.result.store.SummarySheet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A page's CSV, which people and other releases also write to. Only the rows that must change are written again. */
final class PageCsv {
    private final String origin;
    private final SummarySheet sheet;
    private Map<String, Run> runs;
    private boolean changed;

    /** A blank text has no runs. */
    PageCsv(String origin, String text) {
        this.origin = origin;
        sheet = text.isBlank() ? SummarySheet.empty(origin) : SummarySheet.of(origin, new Sheet(origin, text));
        runs = read(origin);
    }

    private Map<String, Run> read(String name) {
        return SummaryReader.read(name, sheet.rows()).stream().collect(Collectors.toMap(Run::id, run -> run));
    }

    /** Returns them by id. Reading has taken the secrets out of these, whatever the text holds. */
    Map<String, Run> runs() {
        return runs;
    }

    /** Returns the ids of the runs that this changed, in the order given. */
    List<String> add(List<Run> added, boolean replace) {
        Map<String, List<SheetRow>> stored =
                sheet.rows().stream().collect(Collectors.groupingBy(row -> row.text("run")));
        SheetRow end = sheet.end();
        Table aside = SummarySheet.empty(NewRows.ORIGIN).end().table();
        NewRows fresh = new NewRows(end.table());
        Map<SheetRow, List<SheetRow>> replacements = new HashMap<>();
        List<SheetRow> appended = new ArrayList<>();
        List<String> written = new ArrayList<>();
        for (Run run : added) {
            String id = NewRows.id(run);
            Run known = runs.get(id);
            if (known == null) {
                appended.addAll(fresh.of(run, end.table()));
                written.add(id);
                continue;
            }
            List<SheetRow> rows = fresh.of(run, aside);
            Map<SheetRow, List<SheetRow>> edits = Merge.of(
                            known, SummaryReader.read(NewRows.ORIGIN, rows).get(0), replace, origin)
                    .replacements(stored.getOrDefault(id, List.of()), rows);
            if (!edits.isEmpty()) {
                replacements.putAll(edits);
                written.add(id);
            }
        }
        if (!written.isEmpty()) {
            changed = true;
            appended.forEach(row -> Merge.append(replacements, end, row));
            sheet.replace(replacements);
            runs = read(origin + " with the new runs added");
        }
        return written;
    }

    /** Takes out of every row the values of JVM options that could be secret, and tells whether any had one. */
    boolean hideSecrets() {
        boolean inResults = hideSecrets(Fact.JVM_ARGS.key());
        boolean inComments = sheet.editRemarks(CommentedRows::withoutSecrets);
        changed |= inResults || inComments;
        return inResults || inComments;
    }

    private boolean hideSecrets(String column) {
        Map<String, String> reduced = new HashMap<>();
        Map<SheetRow, List<SheetRow>> replacements = new HashMap<>();
        for (SheetRow row : sheet.rows()) {
            String safe = reduced.computeIfAbsent(row.text(column), Redaction::ofStored);
            if (!safe.equals(row.text(column))) {
                Map<String, String> cells = row.filled();
                cells.put(column, CsvWriter.cell(safe));
                replacements.put(row, List.of(row.table().newRow(cells, row.table()::heading)));
            }
        }
        sheet.replace(replacements);
        return !replacements.isEmpty();
    }

    boolean changed() {
        return changed;
    }

    String text() {
        return sheet.text();
    }
}

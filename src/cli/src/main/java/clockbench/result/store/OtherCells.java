package clockbench.result.store;

import clockbench.csv.SheetRow;
import clockbench.result.OtherCell;
import clockbench.result.Row;
import java.util.ArrayList;
import java.util.List;

/** Collects the cells of a line that its row does not have, so that publishing the row loses none of them. */
final class OtherCells {
    /**
     * Starts the heading of a figure that the reader could not use. Under its own heading it would pass for a
     * measurement, or make release 1.2 refuse the whole page.
     */
    private static final String UNUSED = "unused_";

    private static final List<String> COSTS = List.of(
            "ns_per_op",
            "ci_low",
            "ci_high",
            "ratio",
            "ratio_low",
            "ratio_high",
            "quiet_ns",
            "quiet_error",
            "quiet_repeated_ns",
            "jvm_ratio",
            "jvm_ratio_low",
            "jvm_ratio_high",
            "mean_ns",
            "mean_error_low",
            "mean_error_high");

    private OtherCells() {}

    static List<OtherCell> of(SheetRow line, Row row) {
        List<OtherCell> cells = new ArrayList<>();
        for (String key : line.table().keys()) {
            if (!SummaryColumn.isOurs(key)) {
                add(cells, line, key, line.table().heading(key));
            }
        }
        if (row.cost() == null && line.number("ns_per_op") > 0) {
            COSTS.forEach(key -> add(cells, line, key, UNUSED + key));
        }
        if (row.own() == null) {
            OwnTimeCells.COLUMNS.stream()
                    .filter(key -> !line.cell(key).isEmpty())
                    .forEach(key -> add(cells, line, key, UNUSED + key));
        }
        return cells;
    }

    private static void add(List<OtherCell> cells, SheetRow line, String key, String heading) {
        if (!line.cell(key).isBlank()) {
            cells.add(new OtherCell(SummaryReader.place(line), heading, line.cell(key)));
        }
    }
}

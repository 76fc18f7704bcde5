package clockbench.result.store;

import clockbench.csv.CsvWriter;
import clockbench.result.Clocksource;
import clockbench.result.Place;
import clockbench.result.Row;
import clockbench.result.Run;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes {@code summary.csv}, for one run or for many. */
public final class SummaryWriter {
    private SummaryWriter() {}

    public static String write(List<Run> runs) {
        CsvWriter csv = new CsvWriter()
                .row(SummaryColumn.ALL.stream().map(SummaryColumn::name).toList());
        runs.forEach(run -> rows(run).values().forEach(csv::row));
        return csv.toString();
    }

    /** Returns each row's values, in the order of {@link SummaryColumn#ALL}. */
    public static Map<Place, List<Object>> rows(Run run) {
        Map<Place, List<Object>> rows = new LinkedHashMap<>();
        for (Clocksource clocksource : run.clocksources()) {
            for (Row row : clocksource.rows()) {
                SummaryColumn.Line line = new SummaryColumn.Line(run, clocksource, row);
                rows.put(
                        new Place(clocksource.name(), row.task()),
                        SummaryColumn.ALL.stream()
                                .map(column -> column.value().apply(line))
                                .toList());
            }
        }
        return rows;
    }
}

package clockbench.files;

import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.Source;
import java.util.List;

/** Writes {@code summary.csv}, for one run or for many. */
public final class SummaryWriter {
    private SummaryWriter() {}

    public static String write(List<Run> runs) {
        CsvWriter csv = new CsvWriter()
                .row(SummaryColumn.ALL.stream().map(SummaryColumn::name).toList());
        for (Run run : runs) {
            for (Source source : run.sources()) {
                for (Row row : source.rows()) {
                    SummaryColumn.Line line = new SummaryColumn.Line(run, source, row);
                    csv.row(SummaryColumn.ALL.stream()
                            .map(column -> column.value().apply(line))
                            .toList());
                }
            }
        }
        return csv.toString();
    }
}

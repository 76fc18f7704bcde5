package clockbench.files;

import clockbench.error.BadInputException;
import clockbench.host.LoadMeter;
import clockbench.result.Sample;
import clockbench.result.Task;
import java.util.List;

/** The text of {@code samples.csv}: a row per fork. */
final class SamplesCsv {
    static final String HEADER = new CsvWriter()
            .row(List.of(
                    "round",
                    "clocksource",
                    "clocksource_before",
                    "clocksource_after",
                    "benchmark",
                    "threads",
                    "fork_ns",
                    "used",
                    "note",
                    "blackhole",
                    "busy_percent",
                    "steal_percent",
                    "throttled_percent",
                    FormatVersion.KEY))
            .toString();

    private SamplesCsv() {}

    static String rows(List<Sample> samples) {
        CsvWriter csv = new CsvWriter();
        for (Sample s : samples) {
            csv.row(List.of(
                    s.round(),
                    s.clocksource(),
                    s.before(),
                    s.after(),
                    s.task().benchmark(),
                    s.task().threads(),
                    s.nanos(),
                    s.usable(),
                    s.note(),
                    s.blackhole(),
                    s.load().busy(),
                    s.load().steal(),
                    s.load().throttled(),
                    FormatVersion.CURRENT));
        }
        return csv.toString();
    }

    static List<Sample> read(String origin, String text) {
        Sheet sheet = new Sheet(origin, text);
        List<Sheet.Header> headers = sheet.headers("fork_ns");
        if (headers.isEmpty()) {
            throw new BadInputException(origin + " has no header that names benchmark and fork_ns; copy it again");
        }
        List<SheetRow> rows = sheet.rows(headers);
        rows.forEach(row -> row.offerDecimals(List.of("fork_ns")));
        return rows.stream().map(SamplesCsv::sample).toList();
    }

    private static Sample sample(SheetRow row) {
        row.required(FormatVersion.KEY);
        FormatVersion.require(row.place(), row.count(FormatVersion.KEY, 1));
        if (row.number("fork_ns") <= 0) {
            throw row.error("fork_ns is not above zero; restore the original file");
        }
        return new Sample(
                row.count("round", 0),
                row.clocksource("clocksource"),
                row.clocksource("clocksource_before"),
                row.clocksource("clocksource_after"),
                new Task(row.benchmark(), row.count("threads", 1)),
                row.number("fork_ns"),
                row.text("note"),
                row.text("blackhole"),
                new LoadMeter.Load(
                        row.count("busy_percent", 0),
                        row.count("steal_percent", 0),
                        row.count("throttled_percent", 0)));
    }
}

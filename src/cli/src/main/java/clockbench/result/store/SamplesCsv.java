package clockbench.result.store;

import clockbench.csv.CsvWriter;
import clockbench.csv.Sheet;
import clockbench.csv.SheetRow;
import clockbench.error.BadInputException;
import clockbench.host.LoadMeter;
import clockbench.result.ForkFigures;
import clockbench.result.Sample;
import clockbench.result.Task;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The text of {@code samples.csv}: a row per fork and clocksource. */
final class SamplesCsv {
    private static final List<Map.Entry<String, Function<Sample, Object>>> COLUMNS = List.of(
            Map.entry("round", Sample::round),
            Map.entry("clocksource", Sample::clocksource),
            Map.entry("clocksource_before", Sample::before),
            Map.entry("clocksource_after", Sample::after),
            Map.entry("benchmark", sample -> sample.task().benchmark()),
            Map.entry("threads", sample -> sample.task().threads()),
            Map.entry("fork_ns", sample -> sample.figures().nanos()),
            Map.entry("used", Sample::usable),
            Map.entry("note", Sample::note),
            Map.entry("blackhole", Sample::blackhole),
            Map.entry("busy_percent", sample -> sample.load().busy()),
            Map.entry("steal_percent", sample -> sample.load().steal()),
            Map.entry("throttled_percent", sample -> sample.load().throttled()),
            Map.entry("jvm", Sample::jvm),
            Map.entry("fastest_ns", sample -> sample.figures().fastestNanos()),
            Map.entry("fork_ratio", sample -> sample.figures().ratio()),
            Map.entry("fork_jvm_ratio", sample -> sample.figures().jvmRatio()),
            Map.entry("fork_mean_ns", sample -> sample.figures().meanNanos()),
            Map.entry("elapsed_seconds", Sample::elapsedSeconds),
            Map.entry(FormatVersion.KEY, sample -> FormatVersion.CURRENT));

    private static final List<String> FIGURES =
            List.of("fork_ns", "fastest_ns", "fork_mean_ns", "fork_ratio", "fork_jvm_ratio");

    static final String HEADER = new CsvWriter()
            .row(COLUMNS.stream().map(Map.Entry::getKey).toList())
            .toString();

    private SamplesCsv() {}

    static String rows(List<Sample> samples) {
        CsvWriter csv = new CsvWriter();
        samples.forEach(sample -> csv.row(
                COLUMNS.stream().map(column -> column.getValue().apply(sample)).toList()));
        return csv.toString();
    }

    static List<Sample> read(String origin, String text) {
        Sheet sheet = new Sheet(origin, text);
        List<Sheet.Header> headers = sheet.headers("fork_ns");
        if (headers.isEmpty()) {
            throw new BadInputException(origin + " has no header that names benchmark and fork_ns; copy it again");
        }
        List<SheetRow> rows = sheet.rows(headers);
        rows.forEach(row -> row.offerDecimals(FIGURES));
        return rows.stream().map(SamplesCsv::sample).toList();
    }

    private static Sample sample(SheetRow row) {
        row.required(FormatVersion.KEY);
        FormatVersion.require(row.place(), row.count(FormatVersion.KEY, 1));
        for (String figure : FIGURES) {
            if (row.number(figure) <= 0) {
                throw row.error(figure + " is not above zero; restore the original file");
            }
        }
        return new Sample(
                row.count("round", 0),
                row.count("jvm", 1),
                row.clocksource("clocksource"),
                row.clocksource("clocksource_before"),
                row.clocksource("clocksource_after"),
                new Task(row.benchmark(), row.count("threads", 1)),
                new ForkFigures(
                        row.number("fork_ns"),
                        row.number("fastest_ns"),
                        row.number("fork_mean_ns"),
                        row.number("fork_ratio"),
                        row.number("fork_jvm_ratio")),
                row.text("note"),
                row.text("blackhole"),
                new LoadMeter.Load(
                        row.count("busy_percent", 0), row.count("steal_percent", 0), row.count("throttled_percent", 0)),
                row.count("elapsed_seconds", 0));
    }
}

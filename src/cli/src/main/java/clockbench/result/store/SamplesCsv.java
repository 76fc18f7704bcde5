package clockbench.result.store;

import clockbench.csv.CsvWriter;
import clockbench.csv.Sheet;
import clockbench.csv.SheetRow;
import clockbench.error.BadInputException;
import clockbench.host.LoadMeter;
import clockbench.result.ForkFigures;
import clockbench.result.ForkOwnTime;
import clockbench.result.Sample;
import clockbench.result.Task;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
            Map.entry("own_fastest_ns", own(ForkOwnTime::fastestNanos)),
            Map.entry("own_median_ns", own(ForkOwnTime::medianNanos)),
            Map.entry("own_mean_ns", own(ForkOwnTime::meanNanos)),
            Map.entry("asleep_ns", own(ForkOwnTime::asleepNanos)),
            Map.entry("doubtful_ns", own(ForkOwnTime::doubtfulNanos)),
            Map.entry("built_in", sample -> sample.facts().builtIn()),
            Map.entry("jmh_name", sample -> sample.facts().fullName()),
            Map.entry("jmh_mode", sample -> sample.facts().mode()),
            Map.entry(
                    "jmh_batch_size",
                    sample -> sample.facts().batchSize() == 0
                            ? ""
                            : sample.facts().batchSize()),
            Map.entry("steady_state", sample -> sample.facts().steady()),
            Map.entry("timed_per_call", sample -> sample.facts().timedPerCall()),
            Map.entry(
                    "parameter_names",
                    sample -> String.join(RowFactCells.SEPARATOR, sample.facts().parameterNames())),
            Map.entry(
                    "secondary_results",
                    sample -> String.join(RowFactCells.SEPARATOR, sample.facts().secondaryResults())),
            Map.entry(FormatVersion.KEY, sample -> FormatVersion.CURRENT));

    private static final List<String> FIGURES = List.of(
            "fork_ns",
            "fastest_ns",
            "fork_mean_ns",
            "fork_ratio",
            "fork_jvm_ratio",
            "own_fastest_ns",
            "own_median_ns",
            "own_mean_ns");

    /** These are parts of the mean, and may be zero. */
    private static final List<String> PARTS = List.of("asleep_ns", "doubtful_ns");

    static final String HEADER = new CsvWriter()
            .row(COLUMNS.stream().map(Map.Entry::getKey).toList())
            .toString();

    private SamplesCsv() {}

    private static Function<Sample, Object> own(ToDoubleFunction<ForkOwnTime> figure) {
        return sample -> {
            ForkOwnTime own = sample.figures().own();
            return own == null ? Double.NaN : figure.applyAsDouble(own);
        };
    }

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
        rows.forEach(row -> row.offerDecimals(
                Stream.concat(FIGURES.stream(), PARTS.stream()).toList()));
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
                        row.number("fork_jvm_ratio"),
                        ownTime(row)),
                row.text("note"),
                row.text("blackhole"),
                new LoadMeter.Load(
                        row.count("busy_percent", 0), row.count("steal_percent", 0), row.count("throttled_percent", 0)),
                row.count("elapsed_seconds", 0),
                RowFactCells.read(row, row.benchmark(), true));
    }

    private static @Nullable ForkOwnTime ownTime(SheetRow row) {
        ForkOwnTime own = new ForkOwnTime(
                row.number("own_fastest_ns"),
                row.number("own_median_ns"),
                row.number("own_mean_ns"),
                row.number("asleep_ns"),
                row.number("doubtful_ns"));
        boolean isWhole = DoubleStream.of(
                        own.fastestNanos(), own.medianNanos(), own.meanNanos(), own.asleepNanos(), own.doubtfulNanos())
                .allMatch(nanos -> nanos >= 0);
        return isWhole ? own : null;
    }
}

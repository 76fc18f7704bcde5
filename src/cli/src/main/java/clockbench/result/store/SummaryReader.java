package clockbench.result.store;

import clockbench.csv.Sheet;
import clockbench.csv.SheetRow;
import clockbench.error.BadInputException;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.jvm.Redaction;
import clockbench.probe.ClockProfile;
import clockbench.probe.Probe;
import clockbench.probe.Probes;
import clockbench.result.Clocksource;
import clockbench.result.FastestIteration;
import clockbench.result.Labels;
import clockbench.result.OtherCell;
import clockbench.result.Place;
import clockbench.result.Row;
import clockbench.result.RowFacts;
import clockbench.result.Run;
import clockbench.result.Task;
import clockbench.result.Warning;
import clockbench.stats.Estimate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads {@code summary.csv}, for one run or for many. Most columns may be missing. */
public final class SummaryReader {
    private static final List<String> DECIMAL_COLUMNS = List.of(
            "ns_per_op",
            "ci_low",
            "ci_high",
            "ratio",
            "ratio_low",
            "ratio_high",
            "fine_ns",
            "syscall_ns",
            "quiet_ns",
            "quiet_error",
            "quiet_repeated_ns",
            "mean_ns",
            "mean_error_low",
            "mean_error_high",
            "jvm_ratio",
            "jvm_ratio_low",
            "jvm_ratio_high",
            "own_mean_ns");

    private static final String ROUNDED = " was rounded, and contradicts its costs; save the file with four decimals";

    /** Release 1.2 divided a group's time by all its members' operations, so a fast member pulled the mean far down. */
    private static final String UNEVEN_GROUP =
            "its mean is far below its fastest iteration, which clockbench 1.2 stored"
                    + " for a @Group with unequal members; measure it again";

    private SummaryReader() {}

    /** Reads the text; {@code origin} names it in messages. */
    public static List<Run> read(String origin, String text) {
        return read(origin, SummarySheet.of(origin, new Sheet(origin, text)).rows());
    }

    /** Reads rows of a {@link SummarySheet}. */
    public static List<Run> read(String origin, List<SheetRow> rows) {
        rows.forEach(row -> row.offerDecimals(DECIMAL_COLUMNS));
        for (SheetRow row : rows) {
            if (row.hasColumn(FormatVersion.KEY)) {
                row.required(FormatVersion.KEY);
                FormatVersion.require(row.place(), row.count(FormatVersion.KEY, 1));
            }
        }
        List<Run> runs = groups(rows, row -> row.required("run")).stream()
                .map(SummaryReader::run)
                .toList();
        requireUnroundedJvmRatios(origin, runs);
        return runs;
    }

    private static Collection<List<SheetRow>> groups(List<SheetRow> rows, Function<SheetRow, String> key) {
        return rows.stream()
                .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    private static Run run(List<SheetRow> rows) {
        SheetRow first = rows.get(0);
        String id = first.text("run");
        Collection<List<SheetRow>> byClocksource = groups(rows, row -> row.clocksource("clocksource"));
        boolean plainJmh = anyRowSays(rows, "plain_jmh", id.startsWith(Run.PLAIN_JMH));
        boolean namesAreOurs = !plainJmh || RowFactCells.plainJmhNamesAreOurs(rows);
        List<OtherCell> otherCells = new ArrayList<>();
        // A sheet filtered down to one clocksource is about that one.
        List<Clocksource> clocksources = byClocksource.stream()
                .map(group -> clocksource(
                        group,
                        byClocksource.size() == 1 || group.get(0).flag("active", false),
                        namesAreOurs,
                        otherCells))
                .toList();
        if (clocksources.stream().filter(Clocksource::active).count() != 1) {
            throw first.error("run " + id + " must have active=true on the rows of exactly one clocksource");
        }
        List<Warning> warnings = new ArrayList<>();
        if (!first.text("warnings").isEmpty()) {
            warnings.add(new Warning.Recorded(first.text("warnings")));
        }
        if (byClocksource.size() == 1 && !first.flag("active", true)) {
            warnings.add(new Warning.NotTheActiveClocksource(clocksources.get(0).name()));
        }
        Host host = new Host(
                Stream.of(Fact.values()).collect(Collectors.toMap(fact -> fact, fact -> first.text(fact.key()))));
        if (first.hasColumn(Fact.CPUS.key()) && host.cpus() == 0 && first.count(Fact.CPUS.key(), 0) > 0) {
            host = host.with(Fact.CPUS, Integer.toString(first.count(Fact.CPUS.key(), 0)));
        }
        String label = sole(rows, "label")
                .filter(text -> !Labels.printable(text).isEmpty())
                .orElse(id);
        host = host.with(Fact.JDK, sole(rows, Fact.JDK.key()).orElse(""))
                .with(Fact.NODE, sole(rows, Fact.NODE.key()).orElse(""))
                .with(Fact.JVM_ARGS, Redaction.ofStored(host.get(Fact.JVM_ARGS)))
                .with(Fact.GIVEN_JVM_ARGS, Redaction.ofStored(host.get(Fact.GIVEN_JVM_ARGS)));
        Run run = new Run(
                id,
                label,
                first.time("started"),
                first.flag("complete", true),
                host,
                clocksources,
                warnings,
                first.text("jvm_base"),
                otherCells,
                anyRowSays(rows, "was_busy", Warning.saysBusy(warnings)),
                plainJmh);
        requireUnroundedRatios(first, run);
        return run;
    }

    /** Reads a true or false that every row of a run repeats. Rows that an earlier release added leave it empty. */
    private static boolean anyRowSays(List<SheetRow> rows, String column, boolean whenAllEmpty) {
        return rows.stream()
                .filter(row -> !row.text(column).isEmpty())
                .map(row -> row.flag(column, false))
                .reduce(Boolean::logicalOr)
                .orElse(whenAllEmpty);
    }

    public static Place place(SheetRow row) {
        return new Place(row.clocksource("clocksource"), new Task(row.benchmark(), row.count("threads", 0)));
    }

    /** Refuses ratios that a spreadsheet saved without decimals, since a real 1.19 would then read as no difference. */
    private static void requireUnroundedRatios(SheetRow place, Run run) {
        Map<Task, Row> active = rowsByTask(run.active());
        for (Clocksource clocksource : run.clocksources()) {
            for (Row row : clocksource.rows()) {
                if (!clocksource.active() && wasRounded(row.ratio(), row, active)) {
                    throw place.error("the ratio of " + row.benchmark() + " under " + clocksource.name() + ROUNDED);
                }
            }
        }
    }

    /** Refuses rounded ratios between JVMs too, where the file has the first JVM's run to check them against. */
    private static void requireUnroundedJvmRatios(String origin, List<Run> runs) {
        Map<String, Run> byId = runs.stream().collect(Collectors.toMap(Run::id, Function.identity()));
        for (Run run : runs) {
            for (Clocksource clocksource : run.clocksources()) {
                Map<Task, Row> base = Optional.ofNullable(byId.get(run.jvmBase()))
                        .flatMap(first -> first.clocksource(clocksource.name()))
                        .map(SummaryReader::rowsByTask)
                        .orElse(Map.of());
                for (Row row : clocksource.rows()) {
                    if (wasRounded(row.jvmRatio(), row, base)) {
                        throw new BadInputException(
                                origin + ": the jvm_ratio of " + row.benchmark() + " in run " + run.id() + ROUNDED);
                    }
                }
            }
        }
    }

    private static Map<Task, Row> rowsByTask(Clocksource clocksource) {
        return clocksource.rows().stream().collect(Collectors.toMap(Row::task, Function.identity()));
    }

    private static boolean wasRounded(@Nullable Estimate ratio, Row row, Map<Task, Row> baseRows) {
        Row base = baseRows.get(row.task());
        if (ratio == null || row.cost() == null || base == null || base.cost() == null) {
            return false;
        }
        double implied = row.cost().value() / base.cost().value();
        // A paired ratio can be exactly 1 beside unequal costs, but its bounds are not then whole too.
        boolean whole = ratio.value() % 1 == 0 && !(ratio.low() % 1 > 0 && ratio.high() % 1 > 0);
        return whole && Math.abs(ratio.value() / implied - 1) > 0.05;
    }

    /** Returns the value that all a run's rows repeat in a column. Rows that disagree are two runs or half edited, and are refused. */
    private static Optional<String> sole(List<SheetRow> rows, String column) {
        Optional<String> first = rows.stream()
                .map(row -> row.text(column))
                .filter(text -> !text.isEmpty())
                .findFirst();
        Set<String> seen = new HashSet<>(Set.of(""));
        for (SheetRow row : rows) {
            String text = row.text(column);
            if (seen.add(text)
                    && !text.equals(first.orElseThrow())
                    && !Labels.plain(text).equalsIgnoreCase(Labels.plain(first.orElseThrow()))) {
                throw row.error("run " + row.text("run") + " has the " + column + " '" + text + "' here and '"
                        + first.orElseThrow() + "' above; make them the same, or give each run its own id");
            }
        }
        return first;
    }

    private static Clocksource clocksource(
            List<SheetRow> cells, boolean active, boolean namesAreOurs, List<OtherCell> otherCells) {
        Map<Task, Row> rows = new LinkedHashMap<>();
        Map<String, ClockProfile> clocks = new LinkedHashMap<>();
        for (SheetRow cell : cells) {
            Row row = row(cell, namesAreOurs);
            otherCells.addAll(OtherCells.of(cell, row));
            Row earlier = rows.putIfAbsent(row.task(), row);
            if (earlier != null && !earlier.equals(row)) {
                throw cell.error(row.benchmark() + " appears twice in run " + cell.text("run")
                        + " with different values; delete one row, or give each run its own id");
            }
            if (!Double.isNaN(cell.number("p50_ns"))) {
                clocks.put(row.benchmark(), ClockProfile.of(cell::number));
            }
        }
        return new Clocksource(
                cells.get(0).clocksource("clocksource"), active, probes(cells, clocks), List.copyOf(rows.values()));
    }

    /** Every row repeats the probes. If an edit made them differ, the largest number and {@code syscall} count. */
    private static Probes probes(List<SheetRow> rows, Map<String, ClockProfile> clocks) {
        Map<Probe, String> words = new EnumMap<>(Probe.class);
        Map<Probe, Double> numbers = new EnumMap<>(Probe.class);
        for (Probe probe : Probe.values()) {
            String column = probe.column();
            Set<String> seen = new HashSet<>();
            for (SheetRow row : rows) {
                if (!seen.add(row.cell(column))) {
                    continue;
                }
                String word = row.text(column).toLowerCase(Locale.ROOT);
                if (word.isEmpty() || word.equals("unknown")) {
                    continue;
                }
                if (probe == Probe.SYNCHRONIZED) {
                    words.putIfAbsent(probe, Boolean.toString(row.flag(column, false)));
                } else if (probe.isNumber()) {
                    numbers.merge(probe, row.number(probe.column()), Math::max);
                } else if (probe.accepts(word)) {
                    words.merge(probe, word, (first, next) -> next.equals(Probes.SYSCALL) ? next : first);
                } else {
                    throw row.error(probe.column() + " is '" + word + "', and must be " + probe.choices());
                }
            }
        }
        numbers.values().removeIf(number -> number.isNaN());
        return new Probes(words, numbers, clocks);
    }

    private static Row row(SheetRow row, boolean namesAreOurs) {
        row.required("threads");
        if (row.count("threads", 0) == 0) {
            throw row.error("threads must be 1 or more");
        }
        String benchmark = row.benchmark();
        OptionalInt forks =
                IntStream.of(row.count("forks", 0)).filter(count -> count > 0).findAny();
        RowFacts facts = RowFactCells.read(row, benchmark, namesAreOurs);
        int threads = row.count("threads", 0);
        double meanNanos = row.number("mean_ns");
        if (threads > 1 && !facts.builtIn() && meanNanos > 0 && meanNanos < row.number("quiet_ns") / 2) {
            String note = row.text("note").isEmpty() ? UNEVEN_GROUP : UNEVEN_GROUP + "; " + row.text("note");
            return new Row(benchmark, threads, null, forks, null, note, null, null, null, null, facts);
        }
        Estimate median = estimate(row, "ns_per_op", "ci_low", "ci_high");
        FastestIteration fastest = fastest(row);
        Estimate mean = mean(row);
        return new Row(
                benchmark,
                threads,
                median,
                forks,
                estimate(row, "ratio", "ratio_low", "ratio_high"),
                row.text("note"),
                fastest,
                estimate(row, "jvm_ratio", "jvm_ratio_low", "jvm_ratio_high"),
                mean,
                OwnTimeCells.read(row, median, fastest, mean),
                facts);
    }

    /** A mean whose own errors are missing takes those of the median. */
    private static @Nullable Estimate mean(SheetRow row) {
        double nanos = row.number("mean_ns");
        double median = row.number("ns_per_op");
        if (Double.isNaN(nanos) || Double.isNaN(median)) {
            return null;
        }
        double below = row.number("mean_error_low");
        double above = row.number("mean_error_high");
        if (nanos <= 0 || nanos < row.number("quiet_ns") / 2 || below < 0 || above < 0) {
            throw row.error(
                    "mean_ns must be above zero and not below quiet_ns, and its errors not negative; import the original file again");
        }
        return Double.isNaN(below + above)
                ? new Estimate(nanos, nanos * row.number("ci_low") / median, nanos * row.number("ci_high") / median)
                : Estimate.ofShares(nanos, below, above);
    }

    private static @Nullable FastestIteration fastest(SheetRow row) {
        double nanos = row.number("quiet_ns");
        double median = row.number("ns_per_op");
        if (Double.isNaN(nanos) || Double.isNaN(median)) {
            return null;
        }
        // Verdicts go by the fastest iteration, so one that a spreadsheet has spoilt must not pass for a measurement.
        if (nanos <= 0 || nanos > 2 * median) {
            throw row.error("quiet_ns must be above zero and not above ns_per_op; import the original file again");
        }
        return new FastestIteration(nanos, row.number("quiet_error"), row.number("quiet_repeated_ns"));
    }

    private static @Nullable Estimate estimate(SheetRow row, String value, String low, String high) {
        Estimate estimate = new Estimate(row.number(value), row.number(low), row.number(high));
        if (Double.isNaN(estimate.value())) {
            if (estimate.hasInterval()) {
                throw row.error(value + " has no number but its interval has; restore it, or delete the row");
            }
            return null;
        }
        if (estimate.value() <= 0 || estimate.low() <= 0) {
            throw row.error((estimate.value() <= 0 ? value : low)
                    + " is not above zero; if it was rounded, save the file with four decimals");
        }
        if (estimate.low() > estimate.value() || estimate.high() < estimate.value()) {
            throw row.error(value + " lies outside " + low + " to " + high
                    + "; a spreadsheet may have misread the decimal mark, so import the original file again");
        }
        return estimate;
    }
}

package clockbench.report;

import clockbench.bench.Catalogue;
import clockbench.document.Block;
import clockbench.document.Cell;
import clockbench.document.Column;
import clockbench.judge.RowCost;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.Task;
import clockbench.result.Warning;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The runs of one report. With one, tables leave out the column that names its machine. */
public record ReportedRuns(List<ReportedRun> all, List<ReportedRun.Setting> settings) {
    public ReportedRuns(List<ReportedRun> all) {
        this(all, all.stream().flatMap(ReportedRun::settings).toList());
    }

    /** One row of one setting. */
    public record Line(ReportedRun.Setting setting, Task task) {
        public Cell cell() {
            return setting.cell(task);
        }
    }

    boolean single() {
        return all.size() == 1;
    }

    public List<Run> runs() {
        return all.stream().map(ReportedRun::run).toList();
    }

    /** Returns what the costs are per. */
    public String unit() {
        return areBuiltIn().allMatch(builtIn -> builtIn) ? "read" : "operation";
    }

    public String subject() {
        return areBuiltIn().anyMatch(builtIn -> builtIn)
                ? "The cost of reading the time"
                : "The cost of each benchmark";
    }

    private Stream<Boolean> areBuiltIn() {
        return all.stream()
                .flatMap(run -> run.inUse().stream())
                .filter(cost -> !cost.isEmptyBenchmark())
                .map(cost -> cost.row().facts().builtIn());
    }

    /** Returns every benchmark and thread count that any machine has, in the order first seen. */
    public List<Task> tasks() {
        return settings.stream()
                .flatMap(setting -> setting.costs().keySet().stream())
                .distinct()
                .toList();
    }

    /** Returns each benchmark at its lowest thread count; the others belong to the scaling table. */
    public List<Task> mainTasks() {
        Map<String, Task> lowest = new LinkedHashMap<>();
        tasks().forEach(task -> lowest.merge(task.benchmark(), task, (a, b) -> a.threads() <= b.threads() ? a : b));
        return List.copyOf(lowest.values());
    }

    public String name(Task task) {
        boolean empty = task.benchmark().equals(Catalogue.EMPTY.method())
                && settings.stream()
                        .flatMap(setting -> Stream.ofNullable(setting.costs().get(task)))
                        .findFirst()
                        .filter(RowCost::isEmptyBenchmark)
                        .isPresent();
        return (empty ? "empty benchmark" : task.benchmark())
                + (task.threads() == 1 ? "" : " on " + task.threads() + " threads");
    }

    String name(ReportedRun.Setting setting) {
        return (single() ? "" : setting.reported().name() + ", ")
                + setting.clocksource().name();
    }

    /** Gives a line for each reason why rows were skipped. */
    public Stream<String> skipped() {
        return notes(row -> row.cost() == null, "Skipped %s (%s): %s.");
    }

    /** Gives what there is to know of rows that were measured, but for what the run's own warnings say. */
    Stream<String> rowNotes() {
        return notes(
                row -> row.cost() != null
                        && !row.note().isEmpty()
                        && !row.note().equals(Warning.NoPerForkData.REASON),
                "%s (%s): %s.");
    }

    private Stream<String> notes(Predicate<Row> which, String format) {
        return settings.stream()
                .flatMap(setting -> setting.costs().values().stream()
                        .map(RowCost::row)
                        .filter(which)
                        .collect(Collectors.groupingBy(
                                Row::note,
                                LinkedHashMap::new,
                                Collectors.mapping(row -> name(row.task()), Collectors.joining(", "))))
                        .entrySet()
                        .stream()
                        .map(note -> String.format(format, note.getValue(), name(setting), note.getKey())));
    }

    /** Builds a table with a row for each of a setting's items, which starts with the setting's names. */
    public <T> Block.Table table(List<Column<T>> columns, Function<ReportedRun.Setting, Stream<T>> items) {
        List<Column<Map.Entry<ReportedRun.Setting, T>>> every = new ArrayList<>();
        if (!single()) {
            every.add(Column.words("Machine", line -> line.getKey().reported().name()));
        }
        every.add(Column.words("Clocksource", line -> line.getKey().clocksourceName()));
        columns.forEach(column -> every.add(column.from(Map.Entry::getValue)));
        return Column.table(
                every,
                settings.stream()
                        .flatMap(setting -> items.apply(setting).map(item -> Map.entry(setting, item)))
                        .toList());
    }

    /** Builds a table with a row for each chosen row of each setting. */
    public Block.Table lines(List<Column<Line>> columns, Predicate<Line> chosen) {
        List<Column<Line>> every = new ArrayList<>(List.of(Column.words("Benchmark", line -> name(line.task()))));
        every.addAll(columns);
        return table(
                every,
                setting -> setting.costs().keySet().stream()
                        .map(task -> new Line(setting, task))
                        .filter(chosen));
    }

    public static <T> List<T> concat(List<T> first, List<T> rest) {
        return Stream.concat(first.stream(), rest.stream()).toList();
    }
}

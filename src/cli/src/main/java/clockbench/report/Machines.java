package clockbench.report;

import clockbench.document.Block;
import clockbench.document.Cell;
import clockbench.document.Column;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.Task;
import clockbench.stats.Estimate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The machines of one report. With one, tables leave out the column that names it. */
public record Machines(List<Machine> machines, List<Machine.Setting> settings) {
    public Machines(List<Machine> machines) {
        this(machines, machines.stream().flatMap(Machine::settings).toList());
    }

    boolean single() {
        return machines.size() == 1;
    }

    boolean isJudged() {
        return machines.get(0).comparison() != null;
    }

    public List<Run> runs() {
        return machines.stream().map(Machine::run).toList();
    }

    /** Returns what the costs are per. */
    static String unit(List<Run> runs) {
        return runs.stream().allMatch(Run::isOfClocks) ? "read" : "operation";
    }

    String unit() {
        return unit(runs());
    }

    public String subject() {
        return runs().stream().anyMatch(Run::isOfClocks)
                ? "The cost of reading the time"
                : "The cost of each benchmark";
    }

    /** Returns every benchmark and thread count that any machine has, in the order first seen. */
    List<Task> tasks() {
        return settings.stream()
                .flatMap(setting -> setting.source().rows().stream())
                .map(Row::task)
                .distinct()
                .toList();
    }

    /** Returns each benchmark at its lowest thread count; the others belong to the scaling table. */
    List<Task> mainTasks() {
        Map<String, Task> lowest = new LinkedHashMap<>();
        tasks().forEach(task -> lowest.merge(task.benchmark(), task, (a, b) -> a.threads() <= b.threads() ? a : b));
        return List.copyOf(lowest.values());
    }

    public static String name(Task task) {
        return task.benchmark() + (task.threads() == 1 ? "" : " (" + task.threads() + " threads)");
    }

    public String name(Machine.Setting setting) {
        return (single() ? "" : setting.machine().name() + ", ")
                + setting.source().name();
    }

    private record Line<T>(Machine.Setting setting, T item) {}

    /** Pairs each of a setting's rows with the cost to show for it; a row that was skipped has none. */
    record Priced(Row row, Optional<Estimate> cost) {
        static Stream<Priced> allOf(Machine.Setting setting) {
            return setting.source().rows().stream().map(row -> new Priced(row, setting.figure(row.task())));
        }

        Cell cell() {
            return cost.map(Cell::estimate).orElse(Cell.of("skipped"));
        }
    }

    /** Builds a table with a row for each of a setting's items, which starts with the setting's names. */
    <T> Block.Table table(List<Column<T>> columns, Function<Machine.Setting, Stream<T>> items) {
        List<Column<Line<T>>> all = new ArrayList<>();
        if (!single()) {
            all.add(Column.words("Machine", line -> line.setting().machine().name()));
        }
        all.add(Column.words("Clocksource", line -> line.setting().sourceName()));
        columns.forEach(column -> all.add(column.from(Line::item)));
        return Column.table(
                all,
                settings.stream()
                        .flatMap(setting -> items.apply(setting).map(item -> new Line<>(setting, item)))
                        .toList());
    }

    public static <T> List<T> concat(List<T> first, List<T> rest) {
        return Stream.concat(first.stream(), rest.stream()).toList();
    }
}

package clockbench.report;

import clockbench.result.Task;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The machines of one report. With one, tables leave out the column that names it. */
record Fleet(List<Machine> machines) {
    boolean single() {
        return machines.size() == 1;
    }

    List<Machine.Setting> settings() {
        return machines.stream().flatMap(Machine::settings).toList();
    }

    /** Returns every benchmark and thread count that any machine has, in the order first seen. */
    List<Task> tasks() {
        return settings().stream()
                .flatMap(setting -> setting.source().rows().stream())
                .map(row -> new Task(row.benchmark(), row.threads()))
                .distinct()
                .toList();
    }

    /** Returns each benchmark at its lowest thread count; the others belong to the scaling table. */
    List<Task> mainTasks() {
        Map<String, Task> lowest = new LinkedHashMap<>();
        tasks().forEach(task -> lowest.merge(task.benchmark(), task, (a, b) -> a.threads() <= b.threads() ? a : b));
        return List.copyOf(lowest.values());
    }

    static String name(Task task) {
        return task.benchmark() + (task.threads() == 1 ? "" : " (" + task.threads() + " threads)");
    }

    String name(Machine.Setting setting) {
        return (single() ? "" : setting.machine().name() + ", ")
                + setting.source().name();
    }

    /** Builds a table whose rows each start with a setting's names. */
    Block.Table table(List<String> header, int textColumns, Function<Machine.Setting, Stream<List<String>>> rows) {
        List<String> lead = single() ? List.of("Clocksource") : List.of("Machine", "Clocksource");
        return new Block.Table(
                concat(lead, header),
                settings().stream()
                        .flatMap(setting -> rows.apply(setting)
                                .map(cells -> concat(
                                        single()
                                                ? List.of(setting.sourceName())
                                                : List.of(setting.machine().name(), setting.sourceName()),
                                        cells)))
                        .toList(),
                lead.size() + textColumns);
    }

    static List<String> concat(List<String> first, List<String> rest) {
        return Stream.concat(first.stream(), rest.stream()).toList();
    }
}

package clockbench.report;

import clockbench.bench.Catalogue;
import clockbench.bench.ClockBenchmarks;
import clockbench.result.Task;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What our benchmarks are for, in the order in which a report shows them. */
enum RowGroup {
    JDK_CLOCKS(
            "The JDK's clocks: what an application pays for each timestamp, time-out and timer. Their cost depends on the clocksource, the timer that Linux reads the time from."),
    COARSE_CLOCKS(
            "Coarse clocks: they tick only every few milliseconds. They cost the" + " same under every clocksource."),
    COUNTER_CLOCKS("Counter clocks: what a tracer would pay at full resolution, by reading the CPU's counter itself."),
    CPU_CLOCKS("CPU-time clocks: what it costs to account for CPU by task or query. They always enter the kernel, so no"
            + " clocksource or coarse clock helps: call them less often."),
    WAITS("Waits: how long a wait of " + ClockBenchmarks.WAIT_NANOS
            + " ns really takes, which sets the pace of back-off"
            + " and polling loops. One wait in a hundred takes longer than p99."),
    REFERENCES("References: the harness, and the bare calls that the rows above are made of. No application pays these"
            + " by themselves.");

    private final String meaning;

    RowGroup(String meaning) {
        this.meaning = meaning;
    }

    String meaning() {
        return meaning;
    }

    /** Gives no groups where any benchmark is not ours, since only its owners know what it is for. */
    static Map<RowGroup, List<Task>> of(List<Task> tasks) {
        Map<RowGroup, List<Task>> groups = new EnumMap<>(RowGroup.class);
        for (Task task : tasks) {
            Optional<Catalogue> entry = Catalogue.find(task.benchmark());
            if (entry.isEmpty()) {
                return Map.of();
            }
            groups.computeIfAbsent(of(entry.get()), group -> new ArrayList<>()).add(task);
        }
        return groups;
    }

    private static RowGroup of(Catalogue entry) {
        return switch (entry.kind()) {
            case JDK -> JDK_CLOCKS;
            case COARSE -> COARSE_CLOCKS;
            case COUNTER -> COUNTER_CLOCKS;
            case WAIT -> WAITS;
            case NO_CLOCK -> REFERENCES;
            case OTHER ->
                switch (entry) {
                    case SPAN_JDK -> JDK_CLOCKS;
                    case THREAD_CPU_TIME, THREAD_USER_TIME, PROCESS_CPU_TIME -> CPU_CLOCKS;
                    default -> REFERENCES;
                };
        };
    }
}

package clockbench.result;

import clockbench.host.Host;
import java.util.List;

/** What a run set out to do, and on which machine: what {@code host.json} holds. The first clocksource is the active one. */
public record Plan(
        String id, String label, String started, Host host, List<String> clocksources, int rounds, List<Task> tasks) {
    public Plan {
        clocksources = List.copyOf(clocksources);
        tasks = List.copyOf(tasks);
    }
}

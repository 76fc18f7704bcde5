package clockbench.result;

import clockbench.host.Host;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/**
 * What a run set out to do, and on which machine: what {@code host.json} holds.
 *
 * @param jvms the machine's facts once for each JVM, with that JVM's own among them
 * @param clocksources the first is the active one
 */
public record Plan(
        String id,
        String label,
        String started,
        List<Host> jvms,
        List<String> clocksources,
        int rounds,
        List<Task> tasks) {
    public Plan {
        jvms = List.copyOf(jvms);
        clocksources = List.copyOf(clocksources);
        tasks = List.copyOf(tasks);
    }

    /** Returns the facts with the first JVM's. */
    public Host host() {
        return jvms.get(0);
    }

    /** Each JVM's rows have an id of their own, so that no reader, of whatever release, takes them for one run's. */
    String idOf(int jvm) {
        return jvm == 1 ? id : id + "-jvm" + jvm;
    }

    /** Returns this plan as it begins, after any wait for another run, under the clocksources that it was granted. */
    public Plan under(List<String> granted) {
        return new Plan(
                id, label, Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(), jvms, granted, rounds, tasks);
    }
}

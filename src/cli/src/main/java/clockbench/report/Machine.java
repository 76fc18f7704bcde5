package clockbench.report;

import clockbench.doctor.Diagnosis;
import clockbench.doctor.Evidence;
import clockbench.host.Clocksources;
import clockbench.result.Run;
import clockbench.result.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A run under a name that no other in its report has, with its diagnosis. */
record Machine(String name, Run run, Diagnosis diagnosis) {
    /** One of a machine's clocksources: a row of most tables. */
    record Setting(Machine machine, Source source) {
        String sourceName() {
            if (source.name().equals(Clocksources.UNKNOWN)) {
                return "unknown clocksource";
            }
            return source.name() + (source.active() && machine.run().sources().size() > 1 ? " (active)" : "");
        }
    }

    static List<Machine> of(List<Run> runs) {
        Map<String, Long> uses = runs.stream().collect(Collectors.groupingBy(Run::label, Collectors.counting()));
        Map<String, Integer> seen = new HashMap<>();
        List<Machine> machines = new ArrayList<>();
        for (Run run : runs) {
            int number = seen.merge(run.label(), 1, Integer::sum);
            String name = uses.getOrDefault(run.label(), 1L) == 1 ? run.label() : run.label() + " (run " + number + ")";
            machines.add(new Machine(name, run, Diagnosis.of(Evidence.of(run))));
        }
        return machines;
    }

    Stream<Setting> settings() {
        return run.sources().stream().map(source -> new Setting(this, source));
    }
}

package clockbench.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** The commands that start JMH forks, by name, in the order in which the help lists them. */
final class MeasuringCommands {
    static final Map<String, Supplier<Object>> ALL = new LinkedHashMap<>();

    static {
        ALL.put("run", RunCommand::new);
        ALL.put("gate", GateCommand::new);
        ALL.put("jmh", JmhCommand::new);
        ALL.put("conduct", ConductCommand::new);
    }

    private MeasuringCommands() {}
}

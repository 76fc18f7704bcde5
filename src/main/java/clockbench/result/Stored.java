package clockbench.result;

import clockbench.probe.Probes;
import java.util.List;
import java.util.Map;

/** What a path can hold. {@code Summariser} turns each kind into runs. */
public sealed interface Stored {
    /** A run folder's raw data. */
    record Recording(Plan plan, List<Sample> samples, Map<String, Probes> probes) implements Stored {}

    /** A {@code summary.csv}. */
    record Summaries(List<Run> runs) implements Stored {}

    /** A plain JMH result file. */
    record PlainJmh(String id, String label, String jdk, List<JmhScore> scores) implements Stored {}
}

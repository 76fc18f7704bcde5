package clockbench.result;

import clockbench.probe.Probes;
import java.util.List;
import java.util.Map;

/**
 * A run folder's raw data.
 *
 * @param probes for each of the plan's JVMs, by clocksource
 */
public record Recording(Plan plan, List<Sample> samples, List<Map<String, Probes>> probes) {}

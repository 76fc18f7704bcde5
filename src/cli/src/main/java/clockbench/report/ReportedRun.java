package clockbench.report;

import clockbench.doctor.Diagnosis;
import clockbench.doctor.Evidence;
import clockbench.doctor.Finding;
import clockbench.document.Cell;
import clockbench.host.Clocksources;
import clockbench.judge.RowCost;
import clockbench.judge.RunCosts;
import clockbench.result.Clocksource;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.Task;
import clockbench.stats.Estimate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A run under a name that no other in its report has, with its diagnosis.
 *
 * @param inUse the rows under the clocksource in use. On a fleet's page some may come from the node's other runs
 */
public record ReportedRun(String name, Run run, Diagnosis diagnosis, List<RowCost> inUse) {

    /** The rows under one of the run's clocksources, which make a line of most tables. */
    public record Setting(ReportedRun reported, Clocksource clocksource, Map<Task, RowCost> costs) {

        public String clocksourceName() {
            if (clocksource.name().equals(Clocksources.UNKNOWN)) {
                return "unknown clocksource";
            }
            return clocksource.name()
                    + (clocksource.active() && reported.run().clocksources().size() > 1 ? " (in use)" : "");
        }

        public Optional<Row> row(Task task) {
            return Optional.ofNullable(costs.get(task)).map(RowCost::measuredRow);
        }

        public Optional<Estimate> figure(Task task) {
            return Optional.ofNullable(costs.get(task))
                    .filter(RowCost::isMeasured)
                    .map(RowCost::nanos);
        }

        /** Gives the cost with its interval, or says that the row was skipped. */
        public Cell cell(Task task) {
            return figure(task).map(Cell::estimate).orElse(Cell.of(costs.containsKey(task) ? "skipped" : ""));
        }
    }

    /** Takes the runs of all the JVMs that were measured with this one, of which one may show that the library cures it. */
    static ReportedRun of(String name, Run run, List<Run> jvms) {
        return new ReportedRun(
                name,
                run,
                Diagnosis.of(Evidence.of(run).beside(jvms)),
                RunCosts.of(run).rows());
    }

    /** Returns what the doctor warns of in a clock that it finds fast and sound. */
    public static List<String> clockWarnings(Diagnosis diagnosis) {
        return diagnosis.findings().stream()
                .filter(finding ->
                        diagnosis.verdict() == Diagnosis.Verdict.OK && finding.severity() == Finding.Severity.WARNING)
                .map(Finding::seen)
                .toList();
    }

    /** Ranks the doctor's verdicts, from a clock that is fine to one that went back. */
    public static int gravity(Diagnosis diagnosis) {
        return switch (diagnosis.verdict()) {
            case OK -> clockWarnings(diagnosis).isEmpty() ? 0 : 1;
            case UNKNOWN -> 2;
            case SLOW -> 3;
            case UNSOUND -> 4;
        };
    }

    int gravity() {
        return gravity(diagnosis);
    }

    public Stream<Setting> settings() {
        return run.clocksources().stream().map(this::setting);
    }

    private Setting setting(Clocksource clocksource) {
        Map<Task, RowCost> costs = new LinkedHashMap<>();
        (clocksource.active() ? inUse : RunCosts.of(run, clocksource).rows())
                .forEach(cost -> costs.putIfAbsent(cost.row().task(), cost));
        return new Setting(this, clocksource, costs);
    }
}

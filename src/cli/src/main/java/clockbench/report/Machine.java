package clockbench.report;

import clockbench.doctor.Diagnosis;
import clockbench.doctor.Evidence;
import clockbench.doctor.Finding;
import clockbench.host.Clocksources;
import clockbench.judge.Comparison;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.Source;
import clockbench.result.Task;
import clockbench.stats.Estimate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run under a name that no other in its report has, with its diagnosis.
 *
 * @param comparison with its base, where the report judges it
 */
public record Machine(
        String name, Run run, Diagnosis diagnosis, @Nullable Comparison comparison) {
    /**
     * One of a machine's clocksources: a row of most tables.
     *
     * @param figures the cost to show for each row that was measured: the one that decided, or else the typical one
     */
    record Setting(Machine machine, Source source, Map<Task, Row> rows, Map<Task, Estimate> figures) {
        String sourceName() {
            if (source.name().equals(Clocksources.UNKNOWN)) {
                return "unknown clocksource";
            }
            return source.name() + (source.active() && machine.run().sources().size() > 1 ? " (active)" : "");
        }

        Optional<Row> row(Task task) {
            return Optional.ofNullable(rows.get(task));
        }

        Optional<Estimate> figure(Task task) {
            return Optional.ofNullable(figures.get(task));
        }
    }

    static Machine of(String name, Run run) {
        return new Machine(name, run, Diagnosis.of(Evidence.of(run)), null);
    }

    /** Returns what the doctor warns of in a clock that it finds fast and sound. */
    public List<String> clockWarnings() {
        return diagnosis.findings().stream()
                .filter(finding ->
                        diagnosis.verdict() == Diagnosis.Verdict.OK && finding.severity() == Finding.Severity.WARNING)
                .map(Finding::seen)
                .toList();
    }

    /** Ranks the doctor's verdicts, from a clock that is fine to one that went back. */
    public int gravity() {
        return switch (diagnosis.verdict()) {
            case OK -> clockWarnings().isEmpty() ? 0 : 1;
            case UNKNOWN -> 2;
            case SLOW -> 3;
            case UNSOUND -> 4;
        };
    }

    Stream<Setting> settings() {
        return run.sources().stream()
                .map(source -> new Setting(
                        this,
                        source,
                        source.rows().stream()
                                .collect(Collectors.toMap(Row::task, row -> row, (first, again) -> first)),
                        figures(source)));
    }

    private Map<Task, Estimate> figures(Source source) {
        Map<Task, Estimate> figures = new HashMap<>();
        if (comparison == null) {
            source.rows().forEach(row -> figures.put(row.task(), row.cost()));
        } else {
            Comparison shown = source.active()
                    ? comparison
                    : Comparison.of(
                            comparison.base(), comparison.candidate().under(source.name(), ""), comparison.tolerance());
            shown.rows()
                    .forEach(row -> row.candidate()
                            .ifPresent(cost -> figures.put(new Task(row.benchmark(), row.threads()), cost)));
        }
        return figures;
    }
}

package clockbench.report;

import clockbench.bench.Catalogue;
import clockbench.doctor.Diagnosis;
import clockbench.doctor.Evidence;
import clockbench.doctor.Finding;
import clockbench.host.Clocksources;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.Source;
import clockbench.result.Task;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A run under a name that no other in its report has, with its diagnosis.
 *
 * @param mainRow what a fine read costs or, in a team's own benchmarks, the first that was measured
 */
record Machine(String name, Run run, Diagnosis diagnosis, Optional<Row> mainRow) {
    /** One of a machine's clocksources: a row of most tables. */
    record Setting(Machine machine, Source source, Map<Task, Row> rows) {
        String sourceName() {
            if (source.name().equals(Clocksources.UNKNOWN)) {
                return "unknown clocksource";
            }
            return source.name() + (source.active() && machine.run().sources().size() > 1 ? " (active)" : "");
        }

        Optional<Row> row(Task task) {
            return Optional.ofNullable(rows.get(task));
        }
    }

    static Machine of(String name, Run run) {
        Optional<Row> mainRow = run.active()
                .fineRead()
                .or(() -> run.active().rows().stream()
                        .filter(row -> row.cost() != null)
                        .min(Comparator.comparing(row -> Catalogue.is(Catalogue.Kind.NO_CLOCK, row.benchmark()))));
        return new Machine(name, run, Diagnosis.of(Evidence.of(run)), mainRow);
    }

    /** Returns what the doctor warns of in a clock that it finds fast and sound. */
    List<String> clockWarnings() {
        return diagnosis.findings().stream()
                .filter(finding ->
                        diagnosis.verdict() == Diagnosis.Verdict.OK && finding.severity() == Finding.Severity.WARNING)
                .map(Finding::seen)
                .toList();
    }

    Stream<Setting> settings() {
        return run.sources().stream()
                .map(source -> new Setting(
                        this,
                        source,
                        source.rows().stream()
                                .collect(Collectors.toMap(Row::task, row -> row, (first, again) -> first))));
    }
}

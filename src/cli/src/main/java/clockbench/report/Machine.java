package clockbench.report;

import clockbench.doctor.Diagnosis;
import clockbench.doctor.Evidence;
import clockbench.doctor.Finding;
import clockbench.document.Cell;
import clockbench.host.Clocksources;
import clockbench.judge.ComparedMachine;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.Source;
import clockbench.result.Task;
import clockbench.stats.Estimate;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A run under a name that no other in its report has, with its diagnosis. */
public record Machine(String name, Run run, Diagnosis diagnosis) {
    /**
     * One of a machine's clocksources: a row of most tables.
     *
     * @param figures the cost that decides, for each row that was measured
     */
    public record Setting(Machine machine, Source source, Map<Task, Row> rows, Map<Task, Estimate> figures) {
        public String sourceName() {
            if (source.name().equals(Clocksources.UNKNOWN)) {
                return "unknown clocksource";
            }
            return source.name() + (source.active() && machine.run().sources().size() > 1 ? " (in use)" : "");
        }

        public Optional<Row> row(Task task) {
            return Optional.ofNullable(rows.get(task));
        }

        public Optional<Estimate> figure(Task task) {
            return Optional.ofNullable(figures.get(task));
        }

        /** Gives the cost with its interval, or says that the row was skipped. */
        public Cell cell(Task task) {
            return figure(task).map(Cell::estimate).orElse(Cell.of(rows.containsKey(task) ? "skipped" : ""));
        }
    }

    static Machine of(String name, Run run) {
        return new Machine(name, run, Diagnosis.of(Evidence.of(run)));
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

    public Stream<Setting> settings() {
        return run.sources().stream().map(this::setting);
    }

    private Setting setting(Source source) {
        ComparedMachine side = ComparedMachine.of(run, source);
        Map<Task, Row> rows = new LinkedHashMap<>();
        source.rows().forEach(row -> rows.putIfAbsent(row.task(), row));
        Map<Task, Estimate> figures = new HashMap<>();
        rows.forEach((task, row) -> side.figure(row).ifPresent(cost -> figures.put(task, cost)));
        return new Setting(this, source, rows, figures);
    }
}

package clockbench.analysis;

import clockbench.error.BadInputException;
import clockbench.host.Fact;
import clockbench.probe.Probe;
import clockbench.result.Estimate;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.Source;
import clockbench.result.Task;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One machine under one clocksource, as a side of a comparison. Where it has several runs, the run is the sample.
 *
 * @param sources that clocksource in each run
 */
public record Side(String label, List<Run> runs, List<Source> sources) {
    /** Stands for the thread count of a row measured on all CPUs, so that such rows match whatever the CPU count. */
    static final int ALL_CPUS = Integer.MAX_VALUE;

    /** A row's cost on this side. {@code forks} is 0 where a file had no per-fork data. */
    record Cell(int threads, LogMean cost, int forks) {}

    /** Groups runs by label. Plain JMH files are named by their file, which says nothing of the machine: each stands alone. */
    public static List<List<Run>> machines(List<Run> runs) {
        return List.copyOf(runs.stream()
                .collect(Collectors.groupingBy(
                        run -> run.isPlainJmh() ? run.id() : "label " + run.label(),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values());
    }

    /** Takes the named clocksource, or each run's active one; {@code option} is the flag that named it. */
    public static Side of(List<Run> runs, @Nullable String clocksource, String option) {
        List<Source> sources = runs.stream()
                .map(run -> clocksource == null
                        ? run.active()
                        : run.source(clocksource)
                                .orElseThrow(() -> new BadInputException(option + ": " + run.label()
                                        + " did not measure " + clocksource + "; it has " + names(run.sources()))))
                .toList();
        if (sources.stream().map(Source::name).distinct().count() > 1) {
            throw new BadInputException(
                    "the runs labelled " + runs.get(0).label() + " were on different clocksources (" + names(sources)
                            + "), so they cannot be pooled; give them different labels, or name one at a time");
        }
        return new Side(runs.get(0).label(), runs, sources);
    }

    /** Returns this machine on the clocksource that its diagnosis recommends, where that was measured. */
    public Optional<Side> onRecommendedSource() {
        return Optional.ofNullable(Diagnosis.of(Patient.of(runs.get(0))).switchTo())
                .filter(name -> !name.equals(clocksource()))
                .filter(name -> runs.stream()
                        .allMatch(run ->
                                run.source(name).flatMap(Source::fineRead).isPresent()))
                .map(name -> of(runs, name, "").named(label + " on " + name));
    }

    public Side named(String name) {
        return new Side(name, runs, sources);
    }

    public String clocksource() {
        return sources.get(0).name();
    }

    String fact(Fact fact) {
        return runs.stream().map(run -> run.host().get(fact)).distinct().collect(Collectors.joining(" / "));
    }

    String readPath() {
        return sources.stream()
                .map(source -> source.probes().word(Probe.READ_PATH))
                .distinct()
                .collect(Collectors.joining(" / "));
    }

    /** Returns every row, with no cell for one that was skipped. */
    Map<Task, Optional<Cell>> cells() {
        Map<Task, List<Row>> rows = new LinkedHashMap<>();
        for (int i = 0; i < runs.size(); i++) {
            int cpus = runs.get(i).host().cpus();
            for (Row row : sources.get(i).rows()) {
                int threads = row.threads() == cpus && cpus > 1 ? ALL_CPUS : row.threads();
                rows.computeIfAbsent(new Task(row.benchmark(), threads), key -> new ArrayList<>())
                        .add(row);
            }
        }
        Map<Task, Optional<Cell>> cells = new LinkedHashMap<>();
        rows.forEach((task, same) -> cells.put(
                task, cell(same.stream().filter(row -> row.cost() != null).toList())));
        return cells;
    }

    private static Optional<Cell> cell(List<Row> rows) {
        List<Estimate> costs =
                rows.stream().map(row -> Objects.requireNonNull(row.cost())).toList();
        int forks = rows.stream().mapToInt(Row::forks).sum();
        return rows.stream()
                .findFirst()
                .map(first -> new Cell(
                        first.threads(),
                        costs.size() == 1
                                ? LogMean.of(costs.get(0), forks)
                                : LogMean.of(costs.stream().map(Estimate::value).toList()),
                        forks));
    }

    private static String names(List<Source> sources) {
        return sources.stream().map(Source::name).distinct().collect(Collectors.joining(", "));
    }
}

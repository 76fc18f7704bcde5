package clockbench.report;

import clockbench.host.Clocksources;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.Source;
import clockbench.result.Task;
import clockbench.stats.Estimate;
import clockbench.stats.Figures;
import clockbench.stats.Quantiles;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run's costs: a row per benchmark, and the columns of each clocksource. */
final class SweepTable {
    /** A typical cost this far above the quiet one is a neighbour's doing. Undisturbed, they are a few percent apart. */
    private static final double SHARED = 1.15;

    private SweepTable() {}

    static List<Block> of(Run run, List<Task> tasks) {
        boolean hasQuiet =
                run.sources().stream().flatMap(source -> source.rows().stream()).anyMatch(row -> row.quiet() != null);
        Map<Source, Map<Task, Row>> rows = new IdentityHashMap<>();
        run.sources()
                .forEach(source -> rows.put(
                        source,
                        source.rows().stream()
                                .collect(Collectors.toMap(Row::task, row -> row, (first, again) -> first))));
        BiFunction<Source, Function<Row, String>, Function<Task, String>> cell = (source, text) ->
                task -> Optional.ofNullable(rows.getOrDefault(source, Map.of()).get(task))
                        .map(text)
                        .orElse("");

        List<Column<Task>> columns = new ArrayList<>(List.of(Column.words("Benchmark", Fleet::name)));
        for (Source source : run.sources()) {
            columns.add(Column.figures(name(run, source), cell.apply(source, SweepTable::typical)));
            if (hasQuiet) {
                columns.add(Column.figures(
                        "quiet",
                        cell.apply(
                                source,
                                row -> row.quiet() == null
                                        ? ""
                                        : Figures.of(row.quiet().nanos()))));
            }
            if (!source.active()) {
                columns.add(Column.figures("vs " + run.active().name(), cell.apply(source, row -> ratio(row.ratio()))));
            }
        }
        List<Block> blocks = new ArrayList<>(List.of(Column.table(columns, tasks)));
        List<String> notes = new ArrayList<>();
        if (hasQuiet) {
            notes.add(
                    "Each typical cost is followed by the quiet one, with the core to itself, which is the one to compare between machines.");
        }
        if (run.sources().size() > 1) {
            notes.add("Ratios are to the active clocksource, paired; ~ marks no difference of 3% or more shown.");
        }
        sharedCore(run).ifPresent(notes::add);
        if (!notes.isEmpty()) {
            blocks.add(new Block.Paragraph(String.join(" ", notes)));
        }
        return blocks;
    }

    /** Goes by the median row, since one that allocates has a spread of its own. */
    private static Optional<String> sharedCore(Run run) {
        double excess = Quantiles.median(run.active().rows().stream()
                .flatMap(row -> row.threads() == 1 && row.cost() != null && row.quiet() != null
                        ? Stream.of(row.cost().value() / row.quiet().nanos())
                        : Stream.empty())
                .toList());
        return excess >= SHARED
                ? Optional.of("The core was shared: typical costs are about " + Figures.whole(100 * (excess - 1))
                        + "% above the quiet ones.")
                : Optional.empty();
    }

    private static String name(Run run, Source source) {
        if (source.name().equals(Clocksources.UNKNOWN)) {
            return "unknown clocksource";
        }
        return source.name() + (source.active() && run.sources().size() > 1 ? " (active)" : "");
    }

    private static String typical(Row row) {
        return row.cost() == null ? "skipped" : Figures.withInterval(row.cost());
    }

    static String ratio(@Nullable Estimate ratio) {
        return ratio == null ? "" : (ratio.isMarked() ? "" : "~") + Figures.ratio(ratio);
    }
}

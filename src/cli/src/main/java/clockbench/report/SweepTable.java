package clockbench.report;

import clockbench.bench.Catalogue;
import clockbench.doctor.Evidence;
import clockbench.document.Block;
import clockbench.document.Cell;
import clockbench.document.Column;
import clockbench.host.Clocksources;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.Source;
import clockbench.result.Task;
import clockbench.result.Warning;
import clockbench.stats.Estimate;
import clockbench.stats.Figures;
import clockbench.stats.Quantiles;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One run's costs: a row per benchmark, and the columns of each clocksource. */
final class SweepTable {
    private SweepTable() {}

    static List<Block> of(Run run, List<Task> tasks) {
        boolean hasQuiet =
                run.sources().stream().flatMap(source -> source.rows().stream()).anyMatch(row -> row.quiet() != null);

        List<Block> blocks = new ArrayList<>();
        Function<Source, List<Column<Task>>> quiet = hasQuiet ? SweepTable::quiet : source -> List.of();
        Map<RowGroup, List<Task>> groups = RowGroup.of(tasks);
        if (groups.isEmpty()) {
            blocks.add(table(run, tasks, quiet));
        }
        groups.forEach((group, members) -> {
            blocks.add(new Block.Paragraph(group.meaning()));
            blocks.add(table(run, members, group == RowGroup.WAITS ? SweepTable::tail : quiet));
        });
        List<String> notes = new ArrayList<>();
        if (hasQuiet) {
            notes.add("Each typical cost is followed by the quiet one, with the core to itself.");
        }
        if (run.sources().size() > 1) {
            notes.add("Ratios are to the active clocksource, paired; ~ marks no difference of 3% or more shown.");
        }
        sharedCore(run).ifPresent(notes::add);
        if (!notes.isEmpty()) {
            blocks.add(new Block.Paragraph(String.join(" ", notes)));
        }
        blocks.add(new Block.Bullets(rowNotes(run)));
        return blocks;
    }

    /** {@code beside} gives the columns that follow a clocksource's typical cost. */
    private static Block.Table table(Run run, List<Task> tasks, Function<Source, List<Column<Task>>> beside) {
        List<Column<Task>> columns = new ArrayList<>(List.of(Column.words("Benchmark", Machines::name)));
        for (Source source : run.sources()) {
            Function<Task, Optional<Row>> row = source.rowFinder();
            columns.add(Column.figureCells(
                    name(run, source),
                    task -> row.apply(task).map(SweepTable::typical).orElse(Cell.of(""))));
            columns.addAll(beside.apply(source));
            if (!source.active()) {
                columns.add(Column.figureCells(
                        "vs " + run.active().name(),
                        task -> ratio(row.apply(task).map(Row::ratio))));
            }
        }
        return Column.table(columns, tasks);
    }

    private static List<Column<Task>> quiet(Source source) {
        return List.of(Column.figures(
                "quiet",
                source.rowFinder()
                        .andThen(row -> row.map(Row::quiet)
                                .map(quiet -> Figures.of(quiet.nanos()))
                                .orElse(""))));
    }

    private static List<Column<Task>> tail(Source source) {
        return List.of(Column.figures(
                "p99",
                task -> Optional.ofNullable(source.probes().clocks().get(task.benchmark()))
                        .map(profile -> Figures.whole(profile.p99()))
                        .orElse("")));
    }

    /** Gives what there is to know of rows that were measured, once for each clocksource and note. */
    private static List<String> rowNotes(Run run) {
        List<String> lines = new ArrayList<>();
        for (Source source : run.sources()) {
            source.rows().stream()
                    .filter(row -> row.cost() != null && !row.note().isEmpty())
                    .filter(row -> !row.note().equals(Warning.NoPerForkData.REASON)) // The run warns of that.
                    .collect(Collectors.groupingBy(
                            Row::note,
                            LinkedHashMap::new,
                            Collectors.mapping(Row::benchmark, Collectors.toCollection(LinkedHashSet::new))))
                    .forEach((note, names) ->
                            lines.add(String.join(", ", names) + " under " + source.name() + ": " + note + "."));
        }
        return lines;
    }

    /** Goes by the median row, since one that allocates has a spread of its own. */
    private static Optional<String> sharedCore(Run run) {
        double excess = Quantiles.median(run.active().rows().stream()
                .flatMap(row -> row.threads() == 1
                                && !Catalogue.is(Catalogue.Kind.WAIT, row.benchmark())
                                && row.cost() != null
                                && row.quiet() != null
                        ? Stream.of(row.cost().value() / row.quiet().nanos())
                        : Stream.empty())
                .toList());
        return excess >= Evidence.SHARED_CORE_RATIO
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

    private static Cell typical(Row row) {
        return row.cost() == null ? Cell.of("skipped") : Cell.estimate(row.cost());
    }

    static Cell ratio(Optional<Estimate> ratio) {
        return ratio.map(shown -> Cell.ratio(shown.isMarked() ? "" : "~", shown))
                .orElse(Cell.of(""));
    }
}

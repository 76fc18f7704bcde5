package clockbench.report;

import clockbench.document.Block;
import clockbench.document.Column;
import clockbench.host.Fact;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.Source;
import clockbench.result.Task;
import clockbench.stats.Figures;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** JVMs that took turns in one run, each against the first, under their versions' names. */
public final class JvmSection {
    private JvmSection() {}

    /** Gives a table for each run among these that other JVMs were paired with. */
    public static List<Block> of(List<Run> runs) {
        Map<String, List<Run>> paired =
                runs.stream().filter(run -> !run.jvmBase().isEmpty()).collect(Collectors.groupingBy(Run::jvmBase));
        List<Block> blocks = new ArrayList<>();
        for (Run first : runs) {
            if (paired.containsKey(first.id())) {
                blocks.add(new Block.Heading("JVMs on " + first.label() + ", in nanoseconds"));
                blocks.add(table(first, paired.get(first.id())));
                blocks.add(new Block.Paragraph(
                        "The JVMs took turns, so their ratios are paired; ~ marks no difference of 3% or more shown."));
            }
        }
        return blocks;
    }

    private record Line(String clocksource, Task task) {}

    private static Function<Line, Optional<Row>> finder(Run run) {
        Map<String, Function<Task, Optional<Row>>> finders =
                run.sources().stream().collect(Collectors.toMap(Source::name, Source::rowFinder));
        return line -> finders.getOrDefault(line.clocksource(), task -> Optional.empty())
                .apply(line.task());
    }

    private static Column<Line> costs(String heading, Run run) {
        return Column.figures(
                heading,
                finder(run)
                        .andThen(row -> row.map(Row::cost)
                                .map(cost -> Figures.of(cost.value()))
                                .orElse("skipped")));
    }

    private static Block.Table table(Run first, List<Run> others) {
        List<Column<Line>> columns = new ArrayList<>(List.of(
                Column.words("Clocksource", Line::clocksource),
                Column.words("Benchmark", line -> Machines.name(line.task())),
                costs(name(first), first)));
        Map<String, Integer> uses = new HashMap<>(Map.of(name(first), 1));
        for (Run other : others) {
            int use = uses.merge(name(other), 1, Integer::sum);
            columns.add(costs(name(other) + (use == 1 ? "" : " (" + use + ")"), other));
            columns.add(Column.figureCells(
                    "vs " + name(first), finder(other).andThen(row -> SweepTable.ratio(row.map(Row::jvmRatio)))));
        }
        return Column.table(
                columns,
                first.sources().stream()
                        .flatMap(source -> source.rows().stream().map(row -> new Line(source.name(), row.task())))
                        .toList());
    }

    /** The build's number and the vendor's suffix would only widen the table; the run's facts have them. */
    private static String name(Run run) {
        return "JDK " + run.host().get(Fact.JDK).replaceFirst("[-+].*", "");
    }
}

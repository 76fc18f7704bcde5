package clockbench.report;

import clockbench.host.Fact;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.Task;
import clockbench.stats.Figures;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** JVMs that took turns in one run, each against the first, under their versions' names. */
final class JvmSection {
    private JvmSection() {}

    /** Gives a table for each run among these that other JVMs were paired with. */
    static List<Block> of(List<Run> runs) {
        Map<String, List<Run>> paired =
                runs.stream().filter(run -> !run.jvmBase().isEmpty()).collect(Collectors.groupingBy(Run::jvmBase));
        List<Block> blocks = new ArrayList<>();
        for (Run first : runs) {
            if (paired.containsKey(first.id())) {
                blocks.add(new Block.Heading("JVMs on " + first.label() + ", in nanoseconds per read"));
                blocks.add(table(first, paired.get(first.id())));
                blocks.add(new Block.Paragraph(
                        "The JVMs took turns, so their ratios are paired; ~ marks no difference of 3% or more shown."));
            }
        }
        return blocks;
    }

    private record Line(String clocksource, Task task) {
        Optional<Row> in(Run run) {
            return run.source(clocksource).flatMap(source -> source.row(task.benchmark(), task.threads()));
        }

        String cost(Run run) {
            return in(run).map(Row::cost).map(cost -> Figures.of(cost.value())).orElse("skipped");
        }
    }

    private static Block.Table table(Run first, List<Run> others) {
        List<Column<Line>> columns = new ArrayList<>(List.of(
                Column.words("Clocksource", Line::clocksource),
                Column.words("Benchmark", line -> Fleet.name(line.task())),
                Column.figures(name(first), line -> line.cost(first))));
        Map<String, Integer> uses = new HashMap<>(Map.of(name(first), 1));
        for (Run other : others) {
            int use = uses.merge(name(other), 1, Integer::sum);
            columns.add(Column.figures(name(other) + (use == 1 ? "" : " (" + use + ")"), line -> line.cost(other)));
            columns.add(Column.figures(
                    "vs " + name(first),
                    line -> SweepTable.ratio(line.in(other).map(Row::jvmRatio).orElse(null))));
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

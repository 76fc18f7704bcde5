package clockbench.result;

import clockbench.bench.Catalogue;
import clockbench.probe.Probes;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What was measured under one clocksource. The active one is the one that the machine was using before the sweep. */
public record Clocksource(String name, boolean active, Probes probes, List<Row> rows) {
    public Clocksource {
        rows = List.copyOf(rows);
    }

    public Optional<Row> row(String benchmark, int threads) {
        return rows.stream()
                .filter(row -> row.benchmark().equals(benchmark) && row.threads() == threads)
                .findFirst();
    }

    /** Returns the first of the JDK's clocks that was measured, usually {@code nanoTime}, to stand for a read's cost. */
    public Optional<Row> fineRead() {
        return Run.JDK_CLOCKS.stream()
                .flatMap(name -> row(name, 1).stream())
                .filter(row -> row.cost() != null && row.facts().builtIn())
                .findFirst();
    }

    /** Returns the row that stands for the others: a fine read or, in a team's own benchmarks, the first that was measured. */
    public Optional<Row> mainRow() {
        return fineRead()
                .or(() -> rows.stream()
                        .filter(row -> row.cost() != null)
                        .min(Comparator.comparing(row ->
                                row.facts().builtIn() && Catalogue.is(Catalogue.Kind.NO_CLOCK, row.benchmark()))));
    }
}

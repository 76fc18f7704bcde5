package clockbench.judge;

import clockbench.bench.Catalogue;
import clockbench.error.BadInputException;
import clockbench.host.Fact;
import clockbench.host.JavaRelease;
import clockbench.probe.Probe;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.Source;
import clockbench.result.Warning;
import clockbench.stats.Estimate;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One run under one clocksource, as a side of a comparison.
 *
 * @param label the name of its kind, which tells the JVM too where that has several
 * @param member what tells it from the others of its kind; empty where there are none
 */
public record ComparedMachine(String label, String member, Run run, Source source) {
    /** Takes the run's active clocksource. */
    public static ComparedMachine of(Run run) {
        return of(run, run.active());
    }

    public static ComparedMachine of(Run run, Source source) {
        return new ComparedMachine(run.label(), "", run, source);
    }

    /** Returns this machine under another clocksource, or as it is for none; {@code option} is the flag that named it. */
    public ComparedMachine under(@Nullable String clocksource, String option) {
        return clocksource == null
                ? this
                : new ComparedMachine(
                        label,
                        member,
                        run,
                        run.source(clocksource)
                                .orElseThrow(() -> new BadInputException(
                                        option + ": " + name() + " did not measure " + clocksource + "; it has "
                                                + run.sources().stream()
                                                        .map(Source::name)
                                                        .collect(Collectors.joining(", ")))));
    }

    /** Returns the one of a base's JVMs to hold this side to: the most like its own, and of equals the latest measured. */
    public ComparedMachine counterpartAmong(List<ComparedMachine> bases) {
        return Collections.max(
                bases,
                Comparator.comparing((ComparedMachine base) -> base.run.isOfClocks() == run.isOfClocks())
                        .thenComparing(base -> !base.run().isPreloaded())
                        .thenComparing(base -> base.javaRelease().equals(javaRelease()))
                        .thenComparing(base -> base.fact(Fact.JDK).equals(fact(Fact.JDK)))
                        .thenComparing(base -> base.fact(Fact.JVM_ARGS).equals(fact(Fact.JVM_ARGS)))
                        .thenComparing(base -> base.run.started()));
    }

    public String name() {
        return member.isEmpty() ? label : label + " (" + member + ")";
    }

    public String clocksource() {
        return source.name();
    }

    public String fact(Fact fact) {
        return run.host().get(fact);
    }

    String javaRelease() {
        return JavaRelease.of(fact(Fact.JDK));
    }

    public String readPath() {
        return source.probes().word(Probe.READ_PATH);
    }

    /** Returns the cost that decides, from this run alone; empty for a row that was skipped. */
    public Optional<Estimate> figure(Row row) {
        return cost(row).map(RowCost::nanos);
    }

    /** Returns the figure by which machines are put in order, or infinity where nothing was measured. */
    public double mainNanos() {
        return source.mainRow().flatMap(this::figure).map(Estimate::value).orElse(Double.POSITIVE_INFINITY);
    }

    public Optional<RowCost> cost(Row row) {
        return cost(row, Control.of(source, run.host()));
    }

    private Optional<RowCost> cost(Row row, Control control) {
        return row.cost() == null
                ? Optional.empty()
                : Optional.of(new RowCost(
                        row,
                        Catalogue.find(row.benchmark()).map(Catalogue::kind).orElse(null),
                        control,
                        Disturbance.of(run, control, row)));
    }

    /** Returns the rows that were measured. */
    public Map<RowKey, RowCost> costs() {
        Control control = Control.of(source, run.host());
        Map<RowKey, RowCost> costs = new LinkedHashMap<>();
        source.rows()
                .forEach(row ->
                        cost(row, control).ifPresent(cost -> costs.putIfAbsent(RowKey.of(row, run.host()), cost)));
        return costs;
    }

    /** Returns what its run warned of, saying whose run that was. */
    public Optional<String> warnings(String whose) {
        return run.doubts().isEmpty()
                ? Optional.empty()
                : Optional.of("When " + whose + " was measured: " + Warning.paragraph(run.doubts()));
    }

    /** Returns how many times other work slowed the empty benchmark, where that is more than sharing a core does. */
    public OptionalDouble starvation() {
        double inflation = Control.of(source, run.host()).meanInflation();
        return inflation > Control.STARVED ? OptionalDouble.of(inflation) : OptionalDouble.empty();
    }

    public boolean wentBack() {
        return source.probes().number(Probe.BACKWARD_STEPS) > 0;
    }

    /** Returns why each row that was skipped has no figures. */
    Map<RowKey, String> skipped() {
        return source.rows().stream()
                .filter(row -> row.cost() == null)
                .collect(Collectors.toMap(row -> RowKey.of(row, run.host()), Row::note, (first, again) -> first));
    }

    /** Tells whether a verdict needs this benchmark: a clock that applications read, or a team's own code. */
    public boolean needs(String benchmark) {
        return Run.JDK_CLOCKS.contains(benchmark)
                || Catalogue.find(benchmark).isEmpty()
                || (run.isPlainJmh() && benchmark.equals(Catalogue.BASELINE.method()));
    }
}

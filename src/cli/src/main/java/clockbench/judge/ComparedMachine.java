package clockbench.judge;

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
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The rows that one run measured under one clocksource, with their costs.
 *
 * @param name what a report calls the machine that it ran on
 */
public record ComparedMachine(String name, Run run, Source source, EmptyBenchmark empty) {

    public ComparedMachine(String name, Run run, Source source) {
        this(name, run, source, EmptyBenchmark.of(source, run.host()));
    }

    /** Takes the clocksource that the machine was using. */
    public static ComparedMachine of(Run run) {
        return of(run, run.active());
    }

    public static ComparedMachine of(Run run, Source clocksource) {
        return new ComparedMachine(run.label(), run, clocksource);
    }

    /** Returns this run under another clocksource, or as it is for null. {@code option} is the flag that named it. */
    public ComparedMachine under(@Nullable String clocksource, String option) {
        if (clocksource == null) {
            return this;
        }
        return new ComparedMachine(
                name,
                run,
                run.source(clocksource)
                        .orElseThrow(() -> new BadInputException(option + ": " + name + " did not measure "
                                + clocksource + "; it has "
                                + run.sources().stream().map(Source::name).collect(Collectors.joining(", ")))));
    }

    /** Returns the one of these runs whose JVM is most like this one's. */
    public ComparedMachine counterpartAmong(List<ComparedMachine> others) {
        return Collections.min(others, byLikeness().thenComparing(other -> !other.hasSameBuildAs(this)));
    }

    /**
     * Puts other runs' JVMs in order, from the most like this one: without the preload library, of the nearest Java
     * release, and with the same options. Of two releases that are equally near, the later comes first.
     */
    public Comparator<ComparedMachine> byLikeness() {
        int release = release();
        return Comparator.comparing((ComparedMachine other) -> other.run.isPreloaded())
                .thenComparingInt(other -> Math.abs(other.release() - release))
                .thenComparingInt(other -> -other.release())
                .thenComparing(other -> !other.run.givenOptions().equals(run.givenOptions()));
    }

    public boolean hasSameBuildAs(ComparedMachine other) {
        return fact(Fact.JDK).equals(other.fact(Fact.JDK));
    }

    /** Returns 0 where the run does not say. */
    private int release() {
        String release = JavaRelease.of(fact(Fact.JDK));
        return release.isEmpty() || release.length() > 4 ? 0 : Integer.parseInt(release);
    }

    public String clocksource() {
        return source.name();
    }

    public String fact(Fact fact) {
        return run.host().get(fact);
    }

    public String readPath() {
        return source.probes().word(Probe.READ_PATH);
    }

    public boolean wentBack() {
        return source.probes().number(Probe.BACKWARD_STEPS) > 0;
    }

    /** Tells whether other work, the hypervisor or a CPU quota kept the run's threads off the CPUs. */
    public boolean wasBusy() {
        return run.wasBusy() || !fact(Fact.THROTTLED_PERCENT).isEmpty();
    }

    /** Returns every row, those that were skipped included. */
    public List<RowCost> rows() {
        return source.rows().stream().map(this::cost).toList();
 }

 public RowCost cost(Row row) {
        return new RowCost(this, row);
    }

    /** Returns the cost that is shown for a row, or nothing if it was skipped. */
    public Optional<Estimate> figure(Row row) {
        return Optional.of(cost(row)).filter(RowCost::isMeasured).map(RowCost::nanos);
    }

    Optional<RowCost> onOneThread(String benchmark) {
        return source.row(benchmark, 1).map(this::cost).filter(RowCost::isMeasured);
    }

    /** Returns what its run warned of, saying whose run that was. */
    public Optional<String> warnings(String whose) {
        return run.doubts().isEmpty()
                ? Optional.empty()
                : Optional.of("When " + whose + " was measured: " + Warning.paragraph(run.doubts()));
    }
}

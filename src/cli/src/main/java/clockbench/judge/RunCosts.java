package clockbench.judge;

import clockbench.error.BadInputException;
import clockbench.host.Fact;
import clockbench.host.JavaRelease;
import clockbench.probe.Probe;
import clockbench.result.Clocksource;
import clockbench.result.Row;
import clockbench.result.Run;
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
public record RunCosts(String name, Run run, Clocksource clocksource, EmptyBenchmark empty) {

    public RunCosts(String name, Run run, Clocksource clocksource) {
        this(name, run, clocksource, EmptyBenchmark.of(clocksource, run.host()));
    }

    /** Takes the clocksource that the machine was using. */
    public static RunCosts of(Run run) {
        return of(run, run.active());
    }

    public static RunCosts of(Run run, Clocksource clocksource) {
        return new RunCosts(run.label(), run, clocksource);
    }

    /** Returns this run under another clocksource, or as it is for null. {@code option} is the flag that named it. */
    public RunCosts under(@Nullable String clocksource, String option) {
        if (clocksource == null) {
            return this;
        }
        return new RunCosts(
                name,
                run,
                run.clocksource(clocksource)
                        .orElseThrow(() -> new BadInputException(option + ": " + name + " did not measure "
                                + clocksource + "; it has "
                                + run.clocksources().stream()
                                        .map(Clocksource::name)
                                        .collect(Collectors.joining(", ")))));
    }

    /** Returns the one of these runs whose JVM is most like this one's. */
    public RunCosts counterpartAmong(List<RunCosts> others) {
        return Collections.min(others, byLikeness().thenComparing(other -> !other.hasSameBuildAs(this)));
    }

    /**
     * Puts other runs' JVMs in order, from the most like this one: without the preload library, of the nearest Java
     * release, and with the same options. Of two releases that are equally near, the later comes first.
     */
    public Comparator<RunCosts> byLikeness() {
        int release = release();
        return Comparator.comparing((RunCosts other) -> other.run.isPreloaded())
                .thenComparingInt(other -> Math.abs(other.release() - release))
                .thenComparingInt(other -> -other.release())
                .thenComparing(other -> !other.run.givenOptions().equals(run.givenOptions()));
    }

    public boolean hasSameBuildAs(RunCosts other) {
        return fact(Fact.JDK).equals(other.fact(Fact.JDK));
    }

    /** Returns 0 where the run does not say. */
    private int release() {
        String release = JavaRelease.of(fact(Fact.JDK));
        return release.isEmpty() || release.length() > 4 ? 0 : Integer.parseInt(release);
    }

    public String clocksourceName() {
        return clocksource.name();
    }

    public String fact(Fact fact) {
        return run.host().get(fact);
    }

    public String readPath() {
        return clocksource.probes().word(Probe.READ_PATH);
    }

    public boolean wentBack() {
        return clocksource.probes().number(Probe.BACKWARD_STEPS) > 0;
    }

    /** Tells whether other work, the hypervisor or a CPU quota kept the run's threads off the CPUs. */
    public boolean wasBusy() {
        return run.wasBusy() || !fact(Fact.THROTTLED_PERCENT).isEmpty();
    }

    /** Returns every row, those that were skipped included. */
    public List<RowCost> rows() {
        return clocksource.rows().stream().map(this::cost).toList();
    }

    public RowCost cost(Row row) {
        return new RowCost(this, row);
    }

    /** Returns the cost that is shown for a row, or nothing if it was skipped. */
    public Optional<Estimate> figure(Row row) {
        return Optional.of(cost(row)).filter(RowCost::isMeasured).map(RowCost::nanos);
    }

    Optional<RowCost> onOneThread(String benchmark) {
        return clocksource.row(benchmark, 1).map(this::cost).filter(RowCost::isMeasured);
    }

    /** Returns what its run warned of, saying whose run that was. */
    public Optional<String> warnings(String whose) {
        return run.doubts().isEmpty()
                ? Optional.empty()
                : Optional.of("When " + whose + " was measured: " + Warning.paragraph(run.doubts()));
    }
}

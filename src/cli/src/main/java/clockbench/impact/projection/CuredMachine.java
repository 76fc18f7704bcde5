package clockbench.impact.projection;

import clockbench.judge.RunCosts;
import clockbench.probe.Probes;
import clockbench.stats.Estimate;
import clockbench.stats.Figures;
import java.util.Optional;

/**
 * A machine whose own clock is slow, and on which a run showed the preload library to make reads fast.
 *
 * @param move the projection to it with the library; empty for the profiled machine itself
 */
public record CuredMachine(String name, double bareNanos, double curedNanos, Optional<Projection> move) {
    /** The library itself answers only where it is this many times as fast. */
    private static final double LEAST_GAIN = 2;

    /** Takes one JVM as it was measured without the library and with it. */
    static Optional<CuredMachine> of(RunCosts bare, RunCosts underLibrary, Optional<Projection> move) {
        double bareNanos = readNanos(bare);
        double curedNanos = readNanos(underLibrary);
        return bare.readPath().equals(Probes.SYSCALL) && bareNanos >= LEAST_GAIN * curedNanos
                ? Optional.of(new CuredMachine(bare.name(), bareNanos, curedNanos, move))
                : Optional.empty();
    }

    private static double readNanos(RunCosts machine) {
        return machine.clocksource()
                .fineRead()
                .flatMap(machine::figure)
                .map(Estimate::value)
                .orElse(Double.NaN);
    }

    public String sentence() {
        return "The clock of " + name + " is slow, at " + Figures.of(bareNanos)
                + " ns a read; with the preload library a read takes " + Figures.of(curedNanos) + " ns.";
    }
}

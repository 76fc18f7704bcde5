package clockbench.judge;

import clockbench.bench.Catalogue;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.host.JavaRelease;
import clockbench.result.Row;
import clockbench.result.Source;
import java.util.List;

/**
 * The empty benchmark, which takes its turns beside every other row, and which only other work can slow.
 *
 * @param medianInflation its median over its fastest turn, and likewise {@code meanInflation}
 * @param setup what two runs must share for it to cost the same in both, the processor first
 */
record Control(double fastest, double medianInflation, double meanInflation, List<String> setup) {
    /** Stands in where a run has none, and explains nothing. */
    static final Control NONE = new Control(Double.NaN, 1, 1, List.of());

    /** Sharing a core has been seen to inflate the control 2.2 times. Beyond this, it waited for a CPU besides. */
    static final double STARVED = 3;

    /** On busy machines no clock was inflated by more than 1.14 times as much as the control. */
    static final double ALLOWANCE = 1.25;

    static Control of(Source source, Host host) {
        Row row = source.row(Catalogue.BASELINE.method(), 1).orElse(null);
        if (row == null || row.quiet() == null) {
            return NONE;
        }
        double fastest = row.fastestNanos();
        double median = Math.max(1, row.median().value() / fastest);
        List<String> setup = List.of(host.get(Fact.CPU), JavaRelease.of(host.get(Fact.JDK)), host.get(Fact.BLACKHOLE));
        return new Control(fastest, median, Math.max(1, row.meanOrMedian().value() / fastest), setup);
    }

    /**
     * Returns how many times a row's fastest turn may itself have been slowed: 2% between undisturbed runs, and 8% more on
     * a core that is shared throughout. The curve is fitted to the sweeps that TurnsReplayTest replays.
     */
    double doubt() {
        return 1.02 + Math.pow(medianInflation - 1, 2) / 12;
    }

    /** A neighbour who never left shows only beside a run in which the same processor ran the control much faster. */
    double neverAloneBeside(Control other) {
        boolean alike = fastest > ALLOWANCE * other.fastest && setup.equals(other.setup);
        return alike && !setup.get(0).isEmpty() ? fastest / other.fastest : 1;
    }
}

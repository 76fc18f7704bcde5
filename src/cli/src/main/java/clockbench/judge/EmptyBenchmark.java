package clockbench.judge;

import clockbench.bench.Catalogue;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.host.JavaRelease;
import clockbench.result.Clocksource;
import clockbench.result.Row;
import java.util.List;

/**
 * A run's empty benchmark. Its iterations alternate with those of every other row, and it has no slow moments of its own,
 * so whatever slowed it came from outside.
 *
 * @param medianInflation its median over its fastest iteration: 1 on a core of its own, and up to 2.2 on a shared one
 * @param meanInflation likewise for its mean
 * @param setup the processor, the Java release and the blackhole mode, which two runs must share for it to cost the same
 */
public record EmptyBenchmark(double fastestNanos, double medianInflation, double meanInflation, List<String> setup) {
    /** Stands in where a run has no empty benchmark, and explains no slowness. */
    static final EmptyBenchmark NONE = new EmptyBenchmark(Double.NaN, 1, 1, List.of());

    /** A shared core has inflated it by up to 2.2 times. Beyond 3, it must also have been kept off the CPU. */
    static final double MOST_FROM_A_SHARED_CORE = 3;

    /** Other work may slow a row this much more than it slows the empty benchmark. The most seen was 1.14 times. */
    static final double ALLOWANCE = 1.25;

    static EmptyBenchmark of(Clocksource clocksource, Host host) {
        Row row = clocksource.rows().stream()
                .filter(candidate -> is(candidate) && candidate.threads() == 1 && candidate.fastest() != null)
                .map(RowCost::byOwnTime)
                .findFirst()
                .orElse(null);
        if (row == null) {
            return NONE;
        }
        double fastest = row.fastestNanos();
        return new EmptyBenchmark(
                fastest,
                Math.max(1, row.median().value() / fastest),
                Math.max(1, row.meanOrMedian().value() / fastest),
                List.of(host.get(Fact.CPU), JavaRelease.of(host.get(Fact.JDK)), host.get(Fact.BLACKHOLE)));
    }

    static boolean is(Row row) {
        return row.facts().builtIn() && row.benchmark().equals(Catalogue.EMPTY.method());
    }

    /**
     * Returns how many times slower than the true cost a row's fastest iteration may be: 1.02 between undisturbed runs, and
     * 1.10 on a core that is shared throughout. The curve is fitted to the sweeps that the tests replay.
     */
    double errorOfFastest() {
        return 1.02 + Math.pow(medianInflation - 1, 2) / 12;
    }

    /**
     * Returns how much slower this run's empty benchmark was than the other's, or 1 if it was not, or they cannot be compared.
     *
     * <p>If another guest shared the core for the whole run, even the fastest iteration is slow, and nothing within the
     * run shows it. A second run on the same processor and JDK does: 0.6 ns here against 0.3 there gives 2.
     */
    double slowdownComparedWith(EmptyBenchmark other) {
        boolean sameSetup =
                setup.equals(other.setup) && !setup.isEmpty() && !setup.get(0).isEmpty();
        return sameSetup && fastestNanos > ALLOWANCE * other.fastestNanos ? fastestNanos / other.fastestNanos : 1;
    }
}

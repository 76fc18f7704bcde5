package clockbench.judge;

import clockbench.bench.Catalogue;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.result.Source;
import java.util.Optional;

/**
 * What neighbours did to a run. The empty benchmark takes its turns in the same passes as every other row, and nothing
 * but a neighbour can slow it. Its inflation is its cost over that of its fastest turn.
 */
public record Control(double fastest, double typicalInflation, double meanInflation, String processor) {
    /** Sharing a core has been seen to inflate the control 2.2 times. Beyond this, it waited for a CPU besides. */
    private static final double STARVED = 3;
    /** The most by which the fastest turn has been seen to differ between runs of one machine. */
    private static final double NEVER_ALONE = 1.5;

    /** Is empty where the run has no control, or did not measure it by turns. */
    static Optional<Control> of(Source source, Host host) {
        return source.row(Catalogue.BASELINE.method(), 1).flatMap(row -> {
            if (row.cost() == null || row.quiet() == null) {
                return Optional.empty();
            }
            double typical = Math.max(1, row.cost().value() / row.quiet().nanos());
            return Optional.of(new Control(
                    row.quiet().nanos(),
                    typical,
                    row.mean() == null
                            ? typical
                            : Math.max(1, row.mean().value() / row.quiet().nanos()),
                    host.get(Fact.CPU)));
        });
    }

    /**
     * Returns the share by which a row's fastest turn may itself have been slowed. The busier the core, the less likely
     * that any turn had it alone. The curve is fitted to the sweeps that TurnsReplayTest replays: 8% for a core that is
     * shared throughout.
     */
    double doubt() {
        return Math.pow(typicalInflation - 1, 2) / 12;
    }

    /**
     * Returns how many times a neighbour who never left may have slowed even the fastest turns. Nothing within the run shows
     * one, but the same processor running the same empty benchmark faster in another run does.
     */
    double neverAloneBeside(Control other) {
        return processor.isEmpty() || !processor.equals(other.processor)
                ? 1
                : Math.max(1, Math.min(NEVER_ALONE, fastest / other.fastest));
    }

    public double inflation() {
        return Math.max(typicalInflation, meanInflation);
    }

    public boolean isStarved() {
        return inflation() > STARVED;
    }
}

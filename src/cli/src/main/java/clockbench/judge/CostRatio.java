package clockbench.judge;

import clockbench.result.Run;
import clockbench.stats.Estimate;
import java.util.Locale;
import java.util.Optional;

/**
 * Two costs from separate runs. Each keeps its value, and its interval widens by what only the other run can show.
 *
 * @param ratio the candidate's over the base's, from bound to opposite bound
 */
public record CostRatio(Basis basis, Estimate base, Estimate candidate, Estimate ratio) {
    /** Doubt that reaches this many times the base is never a pass. */
    public static final double TOO_MUCH_DOUBT = 2;

    public enum Basis {
        /** The fastest turn, and whatever slowness the neighbours do not explain. */
        QUIET("fastest"),
        /** All the time over all the operations. */
        MEAN("mean"),
        /** The median turn. */
        TYPICAL("median");

        private final String shown;

        Basis(String shown) {
            this.shown = shown;
        }

        /** Returns the word for scripts. */
        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }

        /** Returns the word for people. */
        public String shown() {
            return shown;
        }
    }

    static CostRatio of(RowCost base, RowCost candidate) {
        return new Judge(base, candidate, Tolerance.COMPARE).costs();
    }

    /** Sets a benchmark on one machine beside a benchmark on another, both on one thread. */
    public static Optional<CostRatio> between(
            ComparedMachine from, String fromBenchmark, ComparedMachine to, String toBenchmark) {
        return from.source()
                .row(fromBenchmark, 1)
                .flatMap(from::cost)
                .flatMap(base ->
                        to.source().row(toBenchmark, 1).flatMap(to::cost).map(candidate -> of(base, candidate)));
    }

    /** Sets a fine read on one machine beside one on another, by the first of the JDK's clocks that both measured. */
    public static Optional<CostRatio> ofARead(ComparedMachine from, ComparedMachine to) {
        return Run.JDK_CLOCKS.stream()
                .flatMap(clock -> between(from, clock, to, clock).stream())
                .findFirst();
    }
}

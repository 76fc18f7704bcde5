package clockbench.judge;

import java.util.OptionalDouble;

/**
 * The parts of a tolerance that a user gave. Each command has its own defaults for the rest.
 *
 * @param margin a share, such as 0.25
 */
public record Margins(OptionalDouble margin, OptionalDouble floorNanos) {
    public static final Margins NONE = new Margins(OptionalDouble.empty(), OptionalDouble.empty());

    public Tolerance toCompare() {
        return over(Tolerance.COMPARE);
    }

    public Tolerance toCheck() {
        return over(Tolerance.CHECK);
    }

    private Tolerance over(Tolerance defaults) {
        return new Tolerance(margin.orElse(defaults.margin()), floorNanos.orElse(defaults.floorNanos()));
    }
}

package clockbench.judge;

import org.jspecify.annotations.Nullable;

/** What {@code check} says, from the best to the worst: it exits 0, 2 and 1. */
public enum Passes {
    YES,
    UNKNOWN,
    NO;

    public @Nullable Boolean json() {
        return this == UNKNOWN ? null : this == YES;
    }
}

package clockbench.judge;

import org.jspecify.annotations.Nullable;

/** What a check says of a row, a machine or a whole gate, from the best to the worst. */
public enum Outcome {
    PASS,
    /** No rule covers this. It is mentioned so that nobody takes it for checked. */
    NOTE,
    /** It passes, with a doubt that is worth reading. */
    WARN,
    COULD_NOT_CHECK,
    FAIL;

    public boolean passes() {
        return compareTo(WARN) <= 0;
    }

    /** Returns the word that starts a line of a check. */
    public String word() {
        return name().replace('_', ' ');
    }

    /** Returns the value of the JSON key {@code passes}, which is null for "could not check". */
    public @Nullable Boolean json() {
        return this == COULD_NOT_CHECK ? null : passes();
    }
}

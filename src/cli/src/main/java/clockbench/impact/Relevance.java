package clockbench.impact;

import java.util.Locale;

/** Whether the clock matters to an application. */
public enum Relevance {
    MATTERS,
    DOES_NOT_MATTER,
    CANNOT_TELL;

    /** As JSON spells it. */
    public String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}

package clockbench.gate;

import java.util.Comparator;
import java.util.List;

/**
 * The outcome of one rule on one row.
 *
 * @param machine its name, where a gate checks several; or else empty
 * @param undecided whether more rounds could settle it
 */
public record Check(
        String machine, String rule, String subject, Outcome outcome, String explanation, boolean undecided) {
    /** From the best to the worst. The first three pass. */
    public enum Outcome {
        PASS,
        /** Something that no rule holds, which is said so that nobody takes it for checked. */
        NOTE,
        WARN,
        /** The rule could not be checked. */
        OPEN,
        FAIL
    }

    public Check(String rule, String subject, Outcome outcome, String explanation) {
        this("", rule, subject, outcome, explanation, false);
    }

    public static Outcome worst(List<Check> checks) {
        return checks.stream()
                .map(Check::outcome)
                .max(Comparator.naturalOrder())
                .orElse(Outcome.OPEN);
    }

    public boolean isOfACost() {
        return rule.equals("baseline") || rule.equals("max-ns");
    }

    Check about(String name) {
        return new Check(name, rule, subject, outcome, explanation, undecided);
    }
}

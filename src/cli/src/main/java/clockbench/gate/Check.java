package clockbench.gate;

import clockbench.judge.Outcome;
import clockbench.stats.Estimate;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of one rule on one row.
 *
 * @param machine its name, where a gate checks several; or else empty
 * @param needsMoreForks whether more forks could change the outcome
 * @param costs the two costs that were compared, if any were
 */
public record Check(
        String machine,
        String rule,
        String subject,
        Outcome outcome,
        String explanation,
        boolean needsMoreForks,
        @Nullable Costs costs) {

    /** Puts checks in order from the best to the worst. Of two with one outcome, the higher ratio is the worse. */
    static final Comparator<Check> WORST_LAST = Comparator.comparing(Check::outcome)
            .thenComparingDouble(
                    check -> check.costs == null ? 0 : check.costs.ratio().value());

    /**
     * The two costs of a row.
     *
     * @param ofCode whether the row is a team's own code, rather than a clock
     */
    public record Costs(double baseNanos, double candidateNanos, Estimate ratio, boolean ofCode) {}

    public Check(String rule, String subject, Outcome outcome, String explanation) {
        this("", rule, subject, outcome, explanation, false, null);
    }

    public static Outcome worst(List<Check> checks) {
        return checks.stream()
                .map(Check::outcome)
                .max(Comparator.naturalOrder())
                .orElse(Outcome.COULD_NOT_CHECK);
    }

    /** Tells whether it rests on forks. What the probes found stays as it is, however long a gate measures. */
    boolean isOfACost() {
        return costs != null || rule.equals("max-ns");
    }

    boolean isOfCode() {
        return rule.equals(AgainstRule.NAME) || (costs != null && costs.ofCode());
    }

    Check about(String name) {
        return new Check(name, rule, subject, outcome, explanation, needsMoreForks, costs);
    }

    /** Returns the explanation, after the machine's name where there are several. */
    String line() {
        return (machine.isEmpty() ? "" : machine + ": ") + explanation;
    }
}

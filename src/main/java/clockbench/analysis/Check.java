package clockbench.analysis;

/** The outcome of one rule on one row. A warning passes. */
public record Check(String rule, String subject, Outcome outcome, String explanation) {
    public enum Outcome {
        PASS,
        WARN,
        FAIL
    }
}

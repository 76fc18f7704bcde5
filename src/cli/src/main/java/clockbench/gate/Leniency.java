package clockbench.gate;

import clockbench.judge.Outcome;

/** Which outcomes a team has chosen to let a build go on with. */
public enum Leniency {
    NONE(Outcome.WARN, ""),
    WARN_IF_UNDECIDED(Outcome.COULD_NOT_CHECK, "--warn-if-undecided"),
    WARN_ONLY(Outcome.FAIL, "--warn-only");

    private final Outcome worstAllowed;
    private final String flag;

    Leniency(Outcome worstAllowed, String flag) {
        this.worstAllowed = worstAllowed;
        this.flag = flag;
    }

    boolean allows(Outcome outcome) {
        return outcome.compareTo(worstAllowed) <= 0;
    }

    String flag() {
        return flag;
    }
}

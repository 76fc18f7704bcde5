package clockbench.fleet.page;

import clockbench.document.Cell;
import clockbench.fleet.Standing;
import clockbench.judge.Passes;
import clockbench.judge.RowComparison;
import clockbench.judge.Verdict;

/** A verdict as the page words it. Only what {@code check} would fail is worse. */
enum Outcome {
    FASTER("faster", "faster"),
    SAME("same", "same"),
    NO_WORSE("no worse", "same"),
    A_LITTLE_SLOWER("a little slower", "same"),
    UNCHECKED("could not check", "inconclusive"),
    WORSE("worse", "slower");

    private final String word;
    private final String tone;

    Outcome(String word, String tone) {
        this.word = word;
        this.tone = tone;
    }

    static Outcome of(Standing standing) {
        return of(
                standing.passes(),
                FleetNode.shownRow(standing).map(RowComparison::verdict).orElse(Verdict.INCONCLUSIVE));
    }

    /** The verdict is {@code compare}'s, which sees smaller differences. */
    static Outcome of(Passes passes, Verdict verdict) {
        if (passes != Passes.YES) {
            return passes == Passes.NO ? WORSE : UNCHECKED;
        }
        return switch (verdict) {
            case FASTER -> FASTER;
            case SAME -> SAME;
            case SLOWER -> A_LITTLE_SLOWER;
            default -> NO_WORSE;
        };
    }

    Cell cell() {
        return new Cell(word, "", tone);
    }
}

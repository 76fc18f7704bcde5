package clockbench.fleet;

import clockbench.judge.ComparedMachine;
import clockbench.judge.Comparison;
import clockbench.judge.Conclusion;
import clockbench.judge.Passes;
import clockbench.judge.RowComparison;
import clockbench.judge.Verdict;
import java.util.Comparator;
import java.util.Optional;

/**
 * Where one node stands against a base, by its latest run.
 *
 * @param comparison at the margins of {@code compare}; with the run itself, where that is the base
 * @param checked at the margins of {@code check}, of the worst of the runs that it would check
 * @param passes what {@code check} would say of the node
 */
public record Standing(Node node, DatedRun latest, Comparison comparison, Comparison checked, Passes passes) {
    static final Comparator<Standing> GRAVITY = Comparator.comparing(Standing::conclusion, Conclusion.GRAVITY);

    public ComparedMachine machine() {
        return comparison.candidate();
    }

    public String name() {
        return machine().name();
    }

    public boolean isBase() {
        return comparison.base().run().id().equals(latest.run().id())
                && comparison.base().clocksource().equals(machine().clocksource());
    }

    /** Returns a sentence on what failed or could not be checked. */
    public Optional<String> whyNot() {
        DatedRun run = DatedRun.of(checked.candidate().run());
        return checked.whyNot()
                .map(why -> run.endedBefore(latest)
                        ? "In an earlier run, of " + run.day() + ": " + why
                                + " That run names no node, so it may be another machine's; remove it if it is out of date."
                        : why)
                .or(() -> Optional.of(Node.NEVER_BARE).filter(why -> node.neverBare()));
    }

    public Optional<RowComparison> blockingRow() {
        return checked.blockingRow();
    }

    /** The base is the same as itself, however uncertain its costs. */
    public Conclusion conclusion() {
        return isBase()
                ? new Conclusion(Verdict.SAME, true, comparison.mainRow().orElse(null))
                : comparison.conclusion();
    }

    /** Tells whether the recommended clocksource was measured, and is still slower than the base. */
    public boolean staysSlowerWhenFixed() {
        return Candidates.onRecommendedSource(machine())
                .map(fixed -> Comparison.of(comparison.base(), fixed, comparison.tolerance()))
                .filter(fixed -> fixed.conclusion().verdict() == Verdict.SLOWER)
                .isPresent();
    }
}

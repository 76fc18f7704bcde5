package clockbench.gate;

import clockbench.judge.Outcome;
import clockbench.judge.RowCost;
import clockbench.result.Run;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Asks for another fork of each benchmark while a gate's rules are undecided, for about a minute at most. */
final class UntilDecided implements Predicate<List<Run>> {
    private static final Duration LIMIT = Duration.ofSeconds(60);

    private final Gate gate;
    private final Consumer<String> say;
    private final long start = System.nanoTime();
    private int rounds;

    /** @param rounds how many are measured before the first question */
    UntilDecided(Gate gate, int rounds, Consumer<String> say) {
        this.gate = gate;
        this.rounds = rounds;
        this.say = say;
    }

    @Override
    public boolean test(List<Run> runs) {
        List<Check> checks = gate.check(runs);
        Duration spent = Duration.ofNanos(System.nanoTime() - start);
        boolean failing = Check.worst(checks) == Outcome.FAIL;
        Optional<Check> undecided = checks.stream()
                .filter(check -> failing
                        ? check.outcome() == Outcome.FAIL && rounds < RowCost.AMPLE_FORKS
                        : check.needsMoreForks())
                .findFirst();

        boolean settled = checks.stream().anyMatch(check -> check.outcome() == Outcome.FAIL && !check.isOfACost());
        if (undecided.isEmpty()
                || settled
                || spent.plus(spent.dividedBy(rounds)).compareTo(LIMIT) > 0) {
            return false;
        }
        rounds++;
        say.accept("Round " + rounds + ", to be sure of " + undecided.get().subject() + ": up to "
                + LIMIT.minus(spent).toSeconds() + " s left");
        return true;
    }
}

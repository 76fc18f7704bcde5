package clockbench.measure.forks;

import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Says how long the rounds will yet take: the work that is left, at the speed at which the work so far was done. */
final class TimeLeft {
    /** The plan counts as this many seconds of evidence, so that one slow start is not taken for the machine's speed. */
    private static final double PLAN_WEIGHT = 0.5;

    private static final double SECONDS_BETWEEN_LINES = 30;

    private final int rounds;
    private final Consumer<String> say;
    private final LongSupplier nanoTime;
    private final long start;
    private double plannedPerRound;
    private double plannedDone;
    private int round;
    private double saidAt;

    TimeLeft(int rounds, Duration plannedRound, Consumer<String> say, LongSupplier nanoTime) {
        this.rounds = rounds;
        this.plannedPerRound = seconds(plannedRound);
        this.say = say;
        this.nanoTime = nanoTime;
        this.start = nanoTime.getAsLong();
    }

    void beginRound() {
        if (round++ > 0) {
            plannedPerRound = plannedDone / (round - 1); // Some benchmarks may have turned out to be unavailable.
        }
    }

    /**
     * Takes the time that a finished step would take on an ordinary machine. Rounds beyond the plan's are not announced,
     * since nobody knows how many there will be.
     */
    void did(Duration planned) {
        plannedDone += seconds(planned);
        if (round <= rounds && elapsed() - saidAt >= SECONDS_BETWEEN_LINES) {
            saidAt = elapsed();
            say.accept("Still measuring: about " + (long) Math.ceil(left()) + " s left");
        }
    }

    private double left() {
        return Math.max(0, rounds * plannedPerRound - plannedDone)
                * (elapsed() + PLAN_WEIGHT)
                / (plannedDone + PLAN_WEIGHT);
    }

    private double elapsed() {
        return (nanoTime.getAsLong() - start) / 1e9;
    }

    private static double seconds(Duration duration) {
        return duration.toNanos() / 1e9;
    }
}

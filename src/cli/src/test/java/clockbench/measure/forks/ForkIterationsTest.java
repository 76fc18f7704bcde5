package clockbench.measure.forks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import clockbench.measure.suite.IterationTime;
import clockbench.result.ForkFigures;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ForkIterationsTest {
    static IterationTime timed(double nanos, double operations) {
        return IterationTime.of(new double[] {nanos}, new double[] {nanos}, operations);
    }

    private static ForkIterations turns(double... nanos) {
        return new ForkIterations(IntStream.range(0, nanos.length)
                .mapToObj(pass -> new Iteration(pass, "tsc", "tsc", "tsc", true, timed(nanos[pass], 1)))
                .toList());
    }

    private static ForkIterations with(ForkIterations turns, Iteration added) {
        return new ForkIterations(
                Stream.concat(turns.all().stream(), Stream.of(added)).toList());
    }

    @Test
    void theMeanIsAllTheTimeOverAllTheOperations() {
        // Three turns of one operation take 30 ns, and a stall makes seven more take 700. The scores average 32.5.
        ForkIterations turns = with(turns(10, 10, 10), new Iteration(3, "tsc", "tsc", "tsc", true, timed(100, 7)));
        assertThat(turns.figures(ForkIterations.NONE, ForkIterations.NONE).meanNanos())
                .isCloseTo(73, within(1e-9));
    }

    @Test
    void eachMemberOfAGroupHasTheTimeAndOperationsOfItsOwnThreads() {
        // In 600 ns, two readers make 30 and 20 operations, and the writer makes 2.
        double[] all = {20, 30, 300};
        IterationTime readers = IterationTime.of(new double[] {20, 30}, all, 52);
        IterationTime writer = IterationTime.of(new double[] {300}, all, 52);
        assertThat(IterationTime.mean(List.of(readers))).isCloseTo(1200 / 50.0, within(1e-9));
        assertThat(IterationTime.mean(List.of(writer))).isCloseTo(300, within(1e-9));
    }

    @Test
    void theFastestIterationIsNeverAboveTheMeanThoughOneThreadStarvesAnother() {
        // In 1000 ns, one thread makes 100 operations and the other 1. JMH's score is 505.
        double[] scores = {10, 1000};
        ForkFigures figures = new ForkIterations(IntStream.range(0, 3)
                        .mapToObj(pass ->
                                new Iteration(pass, "tsc", "tsc", "tsc", true, IterationTime.of(scores, scores, 101)))
                        .toList())
                .figures(ForkIterations.NONE, ForkIterations.NONE);
        assertThat(figures.fastestNanos()).isEqualTo(figures.meanNanos()).isCloseTo(2000 / 101.0, within(1e-9));
    }

    @Test
    void pairingByTurnCancelsACoreThatChangesSpeed() {
        // The pairs' ratios are 1.2, 1.2 and 9. The ratio of the medians would be 2.4.
        ForkFigures figures = turns(12, 48, 180).figures(turns(10, 40, 20), turns(6, 24, 90));
        assertThat(figures.nanos()).isEqualTo(48);
        assertThat(figures.fastestNanos()).isEqualTo(12);
        assertThat(figures.ratio()).isCloseTo(1.2, within(1e-9));
        assertThat(figures.jvmRatio()).isCloseTo(2, within(1e-9));
    }

    @Test
    void aTurnWhoseThreadsRanApartIsNotTheFastest() {
        ForkIterations turns = with(turns(30, 31, 32), new Iteration(3, "tsc", "tsc", "tsc", false, timed(15, 1)));
        assertThat(turns.figures(ForkIterations.NONE, ForkIterations.NONE).fastestNanos())
                .isEqualTo(30);
    }

    @Test
    void oneTurnOnAnotherClocksourceSpoilsTheSample() {
        ForkIterations turns = with(turns(30, 31, 32), new Iteration(3, "tsc", "tsc", "hpet", true, timed(31, 1)));
        assertThat(turns.figures(turns(1, 1, 1), ForkIterations.NONE)).isEqualTo(ForkFigures.NONE);
    }
}

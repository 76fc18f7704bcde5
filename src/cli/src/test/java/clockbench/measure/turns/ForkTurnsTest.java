package clockbench.measure.turns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import clockbench.measure.suite.TurnTime;
import clockbench.result.ForkFigures;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ForkTurnsTest {
    static TurnTime timed(double nanos, double operations) {
        return TurnTime.of(nanos, List.of(new double[] {nanos}), operations);
    }

    private static ForkTurns turns(double... nanos) {
        return new ForkTurns(IntStream.range(0, nanos.length)
                .mapToObj(pass -> new Turn(pass, "tsc", "tsc", "tsc", true, timed(nanos[pass], 1)))
                .toList());
    }

    private static ForkTurns with(ForkTurns turns, Turn added) {
        return new ForkTurns(
                Stream.concat(turns.all().stream(), Stream.of(added)).toList());
    }

    @Test
    void theMeanIsAllTheTimeOverAllTheOperations() {
        // Three turns of one operation take 30 ns, and a stall makes seven more take 700. The scores average 32.5.
        ForkTurns turns = with(turns(10, 10, 10), new Turn(3, "tsc", "tsc", "tsc", true, timed(100, 7)));
        assertThat(turns.figures(ForkTurns.NONE, ForkTurns.NONE).meanNanos()).isCloseTo(73, within(1e-9));
    }

    @Test
    void aGroupsMeanIsOverItsThreadsAsInJmh() {
        // In 600 ns, two readers make 30 and 20 operations, then 20 and 30. The writer makes 2 each time.
        TurnTime first = TurnTime.of(350 / 3.0, List.of(new double[] {20, 30}, new double[] {300}), 52);
        TurnTime second = TurnTime.of(350 / 3.0, List.of(new double[] {30, 20}, new double[] {300}), 52);
        assertThat(TurnTime.mean(List.of(first, second))).isCloseTo((24 + 24 + 300) / 3.0, within(1e-9));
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
        ForkTurns turns = with(turns(30, 31, 32), new Turn(3, "tsc", "tsc", "tsc", false, timed(15, 1)));
        assertThat(turns.figures(ForkTurns.NONE, ForkTurns.NONE).fastestNanos()).isEqualTo(30);
    }

    @Test
    void oneTurnOnAnotherClocksourceSpoilsTheSample() {
        ForkTurns turns = with(turns(30, 31, 32), new Turn(3, "tsc", "tsc", "hpet", true, timed(31, 1)));
        assertThat(turns.figures(turns(1, 1, 1), ForkTurns.NONE)).isEqualTo(ForkFigures.NONE);
    }
}

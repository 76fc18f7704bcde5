package clockbench.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import clockbench.result.ForkFigures;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ForkTurnsTest {
    private static ForkTurns turns(double... nanos) {
        return new ForkTurns(IntStream.range(0, nanos.length)
                .mapToObj(pass -> new Turn(pass, "tsc", "tsc", "tsc", true, nanos[pass]))
                .toList());
    }

    private static ForkTurns with(ForkTurns turns, Turn added) {
        return new ForkTurns(
                Stream.concat(turns.all().stream(), Stream.of(added)).toList());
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
        ForkTurns turns = with(turns(30, 31, 32), new Turn(3, "tsc", "tsc", "tsc", false, 15));
        assertThat(turns.figures(ForkTurns.NONE, ForkTurns.NONE).fastestNanos()).isEqualTo(30);
    }

    @Test
    void oneTurnOnAnotherClocksourceSpoilsTheSample() {
        ForkTurns turns = with(turns(30, 31, 32), new Turn(3, "tsc", "tsc", "hpet", true, 31));
        assertThat(turns.figures(turns(1, 1, 1), ForkTurns.NONE)).isEqualTo(ForkFigures.NONE);
    }
}

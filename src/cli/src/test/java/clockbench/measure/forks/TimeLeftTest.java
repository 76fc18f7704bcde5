package clockbench.measure.forks;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class TimeLeftTest {
    /** Returns what is said of a plan of four rounds of 7 s, on a machine that is so many times slower. */
    private static List<String> lines(int slowdown, int roundsRun) {
        List<String> lines = new ArrayList<>();
        AtomicLong now = new AtomicLong();
        TimeLeft timeLeft = new TimeLeft(4, Duration.ofSeconds(7), lines::add, now::get);
        for (int round = 0; round < roundsRun; round++) {
            timeLeft.beginRound();
            for (int step = 0; step < 7; step++) {
                now.addAndGet(Duration.ofSeconds(slowdown).toNanos());
                timeLeft.did(Duration.ofSeconds(1));
            }
        }
        return lines;
    }

    @Test
    void aShortRunThatKeepsToItsPlanSaysNoMore() {
        assertThat(lines(1, 6)).isEmpty();
    }

    @Test
    void onABusyMachineTheEstimateIsPutRightWithinTheFirstRoundAndRepeatedNowAndThen() {
        // Five seconds of the plan take 35. With the plan's own half second, 23 * 35.5 / 5.5 are left; truly, 161.
        assertThat(lines(7, 4)).startsWith("Still measuring: about 149 s left").hasSize(5);
    }
}

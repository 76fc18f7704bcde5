package clockbench.measure.forks;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.hook.Conditions;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SteadinessTest {
    /** Of 32 turns of 5 ms, so many see the same. Their tenth, 16 ms, pays for 16 MB. */
    @ParameterizedTest
    @CsvSource({
        "32, false, 0,      1,  true,  32",
        "1,  true,  90_000, 0,  true,  31",
        "8,  true,  4_000,  0,  true,  24",
        "9,  true,  4_000,  0,  false, 32",
        "3,  false, 4_700,  0,  true,  32",
        "4,  false, 4_700,  0,  false, 32",
        "32, false, 0,      6,  false, 32"
    })
    void aRareGrowthOfTheHeapIsPassedOverAndLastingGrowthOrCompilingIsSaid(
            int howMany, boolean heapGrew, long freshKb, long compileMillis, boolean steady, long counted) {
        Steadiness fork = new Steadiness(
                IntStream.range(0, 32)
                        .mapToObj(turn -> turn < howMany
                                ? new Conditions(heapGrew, freshKb * 1000, compileMillis)
                                : new Conditions(false, 0, 0))
                        .toList(),
                Duration.ofMillis(5));
        assertThat(fork.isSteady()).isEqualTo(steady);
        assertThat(IntStream.range(0, 32).filter(fork::counts).count()).isEqualTo(counted);
    }
}

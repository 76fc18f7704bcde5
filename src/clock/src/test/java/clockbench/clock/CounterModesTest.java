package clockbench.clock;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CounterModesTest {
    @ParameterizedTest
    @CsvSource({
        "aarch64, 5.3.0-1023-aws, true",
        "aarch64, 5.4.52, true",
        "aarch64, 5.4.0-1045-aws, true",
        "aarch64, 5.5.19, true",
        "aarch64, 5.6-rc1, true",
        "aarch64, 5.4.53, false",
        "aarch64, 5.4.129-63.229.amzn2.aarch64, false",
        "aarch64, 5.7.0, false",
        "aarch64, 5.15.3, false",
        "aarch64, 6.5.4, false",
        "amd64, 5.4.0-42-generic, false"
    })
    void onlyArm64KernelsOfAFewReleasesInvertTheMode(String arch, String release, boolean inverted) {
        assertThat(CounterModes.isInverted(arch, release)).isEqualTo(inverted);
    }
}

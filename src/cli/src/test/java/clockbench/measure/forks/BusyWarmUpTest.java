package clockbench.measure.forks;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.host.LoadMeter;
import clockbench.measure.suite.Harness;
import clockbench.measure.suite.Workload;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BusyWarmUpTest {
    @ParameterizedTest
    @CsvSource({"5, 0, 500, 500", "66, 0, 500, 1500", "90, 0, 500, 2500", "0, 100, 500, 2500", "90, 0, 4000, 4000"})
    void aShortWarmUpIsLengthenedByWhatOtherWorkTakes(int busy, int throttled, long statedMillis, long millis) {
        int slowdown = IterationSizer.slowdown(new LoadMeter.Load(busy, 0, throttled));
        Workload tried = Workload.of(Workload.EMPTY_BENCHMARK)
                .with(new Harness.WarmUp(1, Duration.ofMillis(statedMillis)))
                .with(new Workload.Trial(Duration.ZERO, false, slowdown, false));
        assertThat(tried.warmUp().iterations() * tried.warmUp().each().toMillis())
                .isEqualTo(millis);
    }
}

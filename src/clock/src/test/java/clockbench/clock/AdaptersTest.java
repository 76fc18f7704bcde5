package clockbench.clock;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.benmanes.caffeine.cache.Cache;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.simple.SimpleConfig;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.apache.logging.log4j.core.util.ClockFactory;
import org.junit.jupiter.api.Test;

class AdaptersTest {
    @Test
    void theDocShowsTheCodeThatIsCompiledHere() throws IOException {
        String section = Files.readString(Path.of("../../docs/clocks.md")).split("## In other libraries")[1];
        String shown = section.split("```(java)?")[1].replaceAll("//.*\n", "");
        String compiled = Files.readString(Path.of("src/test/java/clockbench/clock/Adapters.java"));
        assertThat(shown.split("\n\n"))
                .hasSize(3)
                .allSatisfy(
                        adapter -> assertThat(compiled.replace("@Override", "")).containsIgnoringWhitespaces(adapter));
    }

    @Test
    void caffeineExpiresEntriesByTheCoarseClock() throws InterruptedException {
        Cache<String, String> cache = Adapters.cache();
        cache.put("key", "value");
        for (int i = 0; i < 1_000 && cache.getIfPresent("key") != null; i++) {
            Thread.sleep(10);
        }
        assertThat(cache.getIfPresent("key")).isNull();
    }

    @Test
    void log4jTakesTheClockThatItsPropertyNames() {
        System.setProperty("log4j2.clock", Adapters.LogClock.class.getName());
        try {
            assertThat(ClockFactory.getClock()).isInstanceOf(Adapters.LogClock.class);
        } finally {
            System.clearProperty("log4j2.clock");
        }
    }

    @Test
    void micrometersTimersStillSeeCallsShorterThanATick() {
        SimpleMeterRegistry registry = new SimpleMeterRegistry(SimpleConfig.DEFAULT, new Adapters.MeterClock());
        for (int call = 0; call < 20; call++) {
            Timer timer = registry.timer("call" + call);
            timer.record(() -> {
                long end = System.nanoTime() + 300_000;
                while (System.nanoTime() < end) {
                    Thread.onSpinWait();
                }
            });
            assertThat(timer.totalTime(TimeUnit.MICROSECONDS)).isGreaterThanOrEqualTo(300);
        }
    }
}

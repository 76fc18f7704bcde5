package clockbench.clock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ClocksTest {
    static boolean works(Mechanism mechanism) {
        try {
            ClockWitness.open(mechanism);
            return true;
        } catch (ClockUnavailableException e) {
            // Elsewhere a missing compiler or another clocksource is a fair reason. CI has neither excuse.
            boolean excused = System.getenv("CI") == null
                    || (mechanism == Mechanism.FFM && Runtime.version().feature() < 22)
                    || (mechanism.name().startsWith("COUNTER") && !clocksource().equals("tsc"));
            assertThat(excused).as(e.getMessage()).isTrue();
            return false;
        }
    }

    private static String clocksource() {
        try {
            return Files.readString(Path.of("/sys/devices/system/clocksource/clocksource0/current_clocksource"))
                    .strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"JNI", "JNA", "FFM", "KERNEL_PAGE", "COUNTER", "COUNTER_ORDERED"})
    void readingsOnEveryThreadLieBetweenTheKernels(Mechanism mechanism) {
        assumeTrue(works(Mechanism.JNI) && works(mechanism));
        IntStream.range(0, 4).parallel().forEach(thread -> ClockWitness.agree(mechanism.name()));
        assertThat(ClockWitness.open(mechanism).mechanism()).isEqualTo(mechanism);
    }

    @ParameterizedTest
    @EnumSource(names = {"JNI", "JNA", "FFM", "KERNEL_PAGE"})
    void aCoarseClockTrailsTheJdkByAboutItsResolution(Mechanism mechanism) {
        assumeTrue(works(mechanism));
        WallClock clock = Clocks.coarseWall(mechanism);
        assertThat(clock.resolutionNanos()).isBetween(1_000_000L, 10_000_000L);
        long leastLag = Long.MAX_VALUE;
        for (int i = 0; i < 100; i++) {
            long before = System.currentTimeMillis();
            long reading = clock.epochMillis();
            assertThat(reading).isLessThanOrEqualTo(System.currentTimeMillis());
            leastLag = Math.min(leastLag, before - reading);
            LockSupport.parkNanos(300_000);
        }
        assertThat(leastLag * 1_000_000).isLessThanOrEqualTo(3 * clock.resolutionNanos());
    }

    @ParameterizedTest
    @EnumSource(names = {"JNI", "JNA", "FFM", "KERNEL_PAGE", "COUNTER"})
    void readsAllocateNothing(Mechanism mechanism) {
        assumeTrue(works(mechanism));
        ClockPair clock = ClockWitness.open(mechanism);
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        for (int batch = 0; batch < 50 && least > 0; batch++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < 10_000; i++) {
                clock.epochMillis();
                clock.monotonicNanos();
            }
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        assertThat(least).isZero();
    }

    @Test
    void readersOnAllCpusSeeNoTornValue() {
        assumeTrue(works(Mechanism.COUNTER));
        long end = System.nanoTime() + 500_000_000;
        assertThat(ClockWitness.endure(() -> System.nanoTime() > end)).isZero();
    }

    @Test
    void theDefaultRestsOnASupportedInterface() {
        assumeTrue(works(Mechanism.JNI));
        assertThat(Clocks.coarseWall().mechanism())
                .isEqualTo(Runtime.version().feature() >= 22 ? Mechanism.FFM : Mechanism.JNI);
        assertThat(Clocks.fineMonotonic().mechanism()).isEqualTo(Mechanism.JDK);
    }

    @Test
    void aSpanStartsOnTheWallClockAndIsNeverNegative() {
        for (SpanClock clock : List.of(
                Clocks.fineMonotonic(),
                Clocks.fineMonotonic(works(Mechanism.COUNTER) ? Mechanism.COUNTER : Mechanism.JDK))) {
            long before = System.currentTimeMillis();
            long start = clock.monotonicNanos();
            long after = System.currentTimeMillis();
            LockSupport.parkNanos(30_000_000);
            long best = LongStream.range(0, 20)
                    .map(i -> clock.toEpochNanos(start))
                    .max()
                    .orElseThrow();
            assertThat(best / 1_000_000).isBetween(before - 1, after + 1);
            assertThat(clock.nanosSince(start)).isPositive();
            assertThat(clock.nanosSince(start + TimeUnit.HOURS.toNanos(1))).isZero();
        }
    }

    @Test
    void theInstantSourceShowsTheSameTime() {
        Instant before = Instant.now();
        InstantSource source = Clocks.fineWall().asInstantSource();
        assertThat(source.instant()).isBetween(before, Instant.now());
        assertThat(source.millis()).isBetween(before.toEpochMilli(), System.currentTimeMillis());
    }

    @Test
    void theJavaTimeClockShowsTheSameTimeInAnyZone() {
        Instant before = Instant.now();
        Clock utc = Clocks.fineWall().asClock();
        Clock east = utc.withZone(ZoneOffset.ofHours(9));
        assertThat(east.instant()).isBetween(before, Instant.now());
        assertThat(east.getZone()).isEqualTo(ZoneOffset.ofHours(9));
        assertThat(east.withZone(ZoneOffset.UTC)).isEqualTo(utc).isNotEqualTo(east);
    }

    @Test
    void aCachedClocksTwoUnitsNeverDisagree() {
        CachedClock clock = new CachedClock(1_000_000);
        long end = System.nanoTime() + 300_000_000;
        // A refresher that never sleeps is often caught in mid-refresh, even where it shares a CPU with the reader.
        CompletableFuture<Void> refresher = CompletableFuture.runAsync(
                () -> {
                    for (long millis = 0; millis % 1_000 != 0 || System.nanoTime() < end; millis++) {
                        clock.setWall(millis * 1_000_000);
                    }
                },
                task -> new Thread(task).start());
        long disagreements = 0;
        while (!refresher.isDone()) {
            long before = clock.epochNanos();
            long millis = clock.epochMillis();
            disagreements += millis < before / 1_000_000 || millis > clock.epochNanos() / 1_000_000 ? 1 : 0;
        }
        assertThat(disagreements).isZero();
    }

    @Test
    void aCachedClockKeepsEveryDigitOfTheTime() {
        long before = JdkClock.WALL.epochNanos();
        try (CachedClock clock = Clocks.cached(Duration.ofMinutes(1))) {
            assertThat(clock.epochNanos()).isBetween(before, JdkClock.WALL.epochNanos());
        }
    }

    @Test
    void healthNamesTheClocksourceAndFindsTheCounterFast() {
        assumeTrue(works(Mechanism.COUNTER));
        ClockHealth health = Clocks.health();
        assertThat(health.clocksource()).contains(clocksource());
        assertThat(health.readNanos()).isPositive().isFinite();
        assertThat(health.isSlow()).as(health.toString()).isFalse();
    }

    @Test
    void aCachedClockMovesAndKeepsMovingOnceItsThreadIsGone() {
        CachedClock clock = Clocks.cached(Duration.ofMillis(1));
        long first = clock.monotonicNanos();
        for (int i = 0; i < 10_000 && clock.monotonicNanos() == first; i++) {
            LockSupport.parkNanos(1_000_000);
        }
        assertThat(clock.monotonicNanos()).isGreaterThan(first).isLessThanOrEqualTo(System.nanoTime());
        clock.close();
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().equals("clockbench-cached-clock"));
        long closed = System.nanoTime();
        assertThat(clock.monotonicNanos()).isGreaterThanOrEqualTo(closed);
    }

    @Test
    void aMechanismOfTheWrongKindIsRefused() {
        assertThatThrownBy(() -> Clocks.fineWall(Mechanism.JNI)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> Clocks.coarseWall(Mechanism.COUNTER)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> Clocks.cached(Duration.ZERO)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void theSelfCheckRefusesAClockThatIsAnHourOff() {
        record Late() implements FineClock {
            @Override
            public long epochNanos() {
                return JdkClock.WALL.epochNanos() - TimeUnit.HOURS.toNanos(1);
            }

            @Override
            public long monotonicNanos() {
                return System.nanoTime();
            }

            @Override
            public long toEpochNanos(long monotonicNanos) {
                return epochNanos();
            }

            @Override
            public Mechanism mechanism() {
                return Mechanism.JNI;
            }
        }
        assertThatThrownBy(() -> SelfCheck.coarse(new Late())).hasMessageContaining("disagrees");
    }

    @Test
    @Tag("process")
    void offLinuxEachMechanismSaysWhyItIsUnavailable() throws IOException {
        Process witness = new ProcessBuilder(
                        System.getProperty("java.home") + "/bin/java",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "-Dos.name=Plan 9",
                        ClockWitness.class.getName(),
                        "agree",
                        "!JNI",
                        "!JNA",
                        "!FFM",
                        "!KERNEL_PAGE",
                        "!COUNTER")
                .start();
        assertThat(witness.inputReader().lines()).hasSize(5).allMatch(line -> line.contains("needs Linux"));
    }
}

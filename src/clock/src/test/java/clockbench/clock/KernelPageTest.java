package clockbench.clock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The readers on pages made by hand, in states that a real kernel shows only by chance. */
class KernelPageTest {
    private static final PageLayout LAYOUT = new PageLayout(0, 120, true);

    private final Memory memory = new Memory(4096);
    private final KernelPage page = new KernelPage(Pointer.nativeValue(memory), LAYOUT, 0);

    @BeforeEach
    void clear() {
        assumeTrue(ClocksTest.works(Mechanism.JNI));
        memory.clear();
    }

    @Test
    void aSequenceThatStaysOddFailsTheReadInsteadOfSpinning() {
        memory.setInt(0, 1);
        memory.setInt(4, 1);
        assertThat(page.coarseNanos(ClockPair.MONOTONIC_COARSE)).isEqualTo(KernelPage.FAILED);
        assertThat(page.fineNanos(ClockPair.MONOTONIC, false)).isEqualTo(KernelPage.FAILED);
        assertThat(page.coarseEpochMillis(page.address())).isCloseTo(System.currentTimeMillis(), within(60_000L));
    }

    @Test
    void millisecondsAreExactAtEveryBoundary() {
        memory.setLong(120, 1_800_000_000);
        for (long nanos = 1_000_000; nanos <= 1_000_000_000; nanos += 1_000_000) {
            for (long edge : new long[] {nanos - 1_000_000, nanos - 1}) {
                memory.setLong(128, edge);
                assertThat(page.coarseEpochMillis(page.address())).isEqualTo(1_800_000_000_000L + edge / 1_000_000);
            }
        }
    }

    @Test
    void aNamespaceShiftsOnlyTheMonotonicClock() {
        memory.setLong(120, 50);
        memory.setLong(136, 7);
        KernelPage shifted = new KernelPage(page.address(), LAYOUT, 1_000_000_000);
        assertThat(shifted.coarseNanos(ClockPair.REALTIME_COARSE)).isEqualTo(50_000_000_000L);
        assertThat(shifted.coarseNanos(ClockPair.MONOTONIC_COARSE)).isEqualTo(8_000_000_000L);
        assertThat(shifted.wallOffsetNanos()).isEqualTo(42_000_000_000L);
    }

    @Test
    void aYearOfUptimeDoesNotOverflowAndAStalePageIsRefused() {
        assumeTrue(ClocksTest.works(Mechanism.COUNTER));
        KernelPage real = PageFinder.Outcome.HERE.page();
        long year = TimeUnit.DAYS.toSeconds(365);
        memory.setInt(4, 1);
        memory.setInt(LAYOUT.mult(), -1); // The largest multiplier: just under a nanosecond per cycle.
        memory.setInt(LAYOUT.mult() + 4, 32);
        memory.setLong(LAYOUT.entry(ClockPair.MONOTONIC), year);
        long reading = KernelPage.FAILED;
        for (int i = 0; i < 10 && reading == KernelPage.FAILED; i++) {
            memory.setLong(8, RawMemory.getLong(real.address() + real.layout().seq() + 8));
            reading = page.fineNanos(ClockPair.MONOTONIC, false);
        }
        assertThat(reading - year * 1_000_000_000).isBetween(0L, 1L << 31);
        memory.setLong(8, memory.getLong(8) - (1L << 40));
        assertThat(page.fineNanos(ClockPair.MONOTONIC, false)).isEqualTo(KernelPage.FAILED);
    }

    @Test
    void aPageOfAnotherLayoutIsNotRecognised() {
        assertThatThrownBy(() -> PageFinder.recognise(page.address(), page.address() + 4096))
                .hasMessageContaining("no known layout");
    }

    @Test
    void anUnmappedPageIsNeverTouched() {
        assertThatThrownBy(() -> PageFinder.recognise(4096, 8192)).hasMessageContaining("not readable");
    }
}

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
    private final long head = Pointer.nativeValue(memory);

    @BeforeEach
    void clear() {
        assumeTrue(ClocksTest.works(Mechanism.JNI));
        memory.clear();
    }

    @Test
    void aSequenceThatStaysOddFailsTheReadInsteadOfSpinning() {
        memory.setInt(0, 1);
        memory.setInt(4, 1);
        assertThat(PageReads.wallOffsetNanos(head, 120, 136)).isEqualTo(PageReads.FAILED);
        assertThat(NativeReads.counterNanos(
                        head, head + LAYOUT.scale(), head + LAYOUT.entry(ClockPair.MONOTONIC), false))
                .isEqualTo(PageReads.FAILED);
        assertThat(PageReads.coarseEpochMillis(head, 120)).isCloseTo(System.currentTimeMillis(), within(60_000L));
    }

    @Test
    void millisecondsAreExactAtEveryBoundary() {
        memory.setLong(120, 1_800_000_000);
        for (long nanos = 1_000_000; nanos <= 1_000_000_000; nanos += 1_000_000) {
            for (long edge : new long[] {nanos - 1_000_000, nanos - 1}) {
                memory.setLong(128, edge);
                assertThat(PageReads.coarseEpochMillis(head, 120)).isEqualTo(1_800_000_000_000L + edge / 1_000_000);
            }
        }
    }

    @Test
    void aNamespaceShiftsOnlyTheMonotonicClock() {
        memory.setLong(120, 50);
        memory.setLong(136, 7);
        assertThat(PageReads.coarseNanos(head, 120, 0, ClockPair.REALTIME_COARSE))
                .isEqualTo(50_000_000_000L);
        assertThat(PageReads.coarseNanos(head, 136, 1_000_000_000, ClockPair.MONOTONIC_COARSE))
                .isEqualTo(8_000_000_000L);
        assertThat(PageReads.wallOffsetNanos(head, 120, 136)).isEqualTo(43_000_000_000L);
    }

    @Test
    void aYearOfUptimeDoesNotOverflowAndAStalePageIsRefused() {
        assumeTrue(ClocksTest.works(Mechanism.COUNTER));
        KernelPage real = PageFinder.Outcome.HERE.page;
        long year = TimeUnit.DAYS.toSeconds(365);
        memory.setInt(4, 1);
        memory.setInt(LAYOUT.scale(), -1); // The largest multiplier: just under a nanosecond per cycle.
        memory.setInt(LAYOUT.scale() + 4, 32);
        memory.setLong(LAYOUT.entry(ClockPair.MONOTONIC), year);
        long reading = PageReads.FAILED;
        for (int i = 0; i < 10 && reading == PageReads.FAILED; i++) {
            memory.setLong(8, RawMemory.getLong(real.head + 8));
            reading = NativeReads.counterNanos(
                    head, head + LAYOUT.scale(), head + LAYOUT.entry(ClockPair.MONOTONIC), false);
        }
        assertThat(reading - year * 1_000_000_000).isBetween(0L, 1L << 31);
        memory.setLong(8, memory.getLong(8) - (1L << 40));
        assertThat(NativeReads.counterNanos(
                        head, head + LAYOUT.scale(), head + LAYOUT.entry(ClockPair.MONOTONIC), false))
                .isEqualTo(PageReads.FAILED);
    }

    @Test
    void aPageOfAnotherLayoutIsNotRecognised() {
        assertThatThrownBy(() -> PageFinder.recognise(head, head + 4096)).hasMessageContaining("no known layout");
    }

    @Test
    void anUnmappedPageIsNeverTouched() {
        assertThatThrownBy(() -> PageFinder.recognise(4096, 8192)).hasMessageContaining("not readable");
    }
}

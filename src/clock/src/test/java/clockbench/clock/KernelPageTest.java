package clockbench.clock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The readers on pages made by hand, in states that a real kernel shows only by chance. */
class KernelPageTest {
    private static final PageLayout LAYOUT = new PageLayout(0, 120, true);
    private static final int WALL = LAYOUT.entry(ClockPair.REALTIME_COARSE);
    private static final int FINE = LAYOUT.entry(ClockPair.MONOTONIC);
    private static final long SECONDS = 7;
    private static final long HALF_WRITTEN_SECONDS = 9;

    private final Memory memory = new Memory(4096);
    private final long head = Pointer.nativeValue(memory);

    @BeforeEach
    void clear() {
        assumeTrue(ClocksTest.works(Mechanism.JNI));
        memory.clear();
    }

    /** Each of these gives SECONDS from the page, and something else where it turns to the kernel or fails. */
    private List<LongSupplier> readers() {
        assumeTrue(ClocksTest.works(Mechanism.COUNTER));
        memory.setInt(4, 1);
        memory.setLong(WALL, SECONDS);
        memory.setLong(FINE, SECONDS);
        return List.of(
                () -> PageReads.coarseEpochMillis(head, WALL) / 1_000,
                () -> PageReads.coarseNanos(head, WALL, 0, ClockPair.REALTIME_COARSE) / 1_000_000_000,
                () -> PageReads.wallOffsetNanos(head, WALL, WALL + 16) / 1_000_000_000,
                () -> NativeReads.counterNanos(head, LAYOUT.scale(), FINE, false) / 1_000_000_000,
                () -> NativeReads.counterNanos(head, LAYOUT.scale(), FINE, true) / 1_000_000_000);
    }

    private static long lastCycle() {
        return RawMemory.getLong(PageFinder.Outcome.HERE.page.head + 8);
    }

    /** A counter read also fails once the page's cycle count is stale, so the count is renewed for each of some tries. */
    private boolean answersFromThePage(LongSupplier reader) {
        return Stream.generate(() -> {
                    memory.setLong(8, lastCycle());
                    return reader.getAsLong();
                })
                .limit(10)
                .anyMatch(seconds -> seconds == SECONDS);
    }

    @Test
    void anOddSequenceFailsTheReadThatAnEvenOnePasses() {
        List<LongSupplier> readers = readers();
        memory.setInt(0, 2);
        assertThat(readers).allMatch(this::answersFromThePage);
        memory.setInt(0, 3);
        assertThat(readers).noneMatch(this::answersFromThePage);
    }

    @Test
    void theSecondModeIsTheCounterOnlyOnArm64() {
        LongSupplier counter = readers().get(3);
        memory.setInt(4, 0);
        assertThat(answersFromThePage(counter)).isFalse();
        memory.setInt(4, 2);
        assertThat(answersFromThePage(counter))
                .isEqualTo(System.getProperty("os.arch").equals("aarch64"));
    }

    @Test
    void aSequenceThatChangesInMidReadNeverGivesAHalfWrittenTime() {
        for (LongSupplier reader : readers()) {
            long end = System.nanoTime() + 120_000_000;
            CompletableFuture<Void> writer =
                    CompletableFuture.runAsync(() -> writeUntil(end), task -> new Thread(task).start());
            long halfWritten = 0;
            while (!writer.isDone()) {
                halfWritten += reader.getAsLong() == HALF_WRITTEN_SECONDS ? 1 : 0;
            }
            writer.join();
            assertThat(halfWritten).isZero();
            assertThat(answersFromThePage(reader)).isTrue();
        }
    }

    /** Writes as the kernel does, but shows a wrong time for as long as the sequence is odd. */
    private void writeUntil(long end) {
        ByteBuffer page = memory.getByteBuffer(0, 4096).order(ByteOrder.nativeOrder());
        while (System.nanoTime() < end) {
            page.putInt(0, page.getInt(0) + 1);
            for (long seconds : new long[] {HALF_WRITTEN_SECONDS, SECONDS}) {
                VarHandle.fullFence();
                page.putLong(WALL, seconds).putLong(FINE, seconds).putLong(8, lastCycle());
                VarHandle.fullFence();
            }
            page.putInt(0, page.getInt(0) + 1);
        }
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
        long year = TimeUnit.DAYS.toSeconds(365);
        memory.setInt(4, 1);
        memory.setInt(LAYOUT.scale(), -1); // The largest multiplier: just under a nanosecond per cycle.
        memory.setInt(LAYOUT.scale() + 4, 32);
        memory.setLong(LAYOUT.entry(ClockPair.MONOTONIC), year);
        long reading = PageReads.FAILED;
        for (int i = 0; i < 10 && reading == PageReads.FAILED; i++) {
            memory.setLong(8, lastCycle());
            reading = NativeReads.counterNanos(head, LAYOUT.scale(), LAYOUT.entry(ClockPair.MONOTONIC), false);
        }
        assertThat(reading - year * 1_000_000_000).isBetween(0L, 1L << 31);
        memory.setLong(8, memory.getLong(8) - (1L << 40));
        assertThat(NativeReads.counterNanos(head, LAYOUT.scale(), LAYOUT.entry(ClockPair.MONOTONIC), false))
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

package clockbench.probe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import clockbench.clock.ClockUnavailableException;
import clockbench.clock.Clocks;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;

/** Each probe meets a clock that was made faulty on purpose, and a sound one. */
class ProbesTest {
    private static final Duration BRIEF = Duration.ofMillis(30);

    static void needsShim() {
        try {
            Kernel.require();
        } catch (ClockUnavailableException e) {
            assumeTrue(false, e.getMessage());
        }
    }

    @Test
    void seccompCatchesAClockThatAlwaysEntersTheKernel() {
        needsShim();
        int processCpuTime = 2;
        assumeTrue(ReadPath.bySeccomp(processCpuTime).isPresent());
        assertThat(ReadPath.bySeccomp(processCpuTime)).contains("syscall");
        assertThat(ReadPath.bySeccomp(Kernel.MONOTONIC_COARSE)).contains("vdso");
    }

    @Test
    void timingCatchesAReadAsDearAsASystemCall() {
        needsShim();
        LongSupplier forced = () -> Kernel.syscallNanos(Kernel.MONOTONIC);
        assertThat(ReadPath.byTiming(() -> forced.getAsLong() + forced.getAsLong(), forced))
                .isEqualTo("syscall");
        assertThat(ReadPath.byTiming(() -> 0, forced)).isEqualTo("vdso");
        assertThat(ReadPath.byCost(91)).isEmpty();
    }

    @Test
    void agreementCatchesAClockThatIsAheadOrBehind() {
        AtomicLong time = new AtomicLong();
        assertThat(Agreement.of(time::incrementAndGet, time::incrementAndGet).worstNanos)
                .isZero();
        assertThat(Agreement.of(() -> time.incrementAndGet() + 51, time::incrementAndGet).mostNanos)
                .isEqualTo(50);
        AtomicLong reads = new AtomicLong();
        Agreement once = Agreement.of(
                () -> time.incrementAndGet() - (reads.incrementAndGet() == 7 ? 901 : 0), time::incrementAndGet);
        assertThat(new long[] {once.mostNanos, once.worstNanos}).containsExactly(0, 900);
    }

    @Test
    void orderCountsEveryBackwardStepAndTheLargest() {
        AtomicLong reads = new AtomicLong();
        Order order = Order.withinThread(
                () -> reads.incrementAndGet() - (reads.get() == 100 ? 41 : reads.get() == 200 ? 8 : 0), BRIEF);
        assertThat(new long[] {order.steps, order.largestNanos, order.reads}).containsExactly(2, 40, reads.get());
        assertThat(Order.withinThread(System::nanoTime, BRIEF).steps).isZero();
    }

    @Test
    void orderCatchesOneCpuThatRunsBehind() {
        needsShim();
        assumeTrue(Runtime.getRuntime().availableProcessors() > 1 && Kernel.mayRunOn(0));
        ThreadLocal<Long> skew = ThreadLocal.withInitial(() -> Kernel.mayRunOn(0) ? 60_000_000_000L : 0);
        LongSupplier skewed = () -> System.nanoTime() - skew.get();
        assertThat(Order.withinThread(skewed, BRIEF).steps).isZero();
        assertThat(Order.acrossCpus(skewed, Duration.ofMillis(300)).largestNanos)
                .isBetween(50_000_000_000L, 60_000_000_000L);
        assertThat(Order.acrossCpus(System::nanoTime, BRIEF).steps).isZero();
    }

    @Test
    void stalenessCatchesAClockThatStopped() {
        AtomicLong now = new AtomicLong();
        assertThat(Staleness.largestLagNanos(() -> 0, () -> now.getAndAdd(1_000_000), BRIEF))
                .isEqualTo(30_000_000);
        assertThat(Staleness.largestLagNanos(System::nanoTime, System::nanoTime, BRIEF))
                .isZero();
    }

    @Test
    void rateCatchesAClockThatRunsFast() {
        AtomicLong now = new AtomicLong();
        Rate rate = new Rate(() -> now.get() + now.get() / 500, () -> 3 * now.get());
        now.set(1_000_000_000);
        assertThat(rate.ppm(3e9)).isCloseTo(2_000, within(0.01));
    }

    @Test
    void theProfileShowsABluntStepAndAStallInEveryTwoHundredthRead() {
        AtomicLong now = new AtomicLong();
        AtomicLong reads = new AtomicLong();
        LongSupplier faulty = () -> now.addAndGet(reads.incrementAndGet() % 200 == 0 ? 2_000 : 30) / 100 * 100;
        ClockProfile profile = new Profiler(() -> now.addAndGet(7), 1)
                .profile(ProbedClock.nanos(faulty, Clocks.fineMonotonic()), BRIEF);
        assertThat(profile).isEqualTo(new ClockProfile(100, 1, 30, 30, 2_000, 2_000, 2_000));
    }

    @Test
    void theProfileOfAWaitShowsThatEveryFiftiethEndsLate() {
        AtomicLong now = new AtomicLong();
        AtomicLong waits = new AtomicLong();
        ProbedClock wait = ProbedClock.waiting(() -> now.addAndGet(waits.incrementAndGet() % 50 == 0 ? 2_000 : 160));
        double none = Double.NaN;
        assertThat(new Profiler(now::get, 1_000).profile(wait, BRIEF))
                .isEqualTo(new ClockProfile(none, none, 160_000, 2_000_000, none, none, 2_000_000));
    }

    @Test
    void aStopwatchWhoseCostChangesIsNotBilledToTheClock() {
        AtomicLong now = new AtomicLong();
        AtomicLong looks = new AtomicLong();
        LongSupplier slowingDown = () -> now.addAndGet(7 + looks.incrementAndGet() / 1_000);
        ClockProfile profile = new Profiler(slowingDown, 1)
                .profile(ProbedClock.nanos(() -> now.addAndGet(30), Clocks.fineMonotonic()), BRIEF);
        assertThat(profile.p50()).isBetween(30.0, 31.0);
        assertThat(profile.max()).isBetween(30.0, 31.0);
    }
}

package clockbench.bench;

import clockbench.probe.Kernel;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/**
 * The cost of one read of each clock. Read every row against {@link #baseline}.
 *
 * <p>The library's clocks are called as a user calls them, through an interface in a static final field. Each has
 * a class of its own, so that a fork loads one mechanism, and one that is unavailable stops only its own benchmark.
 *
 * <p>The annotations are the defaults of {@code clockbench jmh}; a run sets shorter ones.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(3)
public class ClockBenchmarks {
    /** The harness's own loop. */
    @Benchmark
    public void baseline() {}

    @Benchmark
    public long currentTimeMillis() {
        return System.currentTimeMillis();
    }

    @Benchmark
    public long nanoTime() {
        return System.nanoTime();
    }

    /** Returning the Instant makes it escape, so its allocation is part of the cost. */
    @Benchmark
    public Instant instantNow() {
        return Instant.now();
    }

    @Benchmark
    public long coarseJni() {
        return States.Jni.CLOCK.epochMillis();
    }

    @Benchmark
    public long coarseJna() {
        return States.Jna.CLOCK.epochMillis();
    }

    @Benchmark
    public long coarseKernelPage() {
        return States.KernelPage.CLOCK.epochMillis();
    }

    /** The price of the crossing alone, which every JNI row includes. */
    @Benchmark
    public long emptyJni(States.Shim loaded) {
        return Kernel.nothing();
    }

    /** JNA as it is most often written: a proxy that works out the types on every call. */
    @Benchmark
    public long coarseJnaInterface(States.JnaInterface state) {
        state.libc.clock_gettime(Kernel.REALTIME_COARSE, state.timespec);
        return state.timespec[0] * 1000 + state.timespec[1] / 1_000_000;
    }

    @Benchmark
    public long coarseFfm() {
        return States.Ffm.CLOCK.epochMillis();
    }

    /** This row flatters the clock: the thread that refreshes it is not billed. */
    @Benchmark
    public long coarseCached(States.Cached state) {
        return state.clock.epochMillis();
    }

    @Benchmark
    public long fineCounter() {
        return States.Counter.CLOCK.monotonicNanos();
    }

    @Benchmark
    public long fineCounterOrdered() {
        return States.OrderedCounter.CLOCK.monotonicNanos();
    }

    /** A span's start timestamp and duration, as tracers take them. */
    @Benchmark
    public void spanJdk(Blackhole span) {
        span.consume(System.currentTimeMillis());
        long start = System.nanoTime();
        span.consume(System.nanoTime() - start);
    }

    @Benchmark
    public void spanCounter(Blackhole span) {
        long start = States.Counter.CLOCK.monotonicNanos();
        span.consume(States.Counter.CLOCK.toEpochNanos(start));
        span.consume(States.Counter.CLOCK.nanosSince(start));
    }

    /** Where this costs as much as {@link #syscallMonotonic}, the vDSO is not serving reads. */
    @Benchmark
    public long libcMonotonic(States.Shim loaded) {
        return Kernel.libcNanos(Kernel.MONOTONIC);
    }

    @Benchmark
    public long syscallMonotonic(States.Shim loaded) {
        return Kernel.syscallNanos(Kernel.MONOTONIC);
    }

    /** A system call under every clocksource. */
    @Benchmark
    public long threadCpuTime(States.Threads state) {
        return state.bean.getCurrentThreadCpuTime();
    }
}

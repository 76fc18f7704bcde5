package sample;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Four habits of a team's code that are hard on a judge, with a short warm-up and the default heap. With {@code work} at 2,
 * each does everything twice, except {@link #stalling}, which only stalls for longer: its fastest iteration stays as it was.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 5, time = 100, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
public class HabitsBenchmark {
    private static final int TOKENS = 100;
    private static final int CALLS_BETWEEN_STALLS = 50_000;
    private static final long STALL_NANOS = 10_000_000;
    private static final AtomicLong SHARED = new AtomicLong();

    @Param({"1", "2"})
    public int work;

    private long calls;

    @Benchmark
    public void steady() {
        for (int i = 0; i < work; i++) {
            Blackhole.consumeCPU(TOKENS);
        }
    }

    @Benchmark
    public void allocating(Blackhole sink) {
        for (int i = 0; i < work; i++) {
            sink.consume(new long[32]);
            sink.consume("order-" + (1_000_000 + (calls++ & 0xFFFF)));
        }
    }

    /** Sleeps about as long as it works at 200 ns a call, or three times as long, which doubles its mean. */
    @Benchmark
    public void stalling() {
        Blackhole.consumeCPU(TOKENS);
        if (++calls % CALLS_BETWEEN_STALLS == 0) {
            LockSupport.parkNanos((2L * work - 1) * STALL_NANOS);
        }
    }

    @Benchmark
    @Threads(2)
    public void twoThreads() {
        for (int i = 0; i < work; i++) {
            Blackhole.consumeCPU(TOKENS);
            SHARED.incrementAndGet();
        }
    }
}

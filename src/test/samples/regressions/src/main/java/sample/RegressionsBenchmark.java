package sample;

import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Group;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/** Benchmarks that a {@link Change} makes slower, each in its own way. Every one does {@code sample.work} times the work. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 5, time = 100, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
public class RegressionsBenchmark {
    private static final int TOKENS = Change.work(200);
    private static final int KEYS = Change.work(200);
    private static final int ARRAYS = Change.work(10) * (int) Change.number("garbage", 1);
    private static final int READ_TOKENS = (int) (TOKENS * Change.number("read", 1));
    private static final int WRITE_TOKENS = (int) (50 * TOKENS * Change.number("write", 1));
    private static final long SLEEP_NANOS = (long) (1e6 * Change.number("sleepMillis", 0));
    private static final int CALLS_BETWEEN_SLEEPS = 50_000;
    private static final ReentrantLock SHARED_LOCK = new ReentrantLock();

    private final ReentrantLock lock = Change.number("sharedLock", 0) > 0 ? SHARED_LOCK : new ReentrantLock();
    private long calls;

    /** Starts {@code sample.threads} threads that never rest. */
    @State(Scope.Benchmark)
    public static class Background {
        @Setup
        public void start() {
            for (int i = 0; i < Change.number("threads", 0); i++) {
                Thread busy = new Thread(() -> Blackhole.consumeCPU(Long.MAX_VALUE));
                busy.setDaemon(true);
                busy.start();
            }
        }
    }

    @Benchmark
    public void steady() {
        Blackhole.consumeCPU(TOKENS);
    }

    @Benchmark
    public Map<Integer, Integer> treeMap() {
        Map<Integer, Integer> map = new TreeMap<>();
        for (int i = 0; i < KEYS; i++) {
            map.put(i * 7919 % 10_007, i);
        }
        return map;
    }

    @Benchmark
    public void busyThreads(Background started) {
        Blackhole.consumeCPU(TOKENS);
    }

    /** Sleeps for {@code sample.sleepMillis} after about every 20 ms of work, so most iterations have no sleep. */
    @Benchmark
    public void rareSleep() {
        Blackhole.consumeCPU(TOKENS);
        if (++calls % CALLS_BETWEEN_SLEEPS == 0) {
            LockSupport.parkNanos(SLEEP_NANOS);
        }
    }

    /** Each thread has a lock of its own, unless {@code sample.sharedLock} is 1. */
    @Benchmark
    @Threads(2)
    public void locking() {
        lock.lock();
        try {
            Blackhole.consumeCPU(TOKENS);
        } finally {
            lock.unlock();
        }
    }

    /** Makes {@code sample.garbage} times the garbage. */
    @Benchmark
    public void garbage(Blackhole sink) {
        for (int i = 0; i < ARRAYS; i++) {
            sink.consume(new long[32]);
        }
    }

    /** {@code sample.read} multiplies the work of this member alone. */
    @Benchmark
    @Group("uneven")
    public void read() {
        Blackhole.consumeCPU(READ_TOKENS);
    }

    /** This member does fifty times the other's work, which {@code sample.write} multiplies. */
    @Benchmark
    @Group("uneven")
    public void write() {
        Blackhole.consumeCPU(WRITE_TOKENS);
    }
}

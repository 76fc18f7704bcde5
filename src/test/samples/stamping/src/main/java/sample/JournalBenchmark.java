package sample;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Appends to a journal in memory. A dearer clock should slow {@link #stamped} and leave {@link #plain} alone. */
@State(Scope.Thread)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 5, time = 100, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
public class JournalBenchmark {
    private static final int ENTRIES = 1024;
    private static final int CHECKSUM_ROUNDS = 16;

    private final long[] stamps = new long[ENTRIES];
    private final long[] checksums = new long[ENTRIES];
    private long checksum = 1;
    private int next;

    @Benchmark
    public long stamped() {
        return write(System.nanoTime());
    }

    @Benchmark
    public long plain() {
        return write(next);
    }

    private long write(long stamp) {
        long mixed = checksum + stamp;
        for (int round = 0; round < CHECKSUM_ROUNDS; round++) {
            mixed = (mixed ^ (mixed >>> 29)) * 0x9E3779B97F4A7C15L;
        }
        stamps[next] = stamp;
        checksums[next] = mixed;
        next = (next + 1) % ENTRIES;
        checksum = mixed;
        return mixed;
    }
}

package clockbench.bench;

import clockbench.clock.CachedClock;
import clockbench.clock.Clocks;
import clockbench.clock.Mechanism;
import clockbench.clock.SpanClock;
import clockbench.clock.WallClock;
import clockbench.probe.Kernel;
import com.sun.jna.Library;
import com.sun.jna.Native;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** What the benchmarks read from. First use throws, with the reason, where its mechanism is unavailable. */
public final class States {
    private States() {}

    static final class Jni {
        static final WallClock CLOCK = Clocks.coarseWall(Mechanism.JNI);
    }

    static final class Jna {
        static final WallClock CLOCK = Clocks.coarseWall(Mechanism.JNA);
    }

    static final class Ffm {
        static final WallClock CLOCK = Clocks.coarseWall(Mechanism.FFM);
    }

    static final class KernelPage {
        static final WallClock CLOCK = Clocks.coarseWall(Mechanism.KERNEL_PAGE);
    }

    static final class Counter {
        static final SpanClock CLOCK = Clocks.fineMonotonic(Mechanism.COUNTER);
    }

    static final class OrderedCounter {
        static final SpanClock CLOCK = Clocks.fineMonotonic(Mechanism.COUNTER_ORDERED);
    }

    /** One clock for all threads, as an application would have. */
    @State(Scope.Benchmark)
    public static class Cached {
        CachedClock clock = Clocks.cached(Duration.ofMillis(1));

        @TearDown
        public void close() {
            clock.close();
        }
    }

    @State(Scope.Thread)
    public static class Shim {
        @Setup
        public void load() {
            Kernel.require();
        }
    }

    @State(Scope.Thread)
    public static class JnaInterface {
        Libc libc;
        long[] timespec = new long[2];

        @Setup
        public void load() {
            Clocks.coarseWall(Mechanism.JNA); // Throws with the reason where JNA cannot work.
            libc = Native.load(com.sun.jna.Platform.C_LIBRARY_NAME, Libc.class);
        }
    }

    @State(Scope.Thread)
    public static class Threads {
        ThreadMXBean bean = ManagementFactory.getThreadMXBean();
    }

    interface Libc extends Library {
        int clock_gettime(int clockId, long[] timespec);
    }
}

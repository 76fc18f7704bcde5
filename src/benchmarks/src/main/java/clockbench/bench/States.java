package clockbench.bench;

import clockbench.clock.CachedClock;
import clockbench.clock.Clocks;
import clockbench.clock.Mechanism;
import clockbench.probe.Kernel;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.function.LongSupplier;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The state that some benchmarks take. Setting one up throws, with the reason, where its mechanism is unavailable. */
public final class States {
    private States() {}

    /** One clock for all threads, as an application would have. Its thread stops while the fork is parked. */
    @State(Scope.Benchmark)
    public static class Cached {
        CachedClock clock;

        @Setup(Level.Iteration)
        public void start() {
            clock = Clocks.cached(Duration.ofMillis(1));
        }

        @TearDown(Level.Iteration)
        public void close() {
            clock.close();
        }
    }

    @State(Scope.Thread)
    public static class Downcalls {
        @Setup
        public void load() {
            Clocks.coarseWall(Mechanism.FFM); // Throws with the reason where this JVM makes no downcall.
            Kernel.require();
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

    @State(Scope.Thread)
    public static class OperatingSystem {
        // Not the bean's own type, whose absence would stop JMH before the reason is given.
        LongSupplier processCpuTime;

        @Setup
        public void load() {
            try {
                processCpuTime = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class)::getProcessCpuTime;
            } catch (NoClassDefFoundError e) {
                throw new NotInThisJvmException("this runtime lacks the module jdk.management");
            }
        }
    }

    interface Libc extends Library {
        int clock_gettime(int clockId, long[] timespec);
    }
}

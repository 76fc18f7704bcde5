package clockbench.hook;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * What a fork's threads did with the CPUs during one iteration. It travels to the program inside JMH's own result.
 * Times are in nanoseconds.
 */
public final class CpuUse implements Serializable {
    private static final long serialVersionUID = 1;

    /** One of JMH's measuring threads, from just before JMH's first timestamp until just after its last. */
    public static final class Worker implements Serializable {
        private static final long serialVersionUID = 1;

        /** The benchmark method that the thread ran, which in a {@code @Group} differs between threads. */
        public String method = "";

        public double operations;

        /** The time that JMH put in the score. */
        public long timedNanos;

        /** Whether JMH added up the times of single calls, to leave out a {@code Level.Invocation} fixture. */
        public boolean timedPerCall;

        public long startNanos;
        public long stopNanos;
        public long cpuNanos;

        /** The time in the queue for a CPU; NaN where the system does not count it. */
        public double waitNanos = Double.NaN;

        /** Whether the kernel took the thread off its CPU at all. If not, only a hypervisor can have stopped it. */
        public boolean leftTheCpu;
    }

    /** The fork's threads that do not measure, such as the collector's and those that the benchmark started. */
    public static final class Others implements Serializable {
        private static final long serialVersionUID = 1;

        /** The time over which they were watched, which encloses that of every worker. */
        public long watchedNanos;

        public long cpuNanos;
        public long waitNanos;

        /** Whether a thread ended meanwhile. Its counts ended with it, so those above are too low. */
        public boolean someEnded;
    }

    private final Worker[] workers;
    private final Others others;
    private final int allowedCpus;

    public CpuUse(List<Worker> workers, Others others, int allowedCpus) {
        this.workers = workers.toArray(new Worker[0]);
        this.others = others;
        this.allowedCpus = allowedCpus;
    }

    /** Returns no workers if JMH's generated code had no place for a {@link Stopwatch}. */
    public List<Worker> workers() {
        return Arrays.asList(workers);
    }

    public Others others() {
        return others;
    }

    /** Returns how many CPUs the fork may run on. A quota does not lower this. */
    public int allowedCpus() {
        return allowedCpus;
    }
}

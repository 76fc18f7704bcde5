package clockbench.turn;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/** Tells how much of an iteration JMH's worker threads spent on a CPU. Threads that all ran throughout ran together. */
final class WorkerTime {
    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final long[] workers = findWorkers();
    private long startNanos;
    private long startCpuNanos;

    /** They exist once the warm-up is over. */
    @SuppressWarnings("deprecation") // Thread.threadId needs Java 19.
    private static long[] findWorkers() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().contains("jmh-worker"))
                .mapToLong(Thread::getId)
                .toArray();
    }

    void start() {
        startCpuNanos = cpuNanos();
        startNanos = System.nanoTime();
    }

    /** Returns the mean over the workers, from 0 to about 1. */
    double runningShare() {
        double elapsedNanos = (double) (System.nanoTime() - startNanos);
        return (cpuNanos() - startCpuNanos) / elapsedNanos / workers.length;
    }

    private long cpuNanos() {
        long sum = 0;
        for (long worker : workers) {
            sum += threads.getThreadCpuTime(worker);
        }
        return sum;
    }
}

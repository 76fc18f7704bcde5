package clockbench.hook;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.Map;

/**
 * Measures what a fork's Java threads compute while it is parked, from this object's making. No benchmark method runs
 * then, so it is the work of threads that the benchmark left running. The collector and the compilers are not counted.
 */
final class BackgroundWork {
    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final Map<Long, Long> cpuNanosBefore = cpuNanosByThread();
    private final long startNanos = System.nanoTime();
    private long parkedNanos;
    private long cpuNanos;

    void stop() {
        parkedNanos = System.nanoTime() - startNanos;
        for (Map.Entry<Long, Long> thread : cpuNanosByThread().entrySet()) {
            cpuNanos += Math.max(0, thread.getValue() - cpuNanosBefore.getOrDefault(thread.getKey(), 0L));
        }
    }

    long parkedNanos() {
        return parkedNanos;
    }

    long cpuNanos() {
        return cpuNanos;
    }

    /** Leaves out the calling thread, which is JMH's main one. */
    @SuppressWarnings("deprecation") // Thread.threadId needs Java 19.
    private Map<Long, Long> cpuNanosByThread() {
        Map<Long, Long> byThread = new HashMap<>();
        for (long id : threads.isThreadCpuTimeSupported() ? threads.getAllThreadIds() : new long[0]) {
            byThread.put(id, threads.getThreadCpuTime(id));
        }
        byThread.remove(Thread.currentThread().getId());
        return byThread;
    }
}

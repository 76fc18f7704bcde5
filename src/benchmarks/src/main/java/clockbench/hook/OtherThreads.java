package clockbench.hook;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;

/**
 * Adds up the CPU time and the waits of the threads that work for a benchmark without being timed: the collector's, and
 * any that the benchmark started. JMH's own threads and the compilers are left out, since no call waits for them.
 */
final class OtherThreads {
    private static final File ALL = new File(SchedStat.PROC, "self/task");

    private final ThreadMXBean javaThreads = ManagementFactory.getThreadMXBean();
    private final Set<String> known = new HashSet<>();
    private final Map<String, SchedStat> watched = new HashMap<>();
    private long startNanos;
    private long endedBefore;

    /** Leaves out the thread that calls this. */
    synchronized void leaveOutThisThread() {
        try {
            String id =
                    new File(SchedStat.PROC, "thread-self").getCanonicalFile().getName();
            known.add(id);
            SchedStat counts = watched.remove(id);
            if (counts != null) {
                counts.close();
            }
        } catch (IOException e) {
            // A system without that link lists no threads either.
        }
    }

    synchronized void start() {
        endedBefore = endedThreads();
        readAll();
        startNanos = System.nanoTime();
    }

    /** Returns what the threads did since {@link #start}. */
    synchronized CpuUse.Others stop() {
        long watchedNanos = System.nanoTime() - startNanos;
        CpuUse.Others others = readAll();
        others.watchedNanos = watchedNanos;
        others.someEnded = endedThreads() > endedBefore;
        return others;
    }

    private long endedThreads() {
        return javaThreads.getTotalStartedThreadCount() - javaThreads.getThreadCount();
    }

    /** Returns what the threads did since the last reading. A new thread counts from its start. */
    private CpuUse.Others readAll() {
        watchNewThreads();
        CpuUse.Others sum = new CpuUse.Others();
        for (Iterator<Map.Entry<String, SchedStat>> all = watched.entrySet().iterator(); all.hasNext(); ) {
            Map.Entry<String, SchedStat> thread = all.next();
            SchedStat counts = thread.getValue();
            long cpuBefore = counts.cpuNanos();
            long waitBefore = counts.waitNanos();
            if (counts.read()) {
                sum.cpuNanos += counts.cpuNanos() - cpuBefore;
                sum.waitNanos += counts.waitNanos() - waitBefore;
            } else {
                counts.close();
                known.remove(thread.getKey());
                all.remove();
            }
        }
        return sum;
    }

    private void watchNewThreads() {
        String[] ids = ALL.list();
        for (String id : ids == null ? new String[0] : ids) {
            if (known.add(id) && !isCompiler(new File(ALL, id))) {
                SchedStat counts = SchedStat.open(new File(ALL, id));
                if (counts != null) {
                    watched.put(id, counts);
                }
            }
        }
    }

    /** Linux keeps 15 letters of a thread's name, as in "C2 CompilerThre". */
    private static boolean isCompiler(File thread) {
        try {
            return new String(Files.readAllBytes(new File(thread, "comm").toPath()), ISO_8859_1)
                    .contains(" CompilerThre");
        } catch (IOException e) {
            return false;
        }
    }
}

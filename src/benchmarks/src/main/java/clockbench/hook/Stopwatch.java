package clockbench.hook;

import java.io.File;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.results.RawResults;

/**
 * Reads a measuring thread's wait for a CPU just outside JMH's own timestamps, and inside its fixtures.
 *
 * <p>JMH has no hook there, so the program adds calls of the four public methods to the code that JMH generated. The
 * timed loop itself is a method of its own, and stays as it was.
 */
public final class Stopwatch {
    /** Under a tracer, every reading makes the thread wait, so two readings never agree. */
    private static final int MOST_READINGS = 4;

    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final ThreadLocal<Stopwatch> OF_THIS_THREAD = new ThreadLocal<>();
    private static final OtherThreads OTHERS = new OtherThreads();

    // These describe the current iteration, and are guarded by the class's lock.
    private static final List<Stopwatch> STOPPED = new ArrayList<>();
    private static int workerCount;
    private static int readyCount;
    private static CpuUse.Others others = new CpuUse.Others();

    private final @Nullable SchedStat counts = SchedStat.open(new File(SchedStat.PROC, "thread-self"));
    private RawResults results = new RawResults();
    private CpuUse.Worker use = new CpuUse.Worker();
    private boolean isReady;
    private double waitBeforeTimestamp;
    private double waitAfterTimestamp;
    private long timesRunAtStart;

    private Stopwatch() {}

    private static Stopwatch ofThisThread() {
        Stopwatch own = OF_THIS_THREAD.get();
        if (own == null) {
            own = new Stopwatch();
            OF_THIS_THREAD.set(own);
            OTHERS.leaveOutThisThread();
        }
        return own;
    }

    /** JMH's main thread calls this before it starts the workers. */
    static synchronized void beginIteration(int workers) {
        ofThisThread();
        STOPPED.clear();
        workerCount = workers;
        readyCount = 0;
    }

    /** Takes the object in which JMH will leave this thread's time and operations. */
    public static void prepare(RawResults results) {
        Stopwatch own = ofThisThread();
        own.results = results;
        own.use = new CpuUse.Worker();
        own.isReady = false;
    }

    /** Says that this thread's fixtures are done. The last thread to say so reads the others, while none is timed yet. */
    public static synchronized void ready() {
        ofThisThread().isReady = true;
        if (++readyCount == workerCount) {
            OTHERS.start();
        }
    }

    /** Comes just before the timed loop. */
    public static void start() {
        Stopwatch own = ofThisThread();
        if (!own.isReady) {
            ready(); // The threads of a single shot do not wait for each other.
        }
        own.use.cpuNanos = -cpuNanos();
        own.use.startNanos = own.timestamp();
        own.use.waitNanos = -own.waitAfterTimestamp;
        own.timesRunAtStart = own.timesRun();
    }

    /** Comes just after the timed loop of the named benchmark method. */
    public static void stop(String method) {
        Stopwatch own = ofThisThread();
        own.use.stopNanos = own.timestamp();
        own.use.waitNanos += own.waitBeforeTimestamp;
        long cpuNanos = cpuNanos();
        own.use.cpuNanos += cpuNanos;
        if (cpuNanos < 0) {
            own.use.waitNanos = Double.NaN; // A virtual thread has no counts of its own.
        }
        own.use.leftTheCpu = own.timesRun() > own.timesRunAtStart;
        own.use.method = method;
        stopped(own);
    }

    private static synchronized void stopped(Stopwatch worker) {
        STOPPED.add(worker);
        if (STOPPED.size() == workerCount) {
            others = OTHERS.stop();
        }
    }

    /** JMH's main thread calls this once the workers are done. */
    static synchronized CpuUse endIteration(int allowedCpus) {
        List<CpuUse.Worker> workers = new ArrayList<>();
        for (Stopwatch worker : STOPPED) {
            worker.use.timedNanos = worker.results.getTime();
            worker.use.timedPerCall = worker.results.realTime > 0;
            worker.use.operations = measuredOperations(worker.results);
            workers.add(worker.use);
        }
        return new CpuUse(workers, others, allowedCpus);
    }

    /** The field is a long in some versions of JMH, and a double in others. */
    private static double measuredOperations(RawResults results) {
        try {
            return RawResults.class.getField("measuredOps").getDouble(results);
        } catch (ReflectiveOperationException e) {
            return Double.NaN;
        }
    }

    /** Reads the wait on both sides of the clock until the two agree, so that no wait falls between them unseen. */
    private long timestamp() {
        long nanos;
        int readings = 1;
        waitAfterTimestamp = waitNanos();
        do {
            waitBeforeTimestamp = waitAfterTimestamp;
            nanos = System.nanoTime();
            waitAfterTimestamp = waitNanos();
        } while (waitAfterTimestamp > waitBeforeTimestamp && ++readings < MOST_READINGS);
        return nanos;
    }

    private double waitNanos() {
        return counts != null && counts.read() ? (double) counts.waitNanos() : Double.NaN;
    }

    private long timesRun() {
        return counts == null ? 0 : counts.timesRun();
    }

    /** Returns -1 where the JVM cannot tell. */
    private static long cpuNanos() {
        return THREADS.isCurrentThreadCpuTimeSupported() ? THREADS.getCurrentThreadCpuTime() : -1;
    }
}

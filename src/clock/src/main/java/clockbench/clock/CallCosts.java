package clockbench.clock;

import java.io.IOException;
import java.io.RandomAccessFile;

/**
 * Times {@code nanoTime} and a system call by turns, each by its fastest batch. A batch takes microseconds, so most are
 * not interrupted even on a busy machine, and other work can only make one slower.
 */
final class CallCosts {
    private static final int BATCH = 32;
    private static final int MIN_TURNS = 3;
    private static final int MAX_TURNS = 300;
    private static final long BUDGET_NANOS = 3_000_000;

    /** Ends a batch on a clock that a test harness has frozen. */
    private static final int MAX_CALLS = 1 << 17;

    double readNanos = Double.POSITIVE_INFINITY;
    double systemCallNanos = Double.POSITIVE_INFINITY;

    private final long start = System.nanoTime();

    private CallCosts() {}

    /** The system call is {@code lseek}, the simplest that Java can make. */
    static CallCosts of(RandomAccessFile seekable) throws IOException {
        CallCosts costs = new CallCosts();
        for (int turn = 0; costs.goesOn(turn); turn++) {
            costs.systemCallNanos = Math.min(costs.systemCallNanos, timeSeeks(seekable));
            costs.readNanos = Math.min(costs.readNanos, timeReads());
        }
        return costs;
    }

    static double ofReadAlone() {
        CallCosts costs = new CallCosts();
        for (int turn = 0; costs.goesOn(turn); turn++) {
            costs.readNanos = Math.min(costs.readNanos, timeReads());
        }
        return costs.readNanos;
    }

    private boolean goesOn(int turn) {
        long elapsed = System.nanoTime() - start;
        return turn < MIN_TURNS || (turn < MAX_TURNS && elapsed > 0 && elapsed < BUDGET_NANOS);
    }

    /** Runs from one change of the clock to a later one, so that a clocksource as coarse as jiffies can time it too. */
    private static double timeReads() {
        long first = nextReading();
        long last = first;
        int calls = 0;
        while (calls < BATCH || (last == first && calls < MAX_CALLS)) {
            last = System.nanoTime();
            calls++;
        }
        return (double) (last - first) / calls;
    }

    private static double timeSeeks(RandomAccessFile seekable) throws IOException {
        long first = nextReading();
        long last = first;
        int calls = 0;
        for (; last == first && calls < MAX_CALLS; calls += BATCH) {
            for (int i = 0; i < BATCH; i++) {
                seekable.getFilePointer();
            }
            last = System.nanoTime();
        }
        return (double) (last - first) / calls;
    }

    private static long nextReading() {
        long before = System.nanoTime();
        long now = before;
        for (int calls = 0; now == before && calls < MAX_CALLS; calls++) {
            now = System.nanoTime();
        }
        return now;
    }
}

package clockbench.hook;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;

/**
 * Interrupts a worker that is left waiting for partners who have finished the iteration, such as a queue's consumer.
 * Plain JMH does so at its time-out, which is too long to spend on every iteration. Once one worker has finished, none is
 * being timed any more, so no score changes.
 */
final class StrandedWorkers {
    /** A last call may just be slow, and a benchmark that never blocks need not expect an interrupt. */
    private static final long FIRST_PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(2);

    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
    private static final long NEVER = Long.MAX_VALUE;

    private long patienceNanos = FIRST_PATIENCE_NANOS;
    private long startNanos;
    private long dueAfterNanos = NEVER;
    private boolean oneHadFinished;

    static StrandedWorkers watch() {
        StrandedWorkers stranded = new StrandedWorkers();
        Thread watcher = new Thread(() -> {
            while (true) {
                LockSupport.parkNanos(stranded.look());
            }
        });
        watcher.setDaemon(true);
        watcher.start();
        return stranded;
    }

    synchronized void iterationBegins(long lengthNanos) {
        startNanos = System.nanoTime();
        dueAfterNanos = lengthNanos + patienceNanos;
        oneHadFinished = false;
    }

    synchronized void iterationEnds() {
        dueAfterNanos = NEVER;
    }

    /** Returns how long to wait before the next look. The last calls get as long again as the iteration had taken. */
    private synchronized long look() {
        long elapsed = System.nanoTime() - startNanos;
        if (elapsed > dueAfterNanos) {
            Map<Thread, StackTraceElement[]> stacks = Thread.getAllStackTraces();
            boolean oneHasFinished = stacks.values().stream().anyMatch(StrandedWorkers::hasFinished);
            if (oneHadFinished && oneHasFinished) {
                patienceNanos = POLL_NANOS;
                stacks.entrySet().stream()
                        .filter(thread -> isStillCalling(thread.getValue()))
                        .forEach(thread -> thread.getKey().interrupt());
            }
            oneHadFinished = oneHasFinished;
            dueAfterNanos = 2 * elapsed;
        }
        return patienceNanos == POLL_NANOS ? POLL_NANOS : patienceNanos / 4;
    }

    private static boolean isStillCalling(StackTraceElement[] stack) {
        return holds(stack, frame -> frame.getClassName().endsWith("_jmhTest")) && !hasFinished(stack);
    }

    private static boolean hasFinished(StackTraceElement[] stack) {
        return holds(stack, frame -> frame.getMethodName().equals("preTearDown"));
    }

    private static boolean holds(StackTraceElement[] stack, Predicate<StackTraceElement> frame) {
        return Arrays.stream(stack).anyMatch(frame);
    }
}

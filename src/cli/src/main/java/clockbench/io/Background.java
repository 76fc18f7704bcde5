package clockbench.io;

import clockbench.error.WorkFailedException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Work on a thread that does not keep the JVM alive, and waits for it that have a limit. */
public final class Background {
    private Background() {}

    public static <T> FutureTask<T> start(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
        return task;
    }

    public static <T> T await(Future<T> task, Duration limit) throws ExecutionException, TimeoutException {
        try {
            return task.get(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new WorkFailedException("the work was interrupted", e);
        }
    }

    public static void pause(Duration time) {
        awaitEnd(new CompletableFuture<>(), time);
    }

    /** Waits for the work to end, well or badly, or for the limit. */
    static void awaitEnd(Future<?> task, Duration limit) {
        try {
            await(task, limit);
        } catch (ExecutionException | TimeoutException e) {
            // The caller looks at what came of it.
        }
    }
}

package clockbench.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/** Child processes that do not outlive this JVM. */
public final class Child {
    private static final AtomicBoolean WATCHING = new AtomicBoolean();
    private static volatile boolean stopping;

    private Child() {}

    public record Ended(int status, String output) {}

    public static Ended run(ProcessBuilder builder) throws IOException {
        killAllAtExit();
        Process process = builder.start();
        try (InputStream output = process.getInputStream()) {
            String text = new String(output.readAllBytes(), UTF_8);
            return new Ended(process.onExit().join().exitValue(), text);
        }
    }

    /** Covers JMH's forks too. */
    public static void killAllAtExit() {
        if (!WATCHING.getAndSet(true)) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                stopping = true;
                ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
            }));
        }
    }

    /** A child that died because this JVM is exiting is no failure to report, so the caller waits for the end. */
    static void holdIfStopping() {
        while (stopping) {
            LockSupport.park();
        }
    }

    /**
     * Exits when the driver does, since one that was killed alone cannot stop its round. It is named by its number
     * because it may have died while this JVM was starting.
     */
    public static void exitWithDriver(long pid) {
        Thread watcher = new Thread(() -> {
            while (descendsFrom(ProcessHandle.current(), pid)) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(500));
            }
            System.exit(3);
        });
        watcher.setDaemon(true);
        watcher.start();
    }

    /** A dead process that nobody has waited for still counts as alive, but it has lost its children. */
    private static boolean descendsFrom(ProcessHandle process, long pid) {
        return process.parent()
                .filter(parent -> parent.pid() == pid || descendsFrom(parent, pid))
                .isPresent();
    }
}

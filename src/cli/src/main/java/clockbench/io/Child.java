package clockbench.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** The one way to start, await and kill a process. A child outlives neither its time limit nor this JVM. */
public final class Child implements AutoCloseable {
    /** How long a process has to tidy up when asked to end, and its output to close once it has. */
    private static final Duration GRACE = Duration.ofSeconds(1);

    private static final Set<ProcessHandle> SPARED = ConcurrentHashMap.newKeySet();
    private static final List<Runnable> AT_EXIT = new CopyOnWriteArrayList<>();
    private static boolean watching;
    private static volatile boolean stopping;

    private final Process process;
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private final FutureTask<Long> reading;

    /**
     * How a process ended.
     *
     * @param output its standard output, with its errors if the builder merges them
     */
    public record Ended(int status, String output) {}

    private Child(Process process) {
        this.process = process;
        reading = Background.start(() -> process.getInputStream().transferTo(output));
    }

    /** Runs a process to its end, with no input. At the limit it is killed, with its descendants. */
    public static Ended run(ProcessBuilder builder, Duration limit) throws IOException, TimeoutException {
        try (Child child = start(builder)) {
            return child.await(limit);
        }
    }

    public static Child start(ProcessBuilder builder) throws IOException {
        return start(builder, false);
    }

    /** Starts a process whose job is to tidy up after this JVM, and so is not killed with it. */
    public static Child startToOutliveUs(ProcessBuilder builder) throws IOException {
        return start(builder, true);
    }

    private static Child start(ProcessBuilder builder, boolean spared) throws IOException {
        killAllAtExit();
        if (!spared) {
            holdIfStopping();
        }
        synchronized (SPARED) {
            Process process = builder.start();
            if (spared) {
                SPARED.add(process.toHandle());
            }
            return new Child(process);
        }
    }

    public OutputStream input() {
        return process.getOutputStream();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    /** Closes its input, and waits for its end. A time-out leaves it running. */
    public Ended await(Duration limit) throws IOException, TimeoutException {
        input().close();
        Background.awaitEnd(process.onExit(), limit);
        if (!SPARED.contains(process.toHandle())) {
            holdIfStopping();
        }
        if (process.isAlive()) {
            throw new TimeoutException();
        }
        Background.awaitEnd(reading, GRACE); // A descendant, such as a kept ssh connection, may hold the pipe open.
        return new Ended(process.exitValue(), output.toString(UTF_8));
    }

    /** Kills it and its descendants, if it still runs. */
    @Override
    public void close() {
        if (process.isAlive()) {
            kill(Stream.of(process.toHandle()));
        }
    }

    /** Kills every child. It covers JMH's forks, whose processes JMH keeps to itself. */
    public static void killAll() {
        synchronized (SPARED) {
            kill(ProcessHandle.current().children().filter(child -> !SPARED.contains(child)));
        }
    }

    /** Asks first, so that git, for one, takes its lock files away. */
    private static void kill(Stream<ProcessHandle> roots) {
        List<ProcessHandle> all = roots.flatMap(root -> Stream.concat(Stream.of(root), root.descendants()))
                .toList();
        all.forEach(ProcessHandle::destroy);
        long deadline = System.nanoTime() + GRACE.toNanos();
        while (all.stream().anyMatch(ProcessHandle::isAlive) && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(GRACE.toNanos() / 100);
        }
        all.forEach(ProcessHandle::destroyForcibly);
    }

    /** Call it before a library starts processes of its own. */
    public static synchronized void killAllAtExit() {
        try {
            if (!watching) {
                Runtime.getRuntime().addShutdownHook(new Thread(Child::stop));
                watching = true;
            }
        } catch (IllegalStateException e) {
            stopping = true;
        }
    }

    private static void stop() {
        stopping = true;
        killAll();
        AT_EXIT.forEach(Runnable::run);
    }

    /** Has this run if the JVM exits, as on a signal, once the children are dead. */
    public static void atExit(Runnable tidying) {
        AT_EXIT.add(tidying);
        killAllAtExit();
    }

    /** Takes back {@link #atExit}. It does not return if the JVM is already exiting. */
    public static void forget(Runnable tidying) {
        holdIfStopping();
        AT_EXIT.remove(tidying);
    }

    /** A child that died because this JVM is exiting is no failure to report, so the caller waits for the end. */
    public static void holdIfStopping() {
        while (stopping) {
            LockSupport.park();
        }
    }
}

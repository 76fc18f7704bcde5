package clockbench.measure.forks;

import clockbench.error.WorkFailedException;
import clockbench.hook.Conditions;
import clockbench.hook.IterationHook;
import clockbench.io.Background;
import clockbench.io.Child;
import clockbench.jvm.Jvm;
import clockbench.measure.suite.Harness;
import clockbench.measure.suite.Workload;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One live JMH fork, which {@link IterationHook} parks between its iterations. Every wait on it has a limit. */
final class Fork implements AutoCloseable {
    private static final Duration START_LIMIT = Duration.ofMinutes(2);
    private static final Duration ITERATION_LIMIT = Duration.ofSeconds(20);

    /** JMH's own time-out. */
    private static final Duration SHOT_LIMIT = Duration.ofMinutes(10);

    /** A slow clocksource may make every operation of an iteration this many times longer. */
    private static final int SLOWDOWN_ALLOWED = 30;

    private final Workload workload;
    private final long token = UUID.randomUUID().getLeastSignificantBits();
    private final ForkLog log = new ForkLog();
    private final ServerSocket door;
    private final FutureTask<Harness.Results> jmh;
    private @Nullable Socket line;
    private boolean timedPerCall;

    /** Starts the fork, which warms up and then waits for the first of so many iterations. */
    Fork(Harness harness, Workload workload, List<String> command, int iterations) throws IOException {
        this.workload = workload;
        ServerSocket listening = Loopback.listen();
        door = listening;
        List<String> hooked = Stream.concat(
                        command.stream(),
                        Stream.of("-D" + IterationHook.PROPERTY + "=" + listening.getLocalPort() + ":" + token))
                .toList();
        PrintStream printer = log.printer();
        jmh = Background.start(() -> {
            try (listening) {
                // One iteration more than is used keeps a fork from winding down during the others' last iterations.
                return harness.run(workload, hooked, iterations + 1, true, printer);
            } finally {
                log.launched().complete(null);
            }
        });
    }

    /** Runs a fork from start to end, without pausing it. */
    static Harness.Results runWhole(Harness harness, Workload workload, List<String> command) {
        ForkLog log = new ForkLog();
        Duration limit = startLimit(workload);
        try {
            return Background.await(
                    Background.start(() ->
                            harness.run(workload, command, workload.method().iterations(), false, log.printer())),
                    limit);
        } catch (TimeoutException e) {
            Child.killAll();
            throw hung(workload, limit);
        } catch (ExecutionException e) {
            throw log.failure(workload.task(), e);
        }
    }

    static Duration startLimit(Workload workload) {
        return workload.alternates() || workload.isOurs()
                ? START_LIMIT.plus(workload.forkTime().multipliedBy(3))
                : SHOT_LIMIT.plus(workload.forkTime().multipliedBy(SLOWDOWN_ALLOWED));
    }

    /** Waits until JMH has put the fork's command together, or has failed to. */
    void awaitLaunch() {
        try {
            Background.await(log.launched(), START_LIMIT);
        } catch (ExecutionException | TimeoutException e) {
            throw hung(workload, START_LIMIT);
        }
    }

    /** Waits for the end of the warm-up. Returns the reason if the benchmark's clock is unavailable in this JVM. */
    Optional<String> awaitWarm() {
        Duration limit = startLimit(workload);
        try {
            door.setSoTimeout(millis(limit));
            Socket caller = door.accept();
            line = caller;
            caller.setTcpNoDelay(true);
            caller.setSoTimeout(millis(limit));
            DataInputStream in = new DataInputStream(caller.getInputStream());
            if (in.readLong() != token) {
                throw new WorkFailedException("another program connected to a fork's port; run again");
            }
            timedPerCall = in.readBoolean();
            Conditions.read(in);
            return Optional.empty();
        } catch (SocketTimeoutException e) {
            throw hung(workload, limit);
        } catch (IOException e) {
            Throwable cause = whyItEnded(e);
            return Optional.of(ForkLog.unavailability(cause).orElseThrow(() -> log.failure(workload.task(), cause)));
        }
    }

    List<String> agentLines() {
        return log.agentLines();
    }

    boolean isTimedPerCall() {
        return timedPerCall;
    }

    /** Lets the fork run one iteration, and returns what it saw of itself meanwhile. */
    Conditions runIteration() {
        return runIteration(ITERATION_LIMIT.plus(workload.pace().multipliedBy(SLOWDOWN_ALLOWED)));
    }

    Conditions runIteration(Duration limit) {
        try {
            Objects.requireNonNull(line).setSoTimeout(millis(limit));
            release();
            return Conditions.read(Objects.requireNonNull(line).getInputStream());
        } catch (SocketTimeoutException e) {
            throw hung(workload, limit);
        } catch (IOException e) {
            throw log.failure(workload.task(), whyItEnded(e));
        }
    }

    /** Lets a fork that has had all its iterations run to its end. */
    void dismiss() {
        try {
            release();
        } catch (IOException e) {
            throw log.failure(workload.task(), whyItEnded(e));
        }
    }

    Harness.Results awaitEnd() {
        try {
            return Background.await(jmh, startLimit(workload));
        } catch (TimeoutException e) {
            throw hung(workload, startLimit(workload));
        } catch (ExecutionException e) {
            throw log.failure(workload.task(), e);
        }
    }

    private void release() throws IOException {
        Objects.requireNonNull(line).getOutputStream().write(1);
    }

    private Throwable whyItEnded(IOException broken) {
        try {
            Background.await(jmh, START_LIMIT);
            return broken;
        } catch (ExecutionException e) {
            return e;
        } catch (TimeoutException e) {
            throw hung(workload, START_LIMIT);
        }
    }

    private static ForkFailedException hung(Workload workload, Duration limit) {
        WorkFailedException hung = Jvm.hung("the fork of " + workload.task().benchmark(), limit);
        return new ForkFailedException(
                String.valueOf(hung.getMessage()), "it hung for " + limit.toSeconds() + " s", null);
    }

    private static int millis(Duration limit) {
        return (int) Math.min(Integer.MAX_VALUE, limit.toMillis());
    }

    @Override
    public void close() throws IOException {
        door.close();
        if (line != null) {
            line.close();
        }
    }
}

package clockbench.hook;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.util.Collection;
import java.util.Collections;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.IterationType;

/**
 * Parks a fork before each measured iteration, outside the timed part, until the program lets it go on.
 *
 * <p>The fork opens with its token, and with whether JMH times each of its calls. Before every iteration it sends the
 * {@link Conditions} of the last, and then waits for one byte.
 */
public final class IterationHook implements InternalProfiler {
    /** Holds the program's loopback port and the fork's token, joined by a colon. */
    public static final String PROPERTY = "clockbench.turns";

    private static final int PROGRAM_GONE = 3;

    // JMH makes a hook in the program too, so nothing is opened before the first measured iteration.
    private final Socket program = new Socket(Proxy.NO_PROXY);
    private @Nullable DataOutputStream toProgram;
    private @Nullable StrandedWorkers stranded;
    private @Nullable Growth growth;
    private @Nullable BackgroundWork parked;
    private Conditions last = new Conditions(false, 0, 0);

    /** Returns where the program listens. Not the JDK's loopback address, which a JVM's options can make IPv6. */
    public static InetAddress address() throws IOException {
        return InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    }

    @Override
    public String getDescription() {
        return "Alternates iterations with other forks";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        if (iteration.getType() == IterationType.MEASUREMENT) {
            awaitItsIteration(benchmark);
        }
        if (stranded == null && benchmark.getThreads() > 1 && !isOurs(benchmark) && benchmark.shouldSynchIterations()) {
            stranded = StrandedWorkers.watch();
        }
        if (stranded != null) {
            stranded.iterationBegins(iteration.getTime().convertTo(TimeUnit.NANOSECONDS));
        }
    }

    private static boolean isOurs(BenchmarkParams benchmark) {
        return benchmark.getBenchmark().startsWith("clockbench.bench.");
    }

    private void awaitItsIteration(BenchmarkParams benchmark) {
        try {
            DataOutputStream out = toProgram == null ? begin(benchmark) : toProgram;
            parked = isOurs(benchmark) ? null : new BackgroundWork();
            last.write(out);
            out.flush();
            if (program.getInputStream().read() < 0) {
                Runtime.getRuntime().halt(PROGRAM_GONE);
            }
        } catch (IOException e) {
            Runtime.getRuntime().halt(PROGRAM_GONE);
        }
        if (parked != null) {
            parked.stop();
            growth = new Growth();
        }
    }

    @Override
    public Collection<? extends Result<?>> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        if (growth != null && parked != null) {
            last = growth.sinceThen().after(parked);
        }
        if (stranded != null) {
            stranded.iterationEnds();
        }
        return Collections.emptyList();
    }

    private DataOutputStream begin(BenchmarkParams benchmark) throws IOException {
        exitAfter(Thread.currentThread());
        String[] portAndToken = System.getProperty(PROPERTY).split(":", 2);
        program.connect(new InetSocketAddress(address(), Integer.parseInt(portAndToken[0])));
        program.setTcpNoDelay(true);
        DataOutputStream out = new DataOutputStream(new BufferedOutputStream(program.getOutputStream()));
        out.writeLong(Long.parseLong(portAndToken[1]));
        out.writeBoolean(!isOurs(benchmark) && StateFixtures.runAtEveryCall(benchmark));
        toProgram = out;
        return out;
    }

    /** An agent's thread would otherwise keep the finished fork alive for JMH's half a minute of grace. */
    private static void exitAfter(Thread main) {
        Thread closer = new Thread(() -> {
            try {
                main.join();
                System.exit(0);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        closer.setDaemon(true);
        closer.start();
    }
}

package clockbench.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import clockbench.error.WorkFailedException;
import clockbench.io.Background;
import clockbench.measure.forks.Driver;
import java.io.BufferedReader;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Speaks to {@code clockbench-sweep}. A request is a line of standard output that starts with a control character, which
 * no report holds, and its answer is a line of standard input.
 */
public final class ShellDriver implements Driver {
    private static final String REQUEST = "\u0001";
    private static final Duration HEARTBEAT = Duration.ofSeconds(5);
    private static final Duration SWITCH_LIMIT = Duration.ofSeconds(30);

    /** Somebody may have to type a password. */
    private static final Duration BEGIN_LIMIT = Duration.ofMinutes(20);

    private static final int DRIVER_GONE = 3;

    private final PrintWriter requests;
    private final BlockingQueue<String> answers = new LinkedBlockingQueue<>();

    private ShellDriver(PrintWriter requests) {
        this.requests = requests;
    }

    /** From here on this JVM exits when the driver does, since one that was killed alone cannot stop it. */
    @SuppressWarnings("FutureReturnValueIgnored") // Both tasks last as long as the JVM.
    public static ShellDriver connect(InputStream in, PrintWriter out) {
        ShellDriver driver = new ShellDriver(out);
        Background.start(() -> {
            new BufferedReader(new InputStreamReader(in, UTF_8)).lines().forEach(driver.answers::add);
            System.exit(DRIVER_GONE);
            return driver;
        });
        // The driver restores the clocksource if this JVM falls silent.
        Background.start(() -> {
            while (true) {
                LockSupport.parkNanos(HEARTBEAT.toNanos());
                driver.send("alive");
            }
        });
        return driver;
    }

    /** Returns what stands for standard error. Its lines take the way of the results, and so cannot overtake them. */
    public PrintWriter messages() {
        return new PrintWriter(
                new StringWriter() {
                    @Override
                    public synchronized void flush() {
                        toString().lines().forEach(line -> send("say " + line));
                        getBuffer().setLength(0);
                    }
                },
                true);
    }

    /** Has the driver start its guard. Returns the clocksources that it can switch among, the active one first. */
    public List<String> begin() {
        return List.of(ask("begin", BEGIN_LIMIT).split(" ", -1));
    }

    @Override
    public void limitSwitches(int most) {
        ask("limit " + most, SWITCH_LIMIT);
    }

    @Override
    public void switchTo(String clocksource) {
        ask("switch " + clocksource, SWITCH_LIMIT);
    }

    /** Has the driver restore the clocksource. */
    @Override
    public void end() {
        send("end");
    }

    private String ask(String request, Duration limit) {
        send(request);
        try {
            String answer = answers.poll(limit.toSeconds(), TimeUnit.SECONDS);
            if (answer == null) {
                throw new WorkFailedException("clockbench-sweep did not answer for " + limit.toSeconds()
                        + " s; if it is stopped, resume or kill it, which restores the clocksource");
            }
            return answer;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new WorkFailedException("the work was interrupted", e);
        }
    }

    private void send(String request) {
        requests.print(REQUEST + request + "\n");
        requests.flush();
    }
}

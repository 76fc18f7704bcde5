package clockbench.measure.forks;

import static java.nio.charset.StandardCharsets.UTF_8;

import clockbench.bench.Catalogue;
import clockbench.bench.NotInThisJvmException;
import clockbench.clock.ClockUnavailableException;
import clockbench.error.WorkFailedException;
import clockbench.io.Child;
import clockbench.jvm.LastWords;
import clockbench.jvm.Redaction;
import clockbench.jvm.Starvation;
import clockbench.result.Task;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The end of what JMH and one fork printed, and what it says about a failure. */
final class ForkLog extends OutputStream {
    private static final int KEPT_BYTES = 16 << 10;
    private static final List<String> UNAVAILABLE =
            List.of(ClockUnavailableException.class.getName(), NotInThisJvmException.class.getName());
    private static final Pattern AGENT = Pattern.compile("clockbench-agent: .*");

    /** JMH prints this between making a fork's command and running it. */
    private static final String LAUNCHING = "# Fork: ";

    private final byte[] ring = new byte[KEPT_BYTES];
    private final CompletableFuture<@Nullable Void> launched = new CompletableFuture<>();
    private long written;

    PrintStream printer() {
        return new PrintStream(this, false, UTF_8);
    }

    @Override
    public synchronized void write(int value) {
        ring[(int) (written++ % KEPT_BYTES)] = (byte) value;
        if (value == '\n' && !launched.isDone() && text().contains(LAUNCHING)) {
            launched.complete(null);
        }
    }

    /** Completes when JMH has put the fork's command together. */
    CompletableFuture<@Nullable Void> launched() {
        return launched;
    }

    private synchronized String text() {
        int end = (int) (written % KEPT_BYTES);
        return (written < KEPT_BYTES ? "" : new String(ring, end, KEPT_BYTES - end, UTF_8))
                + new String(ring, 0, end, UTF_8);
    }

    /** Returns what clockbench's agent said in the fork, which tells of a mistyped prefix. */
    List<String> agentLines() {
        return AGENT.matcher(text()).results().map(MatchResult::group).toList();
    }

    /** Returns the reason why the fork's clock is unavailable, if that is why it ended. The class comes from JMH's loader. */
    static Optional<String> unavailability(Throwable thrown) {
        return causes(thrown)
                .filter(cause -> UNAVAILABLE.contains(cause.getClass().getName()))
                .findFirst()
                .map(reason -> Redaction.ofText(String.valueOf(reason.getMessage())));
    }

    WorkFailedException failure(Task task, Throwable thrown) {
        Child.holdIfStopping();
        Starvation.refuseIfShownBy(
                text() + causes(thrown).map(Throwable::toString).collect(Collectors.joining()));
        String remedy = Catalogue.find(task.benchmark()).isPresent()
                ? "run: clockbench jmh '" + task.benchmark() + "$' -f 1"
                : "run its jar with java -jar";
        // An exception's message may hold a team's password.
        Class<?> kind = causes(thrown).reduce(thrown, (outer, inner) -> inner).getClass();
        String reason = kind.getName() + LastWords.of(text().replace(kind.getName(), ""));
        return new ForkFailedException(
                "benchmark " + task.benchmark() + " failed: " + reason + "; for JMH's full output, " + remedy,
                reason,
                thrown);
    }

    private static Stream<Throwable> causes(Throwable thrown) {
        Stream<Throwable> inner =
                Stream.concat(Stream.ofNullable(thrown.getCause()), Stream.of(thrown.getSuppressed()));
        return Stream.concat(Stream.of(thrown), inner.flatMap(ForkLog::causes));
    }
}

package clockbench.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import clockbench.bench.Catalogue;
import clockbench.clock.ClockUnavailableException;
import clockbench.error.WorkFailedException;
import clockbench.result.Task;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * The outcome of one JMH fork.
 *
 * @param result null where the benchmark's clock is unavailable, for the reason in {@code skipped}
 */
record JmhFork(@Nullable RunResult result, String skipped, String blackhole) {
    /** What one fork takes on an ordinary machine, start-up included. */
    static final double SECONDS = 0.8;

    static JmhFork run(Jvm jvm, Task task) {
        Options options = new OptionsBuilder()
                .include(Catalogue.find(task.benchmark()).orElseThrow().pattern())
                .threads(task.threads())
                .forks(1)
                .warmupIterations(3)
                .warmupTime(TimeValue.milliseconds(50))
                .measurementIterations(10)
                .measurementTime(TimeValue.milliseconds(20))
                .shouldFailOnError(true) // By default a crashed benchmark is just a missing row.
                .jvm(jvm.executable())
                .jvmArgs(jvm.arguments().toArray(String[]::new))
                .build();
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        PrintStream out = new PrintStream(log, true, UTF_8);
        try {
            RunResult result =
                    new Runner(options, OutputFormatFactory.createFormatInstance(out, VerboseMode.NORMAL)).runSingle();
            Matcher mode = Pattern.compile("# Blackhole mode: ([^(\n]*)").matcher(log.toString(UTF_8));
            return new JmhFork(result, "", mode.find() ? mode.group(1).strip() : "");
        } catch (RunnerException | IllegalStateException e) {
            Child.holdIfStopping();
            return causes(e)
                    .filter(ClockUnavailableException.class::isInstance)
                    .findFirst()
                    .map(reason -> new JmhFork(null, String.valueOf(reason.getMessage()), ""))
                    .orElseThrow(() -> new WorkFailedException(
                            "benchmark " + task.benchmark() + " failed: "
                                    + causes(e).reduce(e, (outer, inner) -> inner)
                                    + "; for JMH's full output, run: clockbench jmh '" + task.benchmark() + "$' -f 1",
                            e));
        }
    }

    /** Returns the median of the iterations, which one interrupted iteration does not move. */
    double nanos() {
        return result == null
                ? Double.NaN
                : result.getPrimaryResult().getStatistics().getPercentile(50);
    }

    private static Stream<Throwable> causes(Throwable thrown) {
        Stream<Throwable> inner =
                Stream.concat(Stream.ofNullable(thrown.getCause()), Stream.of(thrown.getSuppressed()));
        return Stream.concat(Stream.of(thrown), inner.flatMap(JmhFork::causes));
    }
}

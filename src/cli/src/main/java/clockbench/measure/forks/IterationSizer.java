package clockbench.measure.forks;

import clockbench.error.WorkFailedException;
import clockbench.host.LoadMeter;
import clockbench.io.Child;
import clockbench.jvm.Jvm;
import clockbench.measure.suite.Harness;
import clockbench.measure.suite.Suite;
import clockbench.measure.suite.Workload;
import clockbench.stats.Quantiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Makes iterations long beside what is no part of them: a call that runs over, and the starting and stopping of threads. */
final class IterationSizer {
    private static final Harness.WarmUp BRIEF = new Harness.WarmUp(2, Duration.ofMillis(80));
    private static final Harness.WarmUp COLD = new Harness.WarmUp(0, Duration.ZERO);
    private static final int TRIAL_ITERATIONS = 2;
    private static final int MOST_SLOWDOWN = 5;
    private static final int CALLS_PER_ITERATION = 20;

    /** Iterations further apart than this no longer meet the same machine. An iteration always holds one whole call. */
    private static final Duration LONGEST_ITERATION = Duration.ofSeconds(1);

    /** Up to this many threads, the hand-off is too short to be worth a fork. */
    private static final int FEW_THREADS = 8;

    private static final int HAND_OFF_ITERATIONS = 21;

    /** An iteration of ours counts only if its threads ran for 85% of it. */
    private static final int HAND_OFFS_PER_ITERATION = 10;

    private final Suite suite;
    private final Jvm jvm;
    private final LoadedJmh jmh;
    private final Consumer<String> progress;
    private final Set<String> said = new HashSet<>();
    private final Map<Integer, Duration> handOffs = new HashMap<>();

    IterationSizer(Suite suite, Jvm jvm, LoadedJmh jmh, Consumer<String> progress) {
        this.suite = suite;
        this.jvm = jvm;
        this.jmh = jmh;
        this.progress = progress;
    }

    /** As under plain JMH, a benchmark that fails does not stop the others, unless it was asked for or none is left. */
    Suite sized() {
        List<Workload> sized = new ArrayList<>();
        for (Workload workload : suite.workloads()) {
            try {
                sized.add(sized(workload));
            } catch (WorkFailedException e) {
                Child.killAll();
                if (workload.isOurs() || suite.picked()) {
                    throw e;
                }
                sized.add(workload.with(Workload.Trial.FAILED));
                if (sized.size() == suite.workloads().size()
                        && sized.stream()
                                .allMatch(one -> one.isOurs() || one.trial().failed())) {
                    throw e;
                }
                progress.accept("Left out: " + e.getMessage());
            }
        }
        return suite.with(sized);
    }

    Workload sized(Workload workload) {
        return forItsThreads(workload.isOurs() ? workload : tried(workload));
    }

    private Workload tried(Workload workload) {
        LoadMeter meter = new LoadMeter(Path.of("/"));
        Brief brief = run(workload.with(workload.alternates() ? BRIEF : COLD), TRIAL_ITERATIONS);
        Duration shortest =
                Duration.ofNanos(Collections.min(brief.iterationNanos()).longValue());
        Duration overhead = workload.alternates() ? shortest.minus(workload.iterationLength()) : shortest;
        double call = workload.alternates()
                ? Math.min(brief.results().callNanos(0), brief.results().callNanos(1))
                : 0;
        double length = Math.max(call, Math.min(call * CALLS_PER_ITERATION, (double) LONGEST_ITERATION.toNanos()));
        return workload.with(new Workload.Trial(overhead.abs(), brief.timedPerCall(), slowdown(meter.read()), false))
                .withIterationsOfAtLeast(Duration.ofNanos((long) length));
    }

    /** Where other work or a quota takes three quarters of the time, what is left takes four times as long. */
    static int slowdown(LoadMeter.Load load) {
        int percentLeft = 100 - Math.max(load.busy(), load.throttled());
        return (int) Math.min(MOST_SLOWDOWN, Math.round(100.0 / Math.max(1, percentLeft)));
    }

    private Workload forItsThreads(Workload workload) {
        int threads = workload.task().threads();
        return threads <= FEW_THREADS || !workload.alternates()
                ? workload
                : workload.withIterationsOfAtLeast(handOff(threads).multipliedBy(HAND_OFFS_PER_ITERATION));
    }

    /** Returns how long JMH takes to start and stop an iteration's threads. */
    Duration handOff(int threads) {
        return handOffs.computeIfAbsent(threads, unmeasured -> {
            double nanos = Quantiles.median(
                    run(Workload.handOff(threads), HAND_OFF_ITERATIONS).iterationNanos());
            progress.accept(String.format(
                    Locale.ROOT,
                    "JMH takes %.1f ms to start and stop %d threads, so their iterations last at least %.0f ms",
                    nanos / 1e6,
                    threads,
                    nanos * HAND_OFFS_PER_ITERATION / 1e6));
            return Duration.ofNanos((long) nanos);
        });
    }

    private record Brief(List<Double> iterationNanos, boolean timedPerCall, Harness.Results results) {}

    private Brief run(Workload workload, int count) {
        try (Fork fork = new Fork(jmh.readyFor(workload), workload, suite.command(jvm, workload), count)) {
            fork.awaitWarm().ifPresent(reason -> {
                throw new WorkFailedException("benchmark " + workload.task().benchmark() + " failed: " + reason);
            });
            List<Double> nanos = new ArrayList<>();
            for (int done = 0; done < count; done++) {
                long start = System.nanoTime();
                fork.runIteration(Fork.startLimit(workload));
                nanos.add((double) (System.nanoTime() - start));
            }
            fork.dismiss();
            Brief brief = new Brief(nanos, fork.isTimedPerCall(), fork.awaitEnd());
            fork.agentLines().stream().filter(said::add).forEach(progress);
            return brief;
        } catch (IOException e) {
            throw Loopback.broken(e);
        }
    }
}

package clockbench.measure.forks;

import clockbench.error.WorkFailedException;
import clockbench.io.Background;
import clockbench.io.Child;
import clockbench.jvm.Jvm;
import clockbench.measure.suite.JarPair;
import clockbench.measure.suite.Suite;
import clockbench.measure.suite.Workload;
import clockbench.result.ForkFigures;
import clockbench.result.ForkOwnTime;
import clockbench.result.PairedRow;
import clockbench.result.PairedRow.Pair;
import clockbench.result.PairedRow.Status;
import clockbench.result.Task;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** One benchmark in two jars, through a whole comparison: each step adds a fresh fork of each jar. */
final class PairedSeries {
    /** The clocksource is neither switched nor watched, since a change of it would fall on both jars. */
    private static final String ANY_CLOCKSOURCE = "";

    /** One jar's benchmarks, and the JMH that runs them. */
    record Jar(Suite suite, LoadedJmh jmh) {}

    private record Side(ForkSeries series, LoadedJmh jmh) {}

    private final List<String> members;
    private final Side newer;
    private final Side older;
    private final List<Side> order = new ArrayList<>();
    private final Map<String, List<Pair>> pairsByMember = new HashMap<>();
    private Status status;
    private String failure = "";

    /**
     * Tries the old jar's benchmark briefly, to find how long an iteration must be. Both jars get that length, so that
     * other work interrupts neither more than the other.
     */
    PairedSeries(JarPair.Common benchmark, Jar newJar, Jar oldJar, Jvm jvm, Consumer<String> progress) {
        members = benchmark.members();
        Workload old = benchmark.older();
        status = old.alternates() ? Status.BY_ITERATIONS : Status.SINGLE_SHOTS;
        try {
            old = new IterationSizer(oldJar.suite(), jvm, oldJar.jmh(), progress).sized(old);
        } catch (WorkFailedException e) {
            // The first pair of forks will fail in the same way, and show whether the new jar does too.
            Child.killAll();
        }
        Workload changed = benchmark.newer().with(old.trial()).withIterationsOfAtLeast(old.iterationLength());
        newer = new Side(new ForkSeries(1, changed, newJar.suite().command(jvm, changed)), newJar.jmh());
        older = new Side(new ForkSeries(1, old, oldJar.suite().command(jvm, old)), oldJar.jmh());
        order.addAll(List.of(newer, older));
        Collections.shuffle(order);
    }

    boolean hasFailed() {
        return !failure.isEmpty();
    }

    /** Measures one more fork of each jar, with up to so many iterations. */
    void measurePair(int mostIterations) {
        int iterations =
                Schedule.affordable(mostIterations, older.series.workload().pace());
        Collections.reverse(order);
        if (status == Status.BY_ITERATIONS) {
            Optional<String> failed = attempt(() -> alternateIterations(iterations));
            if (failed.isEmpty()) {
                addPair();
                return;
            }
            status = Status.BY_FORKS;
        }
        Map<Side, String> failures = new HashMap<>();
        order.forEach(side -> attempt(() -> runAlone(side, iterations)).ifPresent(why -> failures.put(side, why)));
        if (failures.isEmpty()) {
            addPair();
        } else if (failures.containsKey(newer)) {
            status = failures.containsKey(older) ? Status.FAILS_IN_BOTH : Status.FAILS_IN_NEW;
            failure = failures.getOrDefault(newer, "");
        } else {
            status = Status.FAILS_IN_OLD;
            failure = failures.getOrDefault(older, "");
        }
    }

    private interface Forks {
        void run() throws IOException;
    }

    /** Returns why the forks failed, if they did. None of them is left alive. */
    private static Optional<String> attempt(Forks forks) {
        try {
            forks.run();
            return Optional.empty();
        } catch (ForkFailedException e) {
            Child.killAll();
            return Optional.of(e.reason());
        } catch (IOException e) {
            throw Loopback.broken(e);
        }
    }

    private void alternateIterations(int iterations) throws IOException {
        try (Fork first = start(order.get(0), iterations);
                Fork second = start(order.get(1), iterations)) {
            List<Map.Entry<Side, Fork>> both =
                    new ArrayList<>(List.of(Map.entry(order.get(0), first), Map.entry(order.get(1), second)));
            both.forEach(one -> awaitWarm(one.getValue()));
            for (int pass = 0; pass < iterations; pass++) {
                Collections.shuffle(both);
                both.forEach(one -> runIteration(one.getKey(), one.getValue()));
            }
            both.forEach(one -> one.getValue().dismiss());
            both.forEach(one -> one.getKey().series.ended(one.getValue().awaitEnd()));
        }
    }

    private void runAlone(Side side, int iterations) throws IOException {
        if (status == Status.SINGLE_SHOTS) {
            side.series.beginRound();
            side.series.runWhole(side.jmh, ANY_CLOCKSOURCE, () -> ANY_CLOCKSOURCE);
            return;
        }
        try (Fork fork = start(side, iterations)) {
            awaitWarm(fork);
            for (int pass = 0; pass < iterations; pass++) {
                // The pause stands for the other jar's iteration, and shows what the fork does in the background.
                Background.pause(side.series.workload().iterationLength());
                runIteration(side, fork);
            }
            fork.dismiss();
            side.series.ended(fork.awaitEnd());
        }
    }

    /** Returns once JMH has read the fork's class path, which the next fork needs changed. */
    private static Fork start(Side side, int iterations) throws IOException {
        side.series.beginRound();
        Fork fork = side.series.start(side.jmh, ANY_CLOCKSOURCE, iterations);
        fork.awaitLaunch();
        return fork;
    }

    private static void awaitWarm(Fork fork) {
        fork.awaitWarm().ifPresent(reason -> {
            throw new ForkFailedException(reason, reason, null);
        });
    }

    private static void runIteration(Side side, Fork fork) {
        side.series.took(ANY_CLOCKSOURCE, ANY_CLOCKSOURCE, ANY_CLOCKSOURCE, fork.runIteration());
    }

    private void addPair() {
        for (String member : members) {
            ForkFigures changed = figures(newer, member);
            ForkFigures base = figures(older, member);
            ForkOwnTime changedOwn = changed.own();
            ForkOwnTime baseOwn = base.own();
            double newBackground = newer.series.backgroundCpus();
            double oldBackground = older.series.backgroundCpus();
            Pair pair = changedOwn != null && baseOwn != null
                    ? new Pair(changedOwn.meanNanos(), baseOwn.meanNanos(), true, newBackground, oldBackground)
                    : new Pair(changed.meanNanos(), base.meanNanos(), false, newBackground, oldBackground);
            if (pair.newNanos() > 0 && pair.oldNanos() > 0) {
                pairsByMember
                        .computeIfAbsent(member, first -> new ArrayList<>())
                        .add(pair);
            }
        }
    }

    private static ForkFigures figures(Side side, String member) {
        return side.series.figures(member, ANY_CLOCKSOURCE, ANY_CLOCKSOURCE, side.series);
    }

    /** Returns a row for each member of the benchmark, with the pairs so far. */
    List<PairedRow> rows() {
        return members.stream()
                .map(member -> {
                    Task task = newer.series.workload().row(member);
                    return new PairedRow(
                            task.benchmark(),
                            task.threads(),
                            status,
                            failure,
                            pairsByMember.getOrDefault(member, List.of()),
                            newer.series.facts(member).secondaryResults());
                })
                .toList();
    }
}

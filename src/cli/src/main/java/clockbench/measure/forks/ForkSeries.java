package clockbench.measure.forks;

import clockbench.hook.Conditions;
import clockbench.hook.CpuUse;
import clockbench.measure.suite.Harness;
import clockbench.measure.suite.IterationTime;
import clockbench.measure.suite.Workload;
import clockbench.result.ForkFigures;
import clockbench.result.RowFacts;
import clockbench.result.RowNotes;
import clockbench.result.Task;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One benchmark in one JVM, through a whole run: it has a fresh fork in every round. A {@code member} names one method
 * of a {@code @Group}, and is empty for any other benchmark.
 */
final class ForkSeries {
    /** Threads that ran for less than this share of an iteration shared a CPU, with each other or with other work. */
    private static final double LEAST_SHARE_TOGETHER = 0.85;

    private static final String FAILED = "it failed when it was tried; run its jar with java -jar to see why";

    private final int jvm;
    private final Workload workload;
    private final List<String> command;

    /** Why it cannot be measured, by clocksource. A fork that could only say so again is not started. */
    private final Map<String, String> unavailable = new HashMap<>();

    private final Map<String, WholeFork> wholeForks = new HashMap<>();

    /** The iterations of the current fork, without their times, which JMH gives only when the fork has ended. */
    private final List<Iteration> iterations = new ArrayList<>();

    private final List<Conditions> conditions = new ArrayList<>();
    private final Map<String, Integer> passesByClocksource = new HashMap<>();
    private String openedUnder = "";
    private Harness.@Nullable Results results;

    ForkSeries(int jvm, Workload workload, List<String> command) {
        this.jvm = jvm;
        this.workload = workload;
        this.command = command;
    }

    int jvm() {
        return jvm;
    }

    Task task() {
        return workload.task();
    }

    Workload workload() {
        return workload;
    }

    boolean isIn(Group group) {
        return group.jvms().contains(jvm)
                && (workload.isEmptyBenchmark() || group.workloads().contains(workload));
    }

    /** A fork whose threads never ran together is not tried again: a busy machine would only do the same. */
    void beginRound() {
        if (results != null && workload.needsItsThreadsTogether() && noIterationCounted()) {
            passesByClocksource.keySet().forEach(name -> unavailable.putIfAbsent(name, RowNotes.THREADS_APART));
        }
        iterations.clear();
        conditions.clear();
        wholeForks.clear();
        passesByClocksource.clear();
        results = null;
    }

    private boolean noIterationCounted() {
        return passesByClocksource.keySet().stream()
                .flatMap(name -> under(name, "").all().stream())
                .noneMatch(Iteration::counts);
    }

    boolean mayOpenUnder(String clocksource) {
        return !unavailable.containsKey(clocksource);
    }

    Fork start(LoadedJmh jmh, String clocksource, int iterationCount) throws IOException {
        openedUnder = clocksource;
        return new Fork(jmh.readyFor(workload), workload, command, iterationCount);
    }

    /** @param kernel gives the clocksource that the kernel is on */
    void runWhole(LoadedJmh jmh, String clocksource, Supplier<String> kernel) {
        String before = kernel.get();
        Harness.Results shots = Fork.runWhole(jmh.readyFor(workload), workload, command);
        results = shots;
        wholeForks.put(
                clocksource,
                new WholeFork(before, kernel.get(), shots, workload.method().iterations()));
    }

    /** Only the counter clocks may be available under one clocksource and not under another. */
    void wasUnavailable(String reason, List<String> clocksources) {
        (workload.readsTheCounter() ? List.of(openedUnder) : clocksources)
                .forEach(name -> unavailable.put(name, reason));
    }

    void took(String clocksource, String before, String after, Conditions seen) {
        conditions.add(seen);
        int pass = passesByClocksource.merge(clocksource, 1, Integer::sum);
        iterations.add(new Iteration(pass, clocksource, before, after, false, IterationTime.NONE));
    }

    void ended(Harness.Results ended) {
        results = ended;
    }

    /** Returns how many CPUs the benchmark's own threads kept busy while the fork was parked. */
    double backgroundCpus() {
        long parked = conditions.stream().mapToLong(Conditions::parkedNanos).sum();
        return (double) conditions.stream()
                        .mapToLong(Conditions::backgroundNanos)
                        .sum()
                / Math.max(1, parked);
    }

    private Steadiness steadiness() {
        return new Steadiness(conditions, workload.iterationLength());
    }

    /** Returns what the kernel said before and after the first iteration or fork that strayed, or else the clocksource twice. */
    List<String> seenUnder(String clocksource) {
        WholeFork whole = wholeForks.get(clocksource);
        return whole != null
                ? List.of(whole.before(), whole.after())
                : under(clocksource, "")
                        .stray()
                        .map(iteration -> List.of(iteration.before(), iteration.after()))
                        .orElse(List.of(clocksource, clocksource));
    }

    ForkFigures figures(String member, String clocksource, String active, ForkSeries inFirstJvm) {
        if (workload.alternates()) {
            return under(clocksource, member)
                    .figures(
                            clocksource.equals(active) ? ForkIterations.NONE : under(active, member),
                            jvm == 1 ? ForkIterations.NONE : inFirstJvm.under(clocksource, member))
                    .with(OwnTimes.of(cpuUse(clocksource), member, workload.iterationLength())
                            .orElse(null));
        }
        double base = jvm == 1
                ? Double.NaN
                : inFirstJvm.figures(member, clocksource, active, inFirstJvm).nanos();
        return wholeUnder(clocksource).map(whole -> whole.figures(member, base)).orElse(ForkFigures.NONE);
    }

    private List<CpuUse> cpuUse(String clocksource) {
        return results == null
                ? List.of()
                : counted(clocksource).stream().map(results::cpuUse).toList();
    }

    private Optional<WholeFork> wholeUnder(String clocksource) {
        return Optional.ofNullable(wholeForks.get(clocksource))
                .filter(whole ->
                        whole.before().equals(clocksource) && whole.after().equals(clocksource));
    }

    private ForkIterations under(String clocksource, String member) {
        Harness.Results ended = results;
        if (ended == null || !mayOpenUnder(clocksource)) {
            return ForkIterations.NONE;
        }
        Steadiness steadiness = steadiness();
        return new ForkIterations(indicesUnder(clocksource)
                .mapToObj(i -> iterations
                        .get(i)
                        .with(
                                ended.time(i, member),
                                steadiness.counts(i)
                                        && (!workload.needsItsThreadsTogether() || ranTogether(ended.cpuUse(i)))))
                .toList());
    }

    private IntStream indicesUnder(String clocksource) {
        return IntStream.range(0, iterations.size())
                .filter(i -> iterations.get(i).clocksource().equals(clocksource));
    }

    /** Threads that all ran from the first one's start to the last one's end ran together. */
    private boolean ranTogether(CpuUse use) {
        List<CpuUse.Worker> workers = use.workers();
        long start = workers.stream().mapToLong(one -> one.startNanos).min().orElse(0);
        long stop = workers.stream().mapToLong(one -> one.stopNanos).max().orElse(0);
        long length = Math.max(stop - start, workload.iterationLength().toNanos());
        return workers.stream().mapToLong(one -> one.cpuNanos).average().orElse(0) >= LEAST_SHARE_TOGETHER * length;
    }

    /** Returns the places, among all the fork's iterations, of those that count under a clocksource. */
    private List<Integer> counted(String clocksource) {
        Set<Integer> passes = under(clocksource, "").counted().keySet();
        return indicesUnder(clocksource)
                .filter(i -> passes.contains(iterations.get(i).pass()))
                .boxed()
                .toList();
    }

    RowFacts facts(String member) {
        Harness.Method method = workload.method();
        return new RowFacts(
                workload.isOurs(),
                method.name() + (member.isEmpty() ? "" : ":" + member),
                method.mode(),
                method.batchSize(),
                steadiness().isSteady(),
                workload.trial().timedPerCall(),
                workload.parameters().keySet().stream().sorted().toList(),
                results == null ? List.of() : results.secondaryResults());
    }

    String note(String clocksource) {
        if (workload.trial().failed()) {
            return FAILED;
        }
        if (!workload.isOurs()) {
            return Stream.of(
                            workload.alternates() ? "" : RowNotes.UNPAIRED,
                            workload.trial().timedPerCall() ? RowNotes.TIMED_PER_CALL : "",
                            steadiness().isSteady() ? "" : RowNotes.UNSTEADY)
                    .filter(note -> !note.isEmpty())
                    .collect(Collectors.joining("; "));
        }
        ForkIterations own = under(clocksource, "");
        if (own.counted().isEmpty()) {
            return unavailable.getOrDefault(clocksource, own.stray().isPresent() ? "" : RowNotes.THREADS_APART);
        }
        return workload.readsTheCounter() && !clocksource.equals(openedUnder)
                ? "opened under " + openedUnder
                        + "; off the CPU's counter such a clock asks the kernel, and a new one is refused"
                : "";
    }

    /** Returns JMH's own result for the iterations that count under a clocksource. */
    Optional<String> json(String clocksource) {
        if (!workload.alternates()) {
            return wholeUnder(clocksource).map(whole -> whole.results().json(whole.all()));
        }
        List<Integer> counted = counted(clocksource);
        return results == null || counted.isEmpty() ? Optional.empty() : Optional.of(results.json(counted));
    }
}

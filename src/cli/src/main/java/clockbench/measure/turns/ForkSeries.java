package clockbench.measure.turns;

import clockbench.measure.suite.Harness;
import clockbench.measure.suite.TurnTime;
import clockbench.measure.suite.Workload;
import clockbench.result.ForkFigures;
import clockbench.result.RowNotes;
import clockbench.result.Task;
import clockbench.turn.Conditions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One benchmark in one JVM, through a whole run: it has a fresh fork in every round. */
final class ForkSeries {
    /** Below this share of the time on a CPU, a turn's threads took turns among themselves, or with a neighbour. */
    private static final double TOGETHER = 0.85;

    private static final String FAILED = "it failed when it was tried; run its jar with java -jar to see why";

    private final int jvm;
    private final Workload workload;
    private final List<String> command;

    /** Why its clock could not be opened, by clocksource. A fork that could only say so again is not started. */
    private final Map<String, String> unavailable = new HashMap<>();

    private final Map<String, WholeFork> wholeForks = new HashMap<>();
    private final List<Turn> turns = new ArrayList<>();
    private final List<Conditions> conditions = new ArrayList<>();
    private final Map<String, Integer> turnsTaken = new HashMap<>();
    private String openedUnder = "";
    private Harness.@Nullable Iterations iterations;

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
                && (workload.isControl() || group.workloads().contains(workload));
    }

    void beginRound() {
        turns.clear();
        conditions.clear();
        wholeForks.clear();
        turnsTaken.clear();
        iterations = null;
    }

    boolean mayOpenUnder(String clocksource) {
        return !unavailable.containsKey(clocksource);
    }

    Fork start(LoadedJmh jmh, String clocksource, int turnCount) throws IOException {
        openedUnder = clocksource;
        return new Fork(jmh.readyFor(workload), workload, command, turnCount);
    }

    void runWhole(LoadedJmh jmh, String clocksource, ClocksourceWatch kernel) {
        String before = kernel.look();
        Harness.Iterations shots = Fork.runWhole(jmh.readyFor(workload), workload, command);
        wholeForks.put(
                clocksource,
                new WholeFork(before, kernel.look(), shots, workload.method().iterations()));
    }

    /** Only the counter clocks may be available under one clocksource and not under another. */
    void wasUnavailable(String reason, List<String> clocksources) {
        (workload.readsTheCounter() ? List.of(openedUnder) : clocksources)
                .forEach(name -> unavailable.put(name, reason));
    }

    void took(String clocksource, String before, String after, Conditions seen) {
        conditions.add(seen);
        turns.add(new Turn(
                turnsTaken.merge(clocksource, 1, Integer::sum),
                clocksource,
                before,
                after,
                !workload.needsItsThreadsTogether() || seen.runningShare() >= TOGETHER,
                TurnTime.NONE));
    }

    void ended(Harness.Iterations ended) {
        iterations = ended;
        for (int i = 0; i < turns.size(); i++) {
            turns.set(i, turns.get(i).with(ended.time(i), steadiness().counts(i)));
        }
    }

    private Steadiness steadiness() {
        return new Steadiness(conditions, workload.turn());
    }

    /** Returns what the kernel said before and after the first turn or fork that strayed, or else the clocksource twice. */
    List<String> seenUnder(String clocksource) {
        WholeFork whole = wholeForks.get(clocksource);
        return whole != null
                ? List.of(whole.before(), whole.after())
                : under(clocksource)
                        .stray()
                        .map(turn -> List.of(turn.before(), turn.after()))
                        .orElse(List.of(clocksource, clocksource));
    }

    ForkFigures figures(String clocksource, String active, ForkSeries inFirstJvm) {
        if (workload.takesTurns()) {
            return under(clocksource)
                    .figures(
                            clocksource.equals(active) ? ForkTurns.NONE : under(active),
                            jvm == 1 ? ForkTurns.NONE : inFirstJvm.under(clocksource));
        }
        double base = jvm == 1
                ? Double.NaN
                : inFirstJvm.figures(clocksource, active, inFirstJvm).nanos();
        return wholeUnder(clocksource).map(whole -> whole.figures(base)).orElse(ForkFigures.NONE);
    }

    private Optional<WholeFork> wholeUnder(String clocksource) {
        return Optional.ofNullable(wholeForks.get(clocksource))
                .filter(whole ->
                        whole.before().equals(clocksource) && whole.after().equals(clocksource));
    }

    private ForkTurns under(String clocksource) {
        return mayOpenUnder(clocksource)
                ? new ForkTurns(turns.stream()
                        .filter(turn -> turn.clocksource().equals(clocksource))
                        .toList())
                : ForkTurns.NONE;
    }

    String note(String clocksource) {
        if (workload.trial().failed()) {
            return FAILED;
        }
        if (!workload.isOurs()) {
            return Stream.of(
                            workload.takesTurns() ? "" : RowNotes.UNPAIRED,
                            workload.trial().timedPerCall() ? RowNotes.TIMED_PER_CALL : "",
                            steadiness().isSteady() ? "" : RowNotes.UNSTEADY)
                    .filter(note -> !note.isEmpty())
                    .collect(Collectors.joining("; "));
        }
        ForkTurns own = under(clocksource);
        if (own.counted().isEmpty()) {
            return unavailable.getOrDefault(clocksource, own.stray().isPresent() ? "" : RowNotes.THREADS_APART);
        }
        return workload.readsTheCounter() && !clocksource.equals(openedUnder)
                ? "opened under " + openedUnder
                        + "; off the CPU's counter such a clock asks the kernel, and a new one is refused"
                : "";
    }

    /** Returns JMH's own result for the turns that count under a clocksource. */
    Optional<String> json(String clocksource) {
        if (!workload.takesTurns()) {
            return wholeUnder(clocksource).map(whole -> whole.iterations().json(whole.all()));
        }
        Set<Integer> passes = under(clocksource).counted().keySet();
        List<Integer> counted = IntStream.range(0, turns.size())
                .filter(i -> turns.get(i).clocksource().equals(clocksource)
                        && passes.contains(turns.get(i).pass()))
                .boxed()
                .toList();
        return iterations == null || counted.isEmpty() ? Optional.empty() : Optional.of(iterations.json(counted));
    }
}

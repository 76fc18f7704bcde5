package clockbench.measure.suite;

import clockbench.bench.Catalogue;
import clockbench.bench.ClockBenchmarks;
import clockbench.measure.suite.Harness.Method;
import clockbench.measure.suite.Harness.WarmUp;
import clockbench.result.Task;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What one fork runs.
 *
 * @param turn the length of a measured iteration
 */
public record Workload(
        Task task, Method method, Map<String, String> parameters, WarmUp warmUp, Duration turn, Trial trial) {
    /**
     * What a brief fork showed of a team's benchmark.
     *
     * @param overhead what an iteration takes beyond its length, as in a fixture or a long last call
     * @param timedPerCall whether it has a {@code Level.Invocation} fixture
     */
    public record Trial(Duration overhead, boolean timedPerCall, boolean failed) {
        static final Trial NONE = new Trial(Duration.ofMillis(1), false, false);
        public static final Trial FAILED = new Trial(Duration.ZERO, false, true);
    }

    /** Only a neighbour can slow an empty benchmark, so it shows how much of the others' slowness is not their own. */
    public static final Task CONTROL = new Task(Catalogue.BASELINE.method(), 1);

    /** A fork's code is recompiled when its loop first ends, so many short iterations warm it sooner than a few long ones. */
    private static final WarmUp CLOCK_WARM_UP = new WarmUp(10, Duration.ofMillis(7));

    /** The calendar's arithmetic is much more code to compile. */
    private static final WarmUp CALENDAR_WARM_UP = new WarmUp(40, CLOCK_WARM_UP.each());

    /** Short enough that a pair of turns sees one state of the core, and that some turns find it unshared. */
    private static final Duration CLOCK_TURN = Duration.ofMillis(2);

    /** Long beside the time that a few threads take to start together. */
    private static final Duration THREADED_TURN = Duration.ofMillis(8);

    /** Long beside the scheduler's slices, among which more threads than CPUs must share. */
    private static final Duration CROWDED_TURN = Duration.ofMillis(50);

    private static final Duration JVM_START = Duration.ofMillis(250);

    /** Makes the workload of one of our own benchmarks. */
    public static Workload of(Task task) {
        boolean calendar = List.of(Catalogue.LOCAL_DATE_TIME_NOW.method(), Catalogue.ZONED_DATE_TIME_NOW.method())
                .contains(task.benchmark());
        return of(
                task,
                ours(task, Harness.Scoring.TIME),
                Map.of(),
                calendar ? CALENDAR_WARM_UP : CLOCK_WARM_UP,
                CLOCK_TURN);
    }

    public static Workload of(Task task, Method method, Map<String, String> parameters, WarmUp warmUp, Duration turn) {
        Workload alone = new Workload(task, method, parameters, warmUp, turn, Trial.NONE);
        return task.threads() == 1
                ? alone
                : alone.withTurnOfAtLeast(alone.fitsTheCpus() ? THREADED_TURN : CROWDED_TURN);
    }

    /** Each iteration of this does nothing but start and stop so many threads. */
    public static Workload handOff(int threads) {
        Task task = new Task(CONTROL.benchmark(), threads);
        return of(task, ours(task, Harness.Scoring.SINGLE_SHOT), Map.of(), CLOCK_WARM_UP, CLOCK_TURN);
    }

    private static Method ours(Task task, Harness.Scoring scoring) {
        return new Method(
                ClockBenchmarks.class.getName() + "." + task.benchmark(),
                scoring,
                1,
                1,
                Map.of(),
                Optional.empty(),
                1,
                1,
                List.of());
    }

    public boolean isOurs() {
        return Catalogue.find(task.benchmark()).isPresent();
    }

    public boolean isControl() {
        return task.equals(CONTROL);
    }

    public boolean readsTheCounter() {
        return Catalogue.is(Catalogue.Kind.COUNTER, task.benchmark());
    }

    /** A single shot times calls that are meant to be cold, or of which there must be so many and no more. */
    public boolean takesTurns() {
        return method.scoring() != Harness.Scoring.SINGLE_SHOT;
    }

    public Workload withTurnOfAtLeast(Duration least) {
        return turn.compareTo(least) >= 0 ? this : new Workload(task, method, parameters, warmUp, least, trial);
    }

    public Workload with(WarmUp other) {
        return new Workload(task, method, parameters, other, turn, trial);
    }

    public Workload with(Trial tried) {
        return new Workload(task, method, parameters, warmUp, turn, tried);
    }

    /** Returns how long an iteration takes in all, on an ordinary machine. */
    public Duration pace() {
        return turn.plus(trial.overhead());
    }

    /** Returns how long a fork takes on an ordinary machine, apart from its turns. */
    public Duration forkTime() {
        return JVM_START.plus(
                takesTurns()
                        ? warmUp.each().plus(trial.overhead()).multipliedBy(warmUp.iterations())
                        : trial.overhead().multipliedBy((long) warmUp.iterations() + method.iterations()));
    }

    /** A team's own benchmark may block on purpose, and more threads than CPUs cannot all run. */
    public boolean needsItsThreadsTogether() {
        return task.threads() > 1 && fitsTheCpus() && isOurs() && !Catalogue.is(Catalogue.Kind.WAIT, task.benchmark());
    }

    private boolean fitsTheCpus() {
        return task.threads() <= Runtime.getRuntime().availableProcessors();
    }
}

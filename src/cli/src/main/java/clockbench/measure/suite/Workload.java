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
 * @param task its name and threads; the rows of a {@code @Group} add their members to that name
 */
public record Workload(
        Task task,
        Method method,
        Map<String, String> parameters,
        WarmUp warmUp,
        Duration iterationLength,
        Trial trial) {
    /**
     * What a brief fork showed of a team's benchmark.
     *
     * @param overhead what an iteration takes beyond its length, as in a fixture or a long last call
     * @param timedPerCall whether it has a {@code Level.Invocation} fixture
     * @param slowdown how many times longer the work took than on an idle machine, roughly
     */
    public record Trial(Duration overhead, boolean timedPerCall, int slowdown, boolean failed) {
        static final Trial NONE = new Trial(Duration.ofMillis(1), false, 1, false);
        public static final Trial FAILED = new Trial(Duration.ZERO, false, 1, true);
    }

    /** Only other work can slow an empty benchmark, so it shows how much of the others' slowness is not their own. */
    public static final Task EMPTY_BENCHMARK = new Task(Catalogue.EMPTY.method(), 1);

    /** Plain JMH goes on warming up through its long measurement, where our iterations are over in a moment. */
    static final WarmUp LEAST_WARM_UP = new WarmUp(5, Duration.ofMillis(100));

    /** A fork's code is recompiled when its loop first ends, so many short iterations warm it sooner than a few long ones. */
    private static final WarmUp CLOCK_WARM_UP = new WarmUp(10, Duration.ofMillis(7));

    /** The calendar's arithmetic is much more code to compile. */
    private static final WarmUp CALENDAR_WARM_UP = new WarmUp(40, CLOCK_WARM_UP.each());

    /** Iterations this short let a pair meet the same state of the core, and let some find the core unshared. */
    private static final Duration CLOCK_ITERATION = Duration.ofMillis(2);

    /** An iteration must be long beside the time that a few threads take to start together. */
    private static final Duration THREADED_ITERATION = Duration.ofMillis(8);

    /** With more threads than CPUs, an iteration must last many of the scheduler's slices. */
    private static final Duration CROWDED_ITERATION = Duration.ofMillis(50);

    private static final Duration JVM_START = Duration.ofMillis(250);

    /** Makes the workload of one of our own benchmarks. */
    public static Workload of(Task task) {
        boolean calendar = List.of(Catalogue.LOCAL_DATE_TIME_NOW.method(), Catalogue.ZONED_DATE_TIME_NOW.method())
                .contains(task.benchmark());
        return of(task, ours(task, "avgt"), Map.of(), calendar ? CALENDAR_WARM_UP : CLOCK_WARM_UP, CLOCK_ITERATION);
    }

    public static Workload of(
            Task task, Method method, Map<String, String> parameters, WarmUp warmUp, Duration iterationLength) {
        Workload alone = new Workload(task, method, parameters, warmUp, iterationLength, Trial.NONE);
        return task.threads() == 1
                ? alone
                : alone.withIterationsOfAtLeast(alone.fitsTheCpus() ? THREADED_ITERATION : CROWDED_ITERATION);
    }

    /** Each iteration of this does nothing but start and stop so many threads. */
    public static Workload handOff(int threads) {
        Task task = new Task(EMPTY_BENCHMARK.benchmark(), threads);
        return of(task, ours(task, Harness.SINGLE_SHOT), Map.of(), CLOCK_WARM_UP, CLOCK_ITERATION);
    }

    private static Method ours(Task task, String mode) {
        return new Method(
                ClockBenchmarks.class.getName() + "." + task.benchmark(),
                ClockBenchmarks.class.getPackageName() + ".jmh_generated." + ClockBenchmarks.class.getSimpleName() + "_"
                        + task.benchmark() + "_jmhTest",
                mode,
                List.of(),
                1,
                1,
                Map.of(),
                Optional.empty(),
                1,
                1,
                List.of());
    }

    /** Returns what its rows are of: each method of a {@code @Group}, or else the empty string for the whole benchmark. */
    public List<String> members() {
        return method.members().isEmpty() ? List.of("") : method.members();
    }

    /** Returns the row of one of its {@link #members}. */
    public Task row(String member) {
        return new Task(rowName(task.benchmark(), member), task.threads());
    }

    /** Puts a member before the parameters, as in {@code cache:put[size=8]}. */
    static String rowName(String benchmark, String member) {
        int end = benchmark.contains("[") ? benchmark.indexOf('[') : benchmark.length();
        return member.isEmpty() ? benchmark : benchmark.substring(0, end) + ":" + member + benchmark.substring(end);
    }

    public boolean isOurs() {
        return Catalogue.find(task.benchmark()).isPresent();
    }

    public boolean isEmptyBenchmark() {
        return task.equals(EMPTY_BENCHMARK);
    }

    public boolean readsTheCounter() {
        return Catalogue.is(Catalogue.Kind.COUNTER, task.benchmark());
    }

    /** A single shot times calls that are meant to be cold, or of which there must be so many and no more. */
    public boolean alternates() {
        return !method.isSingleShot();
    }

    public Workload withIterationsOfAtLeast(Duration least) {
        return iterationLength.compareTo(least) >= 0
                ? this
                : new Workload(task, method, parameters, warmUp, least, trial);
    }

    public Workload with(WarmUp other) {
        return new Workload(task, method, parameters, other, iterationLength, trial);
    }

    /** A warm-up goes by the clock, so on a busy machine a short one is lengthened to give the compiler its time. */
    public Workload with(Trial tried) {
        WarmUp enough = warmUp;
        Duration least = LEAST_WARM_UP.total().multipliedBy(tried.slowdown());
        if (alternates() && tried.slowdown() > 1 && warmUp.total().compareTo(least) < 0) {
            enough = new WarmUp(LEAST_WARM_UP.iterations() * tried.slowdown(), LEAST_WARM_UP.each());
        }
        return new Workload(task, method, parameters, enough, iterationLength, tried);
    }

    /** Returns how long an iteration takes in all, on an ordinary machine. */
    public Duration pace() {
        return iterationLength.plus(trial.overhead());
    }

    /** Returns how long a fork takes on an ordinary machine, apart from its measured iterations. */
    public Duration forkTime() {
        return JVM_START.plus(
                alternates()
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

package clockbench.measure.forks;

import clockbench.host.LoadMeter;
import clockbench.jvm.Heap;
import clockbench.jvm.Jvm;
import clockbench.measure.suite.Suite;
import clockbench.measure.suite.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which forks are alive together, how many iterations they take, and in what order the clocksources come.
 *
 * @param busy whether other work is taking much of the CPUs, so that every step has to queue for one
 */
public record Schedule(Suite suite, List<Jvm> jvms, List<String> clocksources, boolean busy) {
    /** From this share of the machine's CPU time, other work makes a run wait more than it computes. */
    private static final int BUSY_PERCENT = 40;

    /** Eight lean forks and the program stay under 512 MB. */
    private static final int MAX_ALIVE = 8;

    private static final long FORK_OVERHEAD_BYTES = 56L << 20;

    /** With the switches back to the active clocksource, the default four rounds then stay under 100 switches to each. */
    private static final int SWITCHES_PER_ROUND = 22;

    /** With fewer, a machine that changes speed during a fork's iterations would pass for a slower clocksource. */
    private static final int MIN_SWITCHES_PER_GROUP = 2;

    /** Where nothing is switched there are no ratios to narrow, and this many iterations find the core unshared once. */
    private static final int PASSES_WITHOUT_SWITCHES = 32;

    /** On a busy machine a clock's iteration of 2 ms runs on until JMH's timer gets a CPU, so fewer measure as much. */
    private static final int PASSES_WHEN_BUSY = 14;

    private static final int MIN_PASSES = 4;
    private static final Duration MEASURED_TIME_PER_FORK = Duration.ofSeconds(2);

    /** The jiffies advance by up to 10 ms, and an iteration must be long beside that. */
    private static final Duration JIFFIES_ITERATION = Duration.ofMillis(400);

    /** A single-shot benchmark's forks have the empty benchmark's iterations beside them. */
    private static final int PASSES_BESIDE_A_WHOLE_FORK = 16;

    /** How long the brief first fork of a team's benchmark takes. */
    static final Duration TRIAL = Duration.ofMillis(500);

    public Schedule(Suite suite, List<Jvm> jvms, List<String> clocksources) {
        this(suite, jvms, clocksources, false);
    }

    /** Returns the schedule for a machine that is as busy as it just was. */
    Schedule after(LoadMeter.Load load) {
        return new Schedule(suite, jvms, clocksources, load.busy() >= BUSY_PERCENT);
    }

    /** Returns the suite's workloads, with iterations that suit the clocksources. */
    List<Workload> workloads() {
        boolean blunt = clocksources.stream().anyMatch(name -> name.contains("jiffies"));
        return suite.workloads().stream()
                .map(workload -> blunt ? workload.withIterationsOfAtLeast(JIFFIES_ITERATION) : workload)
                .toList();
    }

    /**
     * Splits the workloads evenly. Our own benchmarks' forks in the several JVMs stay together, and so are paired. A team's
     * benchmark may own a port or most of the memory, so as under plain JMH, one of their forks is alive at a time.
     */
    List<Group> groups() {
        List<Workload> empty =
                workloads().stream().filter(Workload::isEmptyBenchmark).toList();
        List<Workload> rest = workloads().stream()
                .filter(workload ->
                        !workload.isEmptyBenchmark() && !workload.trial().failed())
                .toList();
        List<Integer> everyJvm = IntStream.rangeClosed(1, jvms.size()).boxed().toList();
        List<List<Integer>> jvmSets =
                suite.jar().isPresent() ? everyJvm.stream().map(List::of).toList() : List.of(everyJvm);
        int most = suite.jar().isPresent() ? 1 : Math.max(1, aliveTogether() / jvms.size() - empty.size());
        int parts = Math.max(1, (rest.size() + most - 1) / most);
        // The share does not change when a trial fails, so that the stated bound holds.
        int sharing = suite.jar().isPresent() ? Math.max(1, suite.workloads().size() - 1) * jvms.size() : parts;
        int switches = Math.max(MIN_SWITCHES_PER_GROUP, SWITCHES_PER_ROUND / sharing);
        List<Group> groups = new ArrayList<>();
        for (int part = 0; part < parts; part++) {
            List<Workload> members = rest.subList(part * rest.size() / parts, (part + 1) * rest.size() / parts);
            boolean alternate = members.stream().allMatch(Workload::alternates);
            int passes = alternate ? passes(members.isEmpty() ? empty : members) : PASSES_BESIDE_A_WHOLE_FORK;
            int laps = alternate ? Math.min(passes, laps(switches)) : 1;
            jvmSets.forEach(set -> groups.add(new Group(members, set, passes, laps)));
        }
        return groups;
    }

    /** Keeps to half the memory. */
    private int aliveTogether() {
        long largest = jvms.stream()
                .mapToLong(jvm -> Heap.limit(Stream.concat(jvm.leanArguments().stream(), jvm.options().all().stream())
                        .toList()))
                .max()
                .orElseThrow();
        return (int) Math.min(MAX_ALIVE, 2 * Heap.QUARTER_OF_MEMORY / (largest + FORK_OVERHEAD_BYTES));
    }

    /** Returns how many iterations each fork of a group takes under each clocksource. Long iterations are fewer. */
    private int passes(List<Workload> group) {
        Duration longest = Collections.max(group.stream().map(Workload::pace).toList());
        return affordable(laps(SWITCHES_PER_ROUND), longest);
    }

    /** Returns as many of the wanted iterations as fit in a fork's measured time, when each takes so long. */
    static int affordable(int wanted, Duration pace) {
        return (int) Math.min(wanted, Math.max(MIN_PASSES, MEASURED_TIME_PER_FORK.dividedBy(pace)));
    }

    /** Returns how many laps so many switches to each clocksource allow. */
    private int laps(int switches) {
        int count = clocksources.size();
        if (count > 1) {
            return switches * count / (count - 1);
        }
        return busy && suite.jar().isEmpty() ? PASSES_WHEN_BUSY : PASSES_WITHOUT_SWITCHES;
    }

    /**
     * Returns how many forks may warm up at once. A jar's fork and the empty benchmark's have class paths of their own. A
     * busy machine shares its CPUs out by thread, so there forks that start together are ready sooner.
     */
    int startingTogether() {
        if (suite.jar().isPresent()) {
            return 1;
        }
        return busy ? MAX_ALIVE : Runtime.getRuntime().availableProcessors();
    }

    /**
     * Returns the most switches that a run makes to any one clocksource. Sizing the iterations can only take laps away, and so
     * lower it.
     */
    public int mostSwitches(int rounds) {
        List<String> visits = new ArrayList<>(List.of(clocksources.get(0)));
        for (Group group : groups()) {
            if (group.workloads().stream().anyMatch(Workload::readsTheCounter)) {
                visits.addAll(clocksources); // Such a clock is opened under the first that allows it.
            }
            group.stays(clocksources).forEach(stay -> visits.add(stay.clocksource()));
            visits.add(clocksources.get(0));
        }
        Map<String, Long> switches = IntStream.range(1, visits.size())
                .filter(i -> !visits.get(i).equals(visits.get(i - 1)))
                .mapToObj(visits::get)
                .collect(Collectors.groupingBy(name -> name, Collectors.counting()));
        // The probes visit each once more.
        return switches.isEmpty() ? 0 : Math.toIntExact(rounds * Collections.max(switches.values()) + 1);
    }

    /** Returns how long a round takes on an ordinary machine. */
    Duration roundTime() {
        List<Workload> empty =
                workloads().stream().filter(Workload::isEmptyBenchmark).toList();
        Duration time =
                empty.isEmpty() ? Duration.ZERO : empty.get(0).forkTime().multipliedBy(jvms.size());
        for (Group group : groups()) {
            for (Workload workload :
                    Stream.concat(empty.stream(), group.workloads().stream()).toList()) {
                Duration each = workload.alternates()
                        ? workload.pace().multipliedBy(group.iterationsOf(workload))
                        : workload.forkTime();
                Duration once =
                        workload.alternates() && !workload.isEmptyBenchmark() ? workload.forkTime() : Duration.ZERO;
                time = time.plus(each.multipliedBy(clocksources.size())
                        .plus(once)
                        .multipliedBy(group.jvms().size()));
            }
        }
        return time;
    }

    /** Returns how long a run takes on an ordinary machine. */
    public long estimatedSeconds(int rounds) {
        long trials = suite.workloads().stream()
                .filter(workload -> !workload.isOurs())
                .count();
        Duration forks = roundTime().multipliedBy(rounds).plus(TRIAL.multipliedBy(trials));
        return Math.round(forks.toMillis() / 1e3 + jvms.size() * clocksources.size() * Prober.SECONDS);
    }
}

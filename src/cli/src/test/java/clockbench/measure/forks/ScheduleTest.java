package clockbench.measure.forks;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.bench.Catalogue;
import clockbench.jvm.Jvm;
import clockbench.measure.suite.Suite;
import clockbench.measure.suite.Workload;
import clockbench.result.Task;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleTest {
    private static final Duration ITERATION = Duration.ofMillis(5);

    private static Schedule schedule(Catalogue.Suite suite, int jvms, List<String> clocksources) {
        return new Schedule(
                Suite.of(Catalogue.names(suite).stream()
                        .map(name -> new Task(name, 1))
                        .toList()),
                Collections.nCopies(jvms, Jvm.current()),
                clocksources);
    }

    private static List<String> clocksources(int count) {
        return IntStream.range(0, count).mapToObj(i -> "source" + i).toList();
    }

    private static Schedule jar(int rows, int jvms, int clocksources, Duration turn) {
        Workload empty = Workload.of(Workload.EMPTY_BENCHMARK);
        Stream<Workload> theirs = IntStream.range(0, rows)
                .mapToObj(row -> Workload.of(new Task("row" + row, 1), empty.method(), Map.of(), empty.warmUp(), turn));
        Suite suite = new Suite(
                Optional.of(Path.of("benchmarks.jar")),
                Stream.concat(Stream.of(empty), theirs).toList(),
                true,
                false);
        return new Schedule(suite, Collections.nCopies(jvms, Jvm.current()), clocksources(clocksources));
    }

    /** Returns the most switches to any clocksource in the probes and four rounds. */
    private static int mostAskedFor(Schedule schedule) {
        List<String> names = schedule.clocksources();
        List<String> switches = new ArrayList<>();
        ClocksourceWatch kernel = new ClocksourceWatch(switches::add, names.get(0));
        names.forEach(kernel::ask);
        kernel.ask(names.get(0));
        for (int round = 0; round < 4; round++) {
            for (Group group : schedule.groups()) {
                group.stays(names).forEach(stay -> kernel.ask(stay.clocksource()));
                kernel.ask(names.get(0));
            }
        }
        return names.stream()
                .mapToInt(name -> Collections.frequency(switches, name))
                .max()
                .orElseThrow();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 4, 5})
    void aDefaultSweepSwitchesToEachClocksourceAtMostAHundredTimes(int count) {
        Schedule schedule = schedule(Catalogue.Suite.CORE, 1, clocksources(count));
        assertThat(schedule.mostSwitches(4)).isEqualTo(mostAskedFor(schedule)).isBetween(50, 100);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 4})
    void aLongPlanSpendsItsSwitchesSparinglyAndLosesNoTurn(int count) {
        for (Schedule schedule :
                List.of(schedule(Catalogue.Suite.ALL, 1, clocksources(count)), jar(20, 1, count, ITERATION))) {
            assertThat(schedule.mostSwitches(4)).isBetween(mostAskedFor(schedule), 4 * 3 * 20 + 1);
            for (Group group : schedule.groups()) {
                Map<String, Integer> passes = group.stays(clocksources(count)).stream()
                        .collect(Collectors.toMap(Group.Stay::clocksource, Group.Stay::passes, Integer::sum));
                assertThat(passes.values()).hasSize(count).containsOnly(22 * count / (count - 1));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 4, 5})
    void theBoundThatWasStatedHoldsHoweverLongTheTurnsTurnOut(int count) {
        for (int rows : List.of(1, 2, 5, 20)) {
            for (int millis : List.of(5, 60, 150, 290, 5_000)) {
                assertThat(mostAskedFor(jar(rows, 1, count, Duration.ofMillis(millis))))
                        .isLessThanOrEqualTo(jar(rows, 1, count, ITERATION).mostSwitches(4));
            }
        }
    }

    @Test
    void aJarHasOneForkAliveEvenWithSeveralJvms() {
        assertThat(jar(3, 2, 2, ITERATION).groups())
                .hasSize(6)
                .allMatch(group -> group.workloads().size() == 1 && group.jvms().size() == 1);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void noMoreThanEightForksAreAliveAndNoBenchmarkIsLost(int jvms) {
        Schedule schedule = schedule(Catalogue.Suite.ALL, jvms, List.of("tsc"));
        assertThat(schedule.groups()).allMatch(group -> (group.workloads().size() + 1) * jvms <= 8);
        assertThat(schedule.groups().stream().flatMap(group -> group.workloads().stream()))
                .isEqualTo(schedule.workloads().stream()
                        .filter(workload -> !workload.isEmptyBenchmark())
                        .toList());
    }

    @Test
    void turnsAreLongBesideTheStepOfTheJiffies() {
        Schedule schedule = schedule(Catalogue.Suite.CORE, 1, List.of("tsc", "refined-jiffies"));
        assertThat(schedule.workloads())
                .allMatch(workload -> workload.iterationLength().toMillis() >= 40 * 10);
        assertThat(schedule.groups().get(0).passes()).isEqualTo(4);
    }

    @Test
    void forksWithAHeapOfHalfTheMemoryRunOneAtATime() {
        Jvm large = Jvm.current().with(List.of("-Xmx" + 2 * Runtime.getRuntime().maxMemory()));
        Suite suite = schedule(Catalogue.Suite.CORE, 1, List.of("tsc")).suite();
        assertThat(new Schedule(suite, List.of(large), List.of("tsc")).groups())
                .allMatch(group -> group.workloads().size() == 1);
    }
}

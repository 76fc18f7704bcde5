package clockbench.measure.forks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import clockbench.hook.CpuUse;
import clockbench.result.ForkOwnTime;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The machine has two CPUs, and unless a test says otherwise, a thread makes one operation in each iteration. */
class OwnTimesTest {
    private static CpuUse.Worker worker(long length, long cpu, double wait) {
        CpuUse.Worker worker = new CpuUse.Worker();
        worker.operations = 1;
        worker.timedNanos = length;
        worker.stopNanos = length;
        worker.cpuNanos = cpu;
        worker.waitNanos = wait;
        worker.leftTheCpu = true;
        return worker;
    }

    private static CpuUse iteration(long othersCpu, long othersWait, CpuUse.Worker... workers) {
        CpuUse.Others others = new CpuUse.Others();
        others.watchedNanos = workers[0].stopNanos;
        others.cpuNanos = othersCpu;
        others.waitNanos = othersWait;
        return new CpuUse(List.of(workers), others, 2);
    }

    private static ForkOwnTime own(CpuUse... iterations) {
        return OwnTimes.of(List.of(iterations), "", Duration.ofNanos(100)).orElseThrow();
    }

    @ParameterizedTest
    @CsvSource({
        // what, length, CPU, wait, other threads' CPU and wait, own, asleep, doubtful
        "idle,                          100, 100, 0,   0,   0,    100, 0,  0",
        "beside other work,             450, 100, 350, 0,   0,    100, 0,  0",
        "a sleep beside other work,     500, 100, 350, 0,   0,    150, 50, 0",
        "three own threads on idle CPUs, 200, 100, 100, 300, 300,  200, 0,  0",
        "three own threads and others,  600, 100, 500, 300, 1500, 200, 0,  0",
        "one own thread and others,     500, 100, 400, 100, 400,  100, 0,  0",
        "a collector that had to wait,  550, 100, 350, 20,  80,   200, 20, 80"
    })
    void onlyTheWaitThatOtherWorkCausedIsTakenOut(
            String what,
            long length,
            long cpu,
            long wait,
            long othersCpu,
            long othersWait,
            double own,
            double asleep,
            double doubtful) {
        assertThat(own(iteration(othersCpu, othersWait, worker(length, cpu, wait))))
                .isEqualTo(new ForkOwnTime(own, own, own, asleep, doubtful));
    }

    @ParameterizedTest
    @CsvSource({"200, 100", "600, 500"})
    void fourThreadsOnTwoCpusCostTwiceTheirCpuTimeUnderAnyLoad(long length, long wait) {
        CpuUse.Worker[] four = Collections.nCopies(4, worker(length, 100, wait)).toArray(CpuUse.Worker[]::new);
        assertThat(own(iteration(0, 0, four)).meanNanos()).isCloseTo(200, within(1e-9));
    }

    @Test
    void aThreadThatOtherWorkStarvedIsNotChargedForItsPartner() {
        // Both take 100 ns an operation. Their 500 ns of CPU time would fill both CPUs for 250 ns.
        CpuUse.Worker lucky = worker(500, 400, 100);
        lucky.operations = 4;
        assertThat(own(iteration(0, 0, lucky, worker(500, 100, 400))).meanNanos())
                .isEqualTo(100);
    }

    @Test
    void aWaitJustOutsideJmhsTimestampsIsNotTakenOut() {
        CpuUse.Worker worker = worker(400, 100, 300);
        worker.timedNanos = 100;
        assertThat(own(iteration(0, 0, worker))).isEqualTo(new ForkOwnTime(100, 100, 100, 0, 0));
    }

    @Test
    void aWaitThatMayHaveFallenInAFixtureStaysInAsDoubt() {
        // The calls took 200 ns of the 600. The wait of 150 fits in either part, and so does the sleep of 100.
        CpuUse.Worker worker = worker(600, 350, 150);
        worker.timedNanos = 200;
        worker.timedPerCall = true;
        assertThat(own(iteration(0, 0, worker))).isEqualTo(new ForkOwnTime(200, 200, 200, 0, 150));
    }

    @Test
    void aThreadThatEndedUnseenLeavesTheWaitAndTheSleepInDoubt() {
        CpuUse iteration = iteration(0, 0, worker(500, 100, 300));
        iteration.others().someEnded = true;
        assertThat(own(iteration)).isEqualTo(new ForkOwnTime(500, 500, 500, 0, 400));
    }

    @Test
    void timeThatTheHypervisorTookIsNoSleep() {
        CpuUse.Worker worker = worker(150, 100, 0);
        worker.leftTheCpu = false;
        assertThat(own(iteration(0, 0, worker))).isEqualTo(new ForkOwnTime(150, 150, 150, 0, 50));
    }

    @Test
    void anIterationThatHardlyRanIsNotTheFastest() {
        ForkOwnTime own = own(
                iteration(0, 0, worker(100, 100, 0)),
                iteration(0, 0, worker(190, 190, 0)),
                iteration(0, 0, worker(400, 40, 360)),
                iteration(0, 0, worker(400, 190, 210)),
                iteration(0, 0, worker(400, 10, 390)));
        assertThat(own.fastestNanos()).isEqualTo(40);
    }

    @Test
    void aMemberOfAGroupHasOnlyItsOwnThreads() {
        CpuUse.Worker writer = worker(400, 100, 300);
        writer.method = "write";
        CpuUse.Worker reader = worker(400, 100, 300);
        reader.operations = 50;
        assertThat(OwnTimes.of(List.of(iteration(0, 0, writer, reader)), "write", Duration.ZERO))
                .contains(new ForkOwnTime(100, 100, 100, 0, 0));
    }

    @Test
    void oneUnknownWaitLeavesTheForkWithoutOwnTime() {
        List<CpuUse> iterations =
                List.of(iteration(0, 0, worker(100, 100, 0)), iteration(0, 0, worker(100, 100, Double.NaN)));
        assertThat(OwnTimes.of(iterations, "", Duration.ZERO)).isEmpty();
    }
}

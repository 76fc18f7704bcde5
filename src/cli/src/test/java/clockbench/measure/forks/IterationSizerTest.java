package clockbench.measure.forks;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.jvm.Jvm;
import clockbench.measure.JmhLock;
import clockbench.measure.suite.Suite;
import clockbench.measure.suite.Workload;
import clockbench.result.Task;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("process")
class IterationSizerTest {
    @Test
    void aTurnOnManyThreadsIsTenTimesTheirHandOffInARealFork() {
        // These have the turn that a machine with so many CPUs would start from.
        Workload few = Workload.of(new Task("nanoTime", 1)).withIterationsOfAtLeast(Duration.ofMillis(8));
        Suite suite = Suite.of(List.of())
                .with(Stream.of(1, 96)
                        .map(threads -> new Workload(
                                new Task("nanoTime", threads),
                                few.method(),
                                few.parameters(),
                                few.warmUp(),
                                few.iterationLength(),
                                few.trial()))
                        .toList());
        List<String> said = new ArrayList<>();
        JmhLock lock = JmhLock.take(waiting -> {});
        try (lock;
                LoadedJmh jmh = new LoadedJmh(suite, List.of(Jvm.current()))) {
            IterationSizer sizer = new IterationSizer(suite, Jvm.current(), jmh, said::add);
            List<Workload> sized = sizer.sized().workloads();
            assertThat(sized.get(0).iterationLength()).isEqualTo(few.iterationLength());
            assertThat(sized.subList(1, 2))
                    .allSatisfy(workload -> assertThat(workload.iterationLength())
                            .isGreaterThanOrEqualTo(
                                    sizer.handOff(workload.task().threads()).multipliedBy(10)));
            assertThat(said).singleElement().asString().contains("96 threads");
        }
    }
}

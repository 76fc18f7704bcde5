package clockbench.measure.forks;

import clockbench.measure.suite.Workload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Benchmarks whose forks are alive together, beside the empty benchmark's.
 *
 * @param jvms the places in the plan, from 1, of the JVMs in which each has a fork
 * @param passes how many iterations each fork takes under each clocksource
 * @param laps how often the group goes through the clocksources; the passes are shared out among the laps
 */
record Group(List<Workload> workloads, List<Integer> jvms, int passes, int laps) {
    /** A stay under one clocksource, for so many passes. */
    record Stay(String clocksource, int passes) {
        /** The empty benchmark runs beside every group, so in a long stay every other pass is enough for it. */
        boolean isNext(Workload workload, int pass) {
            return !workload.isEmptyBenchmark() || pass % 2 == 0;
        }
    }

    /** Returns how many iterations a workload takes in this group under each clocksource. */
    int iterationsOf(Workload workload) {
        return stays(List.of("any")).stream()
                .mapToInt(stay -> (int) IntStream.range(0, stay.passes())
                        .filter(pass -> stay.isNext(workload, pass))
                        .count())
                .sum();
    }

    /** Each lap starts where the last ended, which saves a switch, and gives every clocksource every place in turn. */
    List<Stay> stays(List<String> clocksources) {
        List<Stay> stays = new ArrayList<>();
        List<String> order = new ArrayList<>(clocksources);
        for (int lap = 0; lap < laps; lap++) {
            int share = (lap + 1) * passes / laps - lap * passes / laps;
            order.forEach(clocksource -> stays.add(new Stay(clocksource, share)));
            Collections.rotate(order, 1);
        }
        return stays;
    }
}

package clockbench.measure.forks;

import clockbench.host.LoadMeter;
import clockbench.jvm.Jvm;
import clockbench.measure.suite.Workload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One fresh fork of every benchmark in every JVM, group after group. The empty benchmark's fork alternates with them all. */
final class Round {
    private final Schedule schedule;
    private final LoadedJmh jmh;
    private final ClocksourceWatch kernel;
    private final List<ForkSeries> allSeries = new ArrayList<>();

    Round(Schedule schedule, ClassArchives archives, LoadedJmh jmh, ClocksourceWatch kernel) {
        this.schedule = schedule;
        this.jmh = jmh;
        this.kernel = kernel;
        for (Workload workload : schedule.workloads()) {
            for (int place = 1; place <= schedule.jvms().size(); place++) {
                Jvm jvm = schedule.jvms().get(place - 1);
                List<String> command = Stream.concat(
                                schedule.suite().command(jvm, workload).stream(), archives.arguments(jvm).stream())
                        .toList();
                allSeries.add(new ForkSeries(place, workload, command));
            }
        }
    }

    /**
     * Starts and ends on the active clocksource. The result is valid until the next call.
     *
     * @param load what other work took just before
     */
    List<ForkSeries> measure(LoadMeter.Load load, TimeLeft timeLeft) {
        Schedule now = schedule.after(load);
        List<Group> groups = now.groups();
        allSeries.forEach(ForkSeries::beginRound);
        try (LiveForks forks = new LiveForks(now, jmh, kernel, timeLeft)) {
            for (int done = 0; done < groups.size(); done++) {
                Group group = groups.get(done);
                List<ForkSeries> members =
                        allSeries.stream().filter(series -> series.isIn(group)).toList();
                forks.start(members, series -> passes(series, groups));
                forks.alternate(members, group.stays(schedule.clocksources()));
                boolean last = done == groups.size() - 1;
                forks.finish(
                        last
                                ? allSeries
                                : members.stream()
                                        .filter(series -> !series.workload().isEmptyBenchmark())
                                        .toList());
            }
        } catch (IOException e) {
            throw Loopback.broken(e);
        }
        return allSeries;
    }

    private static int passes(ForkSeries series, List<Group> groups) {
        return groups.stream()
                .filter(series::isIn)
                .mapToInt(group -> group.iterationsOf(series.workload()))
                .sum();
    }
}

package clockbench.measure.forks;

import clockbench.hook.Conditions;
import clockbench.io.Child;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToIntFunction;

/** The forks that are alive at one time in a round. Only one runs at a time, so all of them meet nearly the same machine. */
final class LiveForks implements AutoCloseable {
    private final Schedule schedule;
    private final LoadedJmh jmh;
    private final ClocksourceWatch kernel;
    private final TimeLeft timeLeft;
    private final Map<ForkSeries, Fork> warm = new HashMap<>();
    private final List<Fork> open = new ArrayList<>();

    LiveForks(Schedule schedule, LoadedJmh jmh, ClocksourceWatch kernel, TimeLeft timeLeft) {
        this.timeLeft = timeLeft;
        this.schedule = schedule;
        this.jmh = jmh;
        this.kernel = kernel;
    }

    /** Gives a warm fork to each series that has none yet, under the first clocksource that its clock can be opened under. */
    void start(List<ForkSeries> allSeries, ToIntFunction<ForkSeries> passes) throws IOException {
        for (String clocksource : schedule.clocksources()) {
            Deque<Map.Entry<ForkSeries, Fork>> warming = new ArrayDeque<>();
            for (ForkSeries series : allSeries) {
                if (series.workload().alternates() && !warm.containsKey(series) && series.mayOpenUnder(clocksource)) {
                    if (warming.size() == schedule.startingTogether()) {
                        awaitWarm(warming.remove());
                    }
                    kernel.ask(clocksource);
                    Fork fork = series.start(
                            jmh,
                            clocksource,
                            passes.applyAsInt(series) * schedule.clocksources().size());
                    open.add(fork);
                    warming.add(Map.entry(series, fork));
                }
            }
            warming.forEach(this::awaitWarm);
        }
    }

    private void awaitWarm(Map.Entry<ForkSeries, Fork> starting) {
        starting.getValue()
                .awaitWarm()
                .ifPresentOrElse(
                        reason -> starting.getKey().wasUnavailable(reason, schedule.clocksources()),
                        () -> warm.put(starting.getKey(), starting.getValue()));
        timeLeft.did(starting.getKey().workload().forkTime());
    }

    /** Gives a benchmark that cannot alternate with others a whole fork in each stay. Ends on the active clocksource. */
    void alternate(List<ForkSeries> allSeries, List<Group.Stay> stays) {
        List<ForkSeries> order =
                new ArrayList<>(allSeries.stream().filter(warm::containsKey).toList());
        for (Group.Stay stay : stays) {
            kernel.ask(stay.clocksource());
            for (ForkSeries series : allSeries) {
                if (!series.workload().alternates()) {
                    series.runWhole(jmh, stay.clocksource(), kernel::look);
                    timeLeft.did(series.workload().forkTime());
                }
            }
            for (int pass = 0; pass < stay.passes(); pass++) {
                // No fork is always the first after a switch, or always follows the same other.
                Collections.shuffle(order);
                for (ForkSeries series : order) {
                    if (!stay.isNext(series.workload(), pass)) {
                        continue;
                    }
                    String before = kernel.lastSeen();
                    Conditions conditions = forkOf(series).runIteration();
                    series.took(stay.clocksource(), before, kernel.look(), conditions);
                    timeLeft.did(series.workload().pace());
                }
            }
        }
        kernel.ask(schedule.clocksources().get(0));
    }

    /** Lets forks that have had all their iterations end, and hands each series its results. */
    void finish(List<ForkSeries> allSeries) throws IOException {
        List<ForkSeries> ending = allSeries.stream().filter(warm::containsKey).toList();
        ending.forEach(series -> forkOf(series).dismiss());
        for (ForkSeries series : ending) {
            try (Fork fork = forkOf(series)) {
                series.ended(fork.awaitEnd());
                warm.remove(series);
                open.remove(fork);
            }
        }
    }

    private Fork forkOf(ForkSeries series) {
        return Objects.requireNonNull(warm.get(series));
    }

    @Override
    public void close() throws IOException {
        Child.killAll();
        for (Fork fork : open) {
            fork.close();
        }
    }
}

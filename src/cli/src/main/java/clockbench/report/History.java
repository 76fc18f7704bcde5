package clockbench.report;

import clockbench.host.Fact;
import clockbench.result.Run;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One machine with one JVM, over time.
 *
 * @param name the label, and as much more as tells this from the others in its report
 * @param runs oldest first; never empty
 * @param inherited the runs of a JVM that this one took over from, oldest first
 */
record History(String name, List<DatedRun> runs, List<DatedRun> inherited) {
    /** Two runs this close may be of two machines in one sweep of a fleet, which the default label does not tell apart. */
    private static final Duration ONE_SWEEP = Duration.ofHours(1);

    /**
     * What a machine's runs must share to be one history. An update within a Java release leaves it the same JVM.
     *
     * @param twin tells apart JVMs of one release that took turns together, and plain JMH files, which name no machine
     */
    private record Jvm(boolean ofClocks, String release, String options, String twin) {
        static Jvm of(Run run, String twin) {
            String options = run.host().get(Fact.JVM_ARGS);
            return new Jvm(
                    Fleet.isOfClocks(run),
                    run.host().get(Fact.JDK).replaceFirst("^1\\.", "").replaceFirst("\\D.*", ""),
                    options.equals(Fact.NONE) ? "" : options,
                    run.isPlainJmh() ? run.id() : twin);
        }
    }

    static List<History> allOf(List<Run> runs) {
        Map<String, List<Run>> byLabel =
                runs.stream().collect(Collectors.groupingBy(Run::label, LinkedHashMap::new, Collectors.toList()));
        return byLabel.values().stream()
                .flatMap(same -> ofOneLabel(same).stream())
                .toList();
    }

    private static List<History> ofOneLabel(List<Run> runs) {
        Map<Jvm, List<DatedRun>> byJvm = new LinkedHashMap<>();
        Map<List<Object>, Integer> twins = new HashMap<>();
        for (Run run : runs) {
            int twin = twins.merge(List.of(run.measurementId(), Jvm.of(run, "")), 1, Integer::sum);
            byJvm.computeIfAbsent(Jvm.of(run, Integer.toString(twin)), jvm -> new ArrayList<>())
                    .add(DatedRun.of(run));
        }
        byJvm.values().forEach(same -> same.sort(DatedRun.BY_TIME));
        boolean byRelease = byJvm.keySet().stream().map(Jvm::release).distinct().count() > 1;
        boolean byOptions = byJvm.keySet().stream().map(Jvm::options).distinct().count() > 1;
        boolean byWork = byJvm.keySet().stream().map(Jvm::ofClocks).distinct().count() > 1;
        Map<String, Integer> uses = new HashMap<>();
        List<History> histories = new ArrayList<>();
        byJvm.forEach((jvm, same) -> {
            String name = runs.get(0).label()
                    + (byRelease && !jvm.release().isEmpty() ? " on JDK " + jvm.release() : "")
                    + (byOptions && !jvm.options().isEmpty() ? " with " + jvm.options() : "")
                    + (byWork && !jvm.ofClocks() ? ", own benchmarks" : "");
            int use = uses.merge(name, 1, Integer::sum);
            histories.add(
                    new History(use == 1 ? name : name + " (" + use + ")", same, predecessor(jvm, same.get(0), byJvm)));
        });
        return histories;
    }

    /** Finds the JVM that was last measured before this one's first run. One that is still measured is no predecessor. */
    private static List<DatedRun> predecessor(Jvm jvm, DatedRun first, Map<Jvm, List<DatedRun>> byJvm) {
        Instant began = first.time();
        if (began == null) {
            return List.of();
        }
        return byJvm.entrySet().stream()
                .filter(other -> other.getKey().ofClocks() == jvm.ofClocks())
                .map(Map.Entry::getValue)
                .filter(other ->
                        Objects.requireNonNullElse(last(other).time(), began).isBefore(began))
                .max(Comparator.comparing(History::last, DatedRun.BY_TIME))
                .orElse(List.of());
    }

    private static DatedRun last(List<DatedRun> runs) {
        return runs.get(runs.size() - 1);
    }

    DatedRun latest() {
        return last(runs);
    }

    List<DatedRun> older() {
        return runs.subList(0, runs.size() - 1);
    }

    /** Returns at most so many of the newest runs, a predecessor's included, oldest first. */
    List<DatedRun> recent(int count) {
        return Stream.concat(inherited.stream(), runs.stream())
                .skip(Math.max(0, inherited.size() + runs.size() - count))
                .toList();
    }

    /** Tells whether a run that the latest may not really have followed found a problem. */
    boolean mayHideAProblem() {
        return older().stream()
                .anyMatch(run -> run.mayBeWithin(ONE_SWEEP, latest())
                        && run.diagnosis().verdict().isProblem());
    }
}

package clockbench.fleet;

import clockbench.host.Fact;
import clockbench.host.JavaRelease;
import clockbench.judge.ComparedMachine;
import clockbench.jvm.Preload;
import clockbench.result.Run;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The machines that share a label, with one JVM.
 *
 * @param name the label, and as much more as tells this kind from the others
 * @param nodes never empty
 */
public record MachineKind(String name, List<Node> nodes) {
    /**
     * What runs must share to be of one kind, besides their label. An update within a Java release leaves it the same JVM.
     *
     * @param twin tells apart JVMs of one release that took turns together, and plain JMH files, which name no machine
     */
    private record Setup(boolean ofClocks, String release, String options, String preload, String twin) {
        static Setup of(Run run, String twin) {
            String options =
                    run.host().get(Fact.JVM_ARGS).replace(Preload.MARK, "").strip();
            return new Setup(
                    run.isOfClocks(),
                    JavaRelease.of(run.host().get(Fact.JDK)),
                    options.equals(Fact.NONE) ? "" : options,
                    run.host().get(Fact.PRELOAD),
                    run.isPlainJmh() ? run.id() : twin);
        }
    }

    public static List<MachineKind> allOf(List<Run> runs) {
        return runs.stream()
                .collect(Collectors.groupingBy(Run::label, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(same -> ofOneLabel(same).stream())
                .toList();
    }

    private static List<MachineKind> ofOneLabel(List<Run> runs) {
        Map<Setup, Map<String, List<DatedRun>>> bySetup = new LinkedHashMap<>();
        Map<List<Object>, Integer> twins = new HashMap<>();
        for (Run run : runs) {
            int twin = twins.merge(List.of(run.measurementId(), Setup.of(run, "")), 1, Integer::sum);
            bySetup.computeIfAbsent(Setup.of(run, Integer.toString(twin)), setup -> new LinkedHashMap<>())
                    .computeIfAbsent(run.node().toLowerCase(Locale.ROOT), node -> new ArrayList<>())
                    .add(DatedRun.of(run));
        }
        bySetup.values().forEach(nodes -> nodes.values().forEach(same -> same.sort(DatedRun.BY_TIME)));
        boolean byRelease =
                bySetup.keySet().stream().map(Setup::release).distinct().count() > 1;
        boolean byOptions =
                bySetup.keySet().stream().map(Setup::options).distinct().count() > 1;
        boolean byWork =
                bySetup.keySet().stream().map(Setup::ofClocks).distinct().count() > 1;
        Set<String> bare = bySetup.entrySet().stream()
                .filter(setup -> setup.getKey().preload().isEmpty())
                .flatMap(setup -> setup.getValue().keySet().stream())
                .collect(Collectors.toSet());
        Map<String, Integer> uses = new HashMap<>();
        List<MachineKind> kinds = new ArrayList<>();
        bySetup.forEach((setup, nodes) -> {
            String name = runs.get(0).label()
                    + (byRelease && !setup.release().isEmpty() ? " on JDK " + setup.release() : "")
                    + (byOptions && !setup.options().isEmpty() ? " with " + setup.options() : "")
                    + (setup.preload().isEmpty() ? "" : " with the preload library")
                    + (byWork && !setup.ofClocks() ? ", own benchmarks" : "");
            int use = uses.merge(name, 1, Integer::sum);
            kinds.add(new MachineKind(
                    use == 1 ? name : name + " (" + use + ")",
                    nodes.entrySet().stream()
                            .map(node -> new Node(
                                    last(node.getValue()).run().node(),
                                    node.getValue(),
                                    predecessor(
                                            setup,
                                            node.getKey(),
                                            node.getValue().get(0),
                                            bySetup),
                                    !bare.contains(node.getKey())))
                            .toList()));
        });
        return kinds;
    }

    /** Finds the JVM that was last measured on the node before this one's first run. One that is still measured is no predecessor. */
    private static List<DatedRun> predecessor(
            Setup setup, String node, DatedRun first, Map<Setup, Map<String, List<DatedRun>>> bySetup) {
        Instant began = first.time();
        if (began == null) {
            return List.of();
        }
        return bySetup.entrySet().stream()
                .filter(other -> other.getKey().ofClocks() == setup.ofClocks()
                        && other.getKey().preload().equals(setup.preload()))
                .flatMap(other -> Stream.ofNullable(other.getValue().get(node)))
                .filter(other ->
                        Objects.requireNonNullElse(last(other).time(), began).isBefore(began))
                .max(Comparator.comparing(MachineKind::last, DatedRun.BY_TIME))
                .orElse(List.of());
    }

    private static DatedRun last(List<DatedRun> runs) {
        return runs.get(runs.size() - 1);
    }

    /** Returns one of its runs, for what they all share. */
    public Run sample() {
        return nodes.get(0).runs().get(0).run();
    }

    /** Names the node only where there are others. */
    ComparedMachine side(Node node, DatedRun run) {
        String member = nodes.size() == 1 ? "" : node.name().isEmpty() ? "an unnamed node" : node.name();
        return new ComparedMachine(name, member, run.run(), run.run().active());
    }

    /** Returns the node that stands for the kind as a base. Of two in the middle it is the cheaper, which forgives less. */
    public ComparedMachine median() {
        List<ComparedMachine> sorted = byCost();
        return sorted.get((sorted.size() - 1) / 2);
    }

    /** Returns the node on which a read of the time costs most, which stands for the kind where only that matters. */
    public ComparedMachine dearest() {
        List<ComparedMachine> sorted = byCost();
        return sorted.get(sorted.size() - 1);
    }

    private List<ComparedMachine> byCost() {
        return nodes.stream()
                .flatMap(node -> node.current().stream().map(run -> side(node, run)))
                .map(side -> Map.entry(side, side.mainNanos()))
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Returns what a gate checks: each node's current runs, and every run that names no node, since each may be another's. */
    public List<ComparedMachine> checked() {
        return nodes.stream().flatMap(node -> checked(node).stream()).toList();
    }

    List<ComparedMachine> checked(Node node) {
        List<DatedRun> runs = node.name().isEmpty() ? node.runs() : node.current();
        return runs.stream()
                .map(run -> runs.size() == 1
                        ? side(node, run)
                        : new ComparedMachine(
                                name,
                                (node.name() + " run " + run.run().id()).strip(),
                                run.run(),
                                run.run().active()))
                .toList();
    }

    public int runCount() {
        return nodes.stream().mapToInt(node -> node.runs().size()).sum();
    }
}

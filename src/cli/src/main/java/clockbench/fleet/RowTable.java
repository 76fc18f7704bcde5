package clockbench.fleet;

import clockbench.host.Fact;
import clockbench.host.JavaRelease;
import clockbench.result.Labels;
import clockbench.result.Run;
import clockbench.stats.Figures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Every row of some runs, sorted by kind of machine, JVM and node. Each {@link Node} keeps its own rows.
 *
 * @param kinds in the order in which the runs came
 */
public record RowTable(List<MachineKind> kinds) {

    /**
     * What runs must share, besides their label, to be of one kind. An update within a Java release leaves it the same JVM.
     *
     * @param twin tells apart JVMs of one release that were measured together, and plain JMH files, which name no machine
     */
    private record Jvm(String release, String options, boolean preloaded, String twin) {
        static Jvm of(Run run, String twin) {
            return new Jvm(JavaRelease.of(run.host().get(Fact.JDK)), run.givenOptions(), run.isPreloaded(), twin);
        }
    }

    public static RowTable of(List<Run> runs) {
        return of(runs, new RowKeys(runs.stream()));
    }

    static RowTable of(List<Run> runs, RowKeys keys) {
        Map<String, List<Run>> byLabel =
                runs.stream().collect(Collectors.groupingBy(Run::label, LinkedHashMap::new, Collectors.toList()));
        return new RowTable(byLabel.values().stream()
                .flatMap(same -> ofOneLabel(same, keys).stream())
                .toList());
    }

    private static List<MachineKind> ofOneLabel(List<Run> runs, RowKeys keys) {
        Map<Jvm, Map<String, List<DatedRun>>> byJvm = byJvmAndNode(runs);
        boolean showsRelease =
                byJvm.keySet().stream().map(Jvm::release).distinct().count() > 1;
        boolean showsOptions =
                byJvm.keySet().stream().map(Jvm::options).distinct().count() > 1;
        Map<String, List<Node>> jvmsOfEachNode = new HashMap<>();
        Map<String, Integer> uses = new HashMap<>();
        List<MachineKind> kinds = new ArrayList<>();
        byJvm.forEach((jvm, nodes) -> {
            String spelt = runs.get(0).label()
                    + (showsRelease && !jvm.release().isEmpty() ? " on JDK " + jvm.release() : "")
                    + (showsOptions && !jvm.options().isEmpty() ? " with " + jvm.options() : "")
                    + (jvm.preloaded() ? " with the preload library" : "");
            int use = uses.merge(spelt, 1, Integer::sum);
            String name = use == 1 ? spelt : spelt + " (" + use + ")";
            List<Node> members = new ArrayList<>();
            nodes.forEach((nodeName, history) -> {
                List<Node> jvms = jvmsOfEachNode.computeIfAbsent(nodeName, absent -> new ArrayList<>());
                jvms.add(new Node(name, nodes.size() > 1, history, jvms, keys, null));
                members.add(jvms.get(jvms.size() - 1));
            });
            kinds.add(new MachineKind(name, members));
        });
        return kinds;
    }

    /** Goes through the runs by id, so that the order of the files and their rows changes nothing. */
    private static Map<Jvm, Map<String, List<DatedRun>>> byJvmAndNode(List<Run> runs) {
        Map<Jvm, Map<String, List<DatedRun>>> byJvm = new LinkedHashMap<>();
        Map<List<Object>, Integer> twins = new HashMap<>();
        runs.forEach(run -> byJvm.putIfAbsent(Jvm.of(run, run.isPlainJmh() ? run.id() : "1"), new TreeMap<>()));
        for (Run run : runs.stream().sorted(Comparator.comparing(Run::id)).toList()) {
            int twin = twins.merge(List.of(run.measurementId(), Jvm.of(run, "")), 1, Integer::sum);
            byJvm.computeIfAbsent(Jvm.of(run, run.isPlainJmh() ? run.id() : "" + twin), jvm -> new TreeMap<>())
                    .computeIfAbsent(run.node().toLowerCase(Locale.ROOT), node -> new ArrayList<>())
                    .add(DatedRun.of(run));
        }
        byJvm.values().forEach(nodes -> nodes.values().forEach(history -> history.sort(DatedRun.BY_TIME)));
        return byJvm;
    }

    /** Returns the table with every node on another clocksource, or as it is for null. {@code option} named it. */
    RowTable under(@Nullable String clocksource, String option) {
        if (clocksource == null) {
            return this;
        }
        nodes().forEach(node -> node.mainRun().under(clocksource, option));
        return new RowTable(kinds.stream()
                .map(kind -> new MachineKind(
                        kind.name(),
                        kind.nodes().stream()
                                .map(node -> node.on(clocksource, kind.name()))
                                .toList()))
                .toList());
    }

    public List<Node> nodes() {
        return kinds.stream().flatMap(kind -> kind.nodes().stream()).toList();
    }

    /** Says which rows no verdict will use, and why. */
    public List<String> leftOut(boolean asABaseline) {
        String lead = asABaseline ? "left out of the baseline: " : "left out: ";
        List<String> reasons = new ArrayList<>();
        int replaced = nodes().stream()
                .mapToInt(node -> node.replacedRows(asABaseline))
                .sum();
        if (replaced > 0) {
            reasons.add(lead + Figures.count(replaced, "row") + " that a later measurement on the same node replaced");
        }
        List<String> unused = nodes().stream()
                .flatMap(Node::otherClocksources)
                .distinct()
                .sorted()
                .toList();
        if (!unused.isEmpty()) {
            reasons.add(lead + "the rows under " + Labels.listed(unused, unused.size())
                    + ", since a node is judged on the clocksource that it uses");
        }
        return reasons;
    }
}

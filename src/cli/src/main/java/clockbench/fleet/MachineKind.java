package clockbench.fleet;

import clockbench.judge.RunCosts;
import clockbench.result.Run;
import java.util.Comparator;
import java.util.List;

/**
 * The nodes that share a label and a JVM.
 *
 * @param name the label, and as much more as tells this kind from the others
 * @param nodes never empty
 */
public record MachineKind(String name, List<Node> nodes) {

    public static List<MachineKind> allOf(List<Run> runs) {
        return RowTable.of(runs).kinds();
    }

    /** Returns one of its runs, for what they all share. */
    public Run sample() {
        return nodes.get(0).runs().get(0).run();
    }

    /** Returns the name that all the JVMs of these machines share. A plain JMH file is a machine of its own. */
    public String label() {
        return sample().isPlainJmh() ? name : sample().label();
    }

    /** Returns the run of the median node, by what a read of the time costs. Of two in the middle it is the faster. */
    public RunCosts median() {
        List<RunCosts> sorted = byCostOfARead();
        return sorted.get((sorted.size() - 1) / 2);
    }

    /** Returns the run of the node on which a read of the time costs most. */
    public RunCosts slowest() {
        List<RunCosts> sorted = byCostOfARead();
        return sorted.get(sorted.size() - 1);
    }

    private List<RunCosts> byCostOfARead() {
        List<RunCosts> sorted = nodes.stream()
                .flatMap(node ->
                        node.latestThat(run -> run.clocksource().fineRead().isPresent()).stream())
                .sorted(Comparator.comparingDouble(
                        run -> run.cost(run.clocksource().fineRead().orElseThrow())
                                .nanos()
                                .value()))
                .toList();
        return sorted.isEmpty() ? List.of(nodes.get(0).mainRun()) : sorted;
    }
}

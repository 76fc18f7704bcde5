package clockbench.fleet;

import clockbench.judge.Margins;
import clockbench.judge.Outcome;
import clockbench.judge.RowCost;
import clockbench.judge.Tolerance;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The machines of one page, each as a baseline for the others, so that advice takes in every row of every machine. */
public final class Rivals {
    private final Margins margins;
    private final Map<String, Baseline> byLabel = new TreeMap<>();

    /** Holds each benchmark's costs on all the machines, from the lowest, whatever the number of threads. */
    private final Map<RowKey, List<Map.Entry<Double, Baseline>>> costs = new HashMap<>();

    public Rivals(List<MachineKind> kinds, Margins margins) {
        this.margins = margins;
        kinds.stream()
                .collect(Collectors.groupingBy(
                        MachineKind::label, Collectors.flatMapping(kind -> kind.nodes().stream(), Collectors.toList())))
                .forEach((label, nodes) -> byLabel.put(label, new Baseline(label, nodes, List.of())));
        for (Baseline rival : byLabel.values()) {
            rival.lowestCosts()
                    .forEach((key, nanos) -> costs.computeIfAbsent(key, absent -> new ArrayList<>())
                            .add(Map.entry(nanos, rival)));
        }
        costs.values().forEach(all -> all.sort(Map.Entry.comparingByKey()));
    }

    /**
     * Returns the machine with which a page compares the others if it has no baseline. Of those that have the most rows
     * that others could have too, and a sound clock, it is the one whose worst row is least behind the best.
     */
    Baseline fastest() {
        record Score(
                Baseline machine,
                boolean isPreloaded,
                long sharedRows,
                boolean wentBack,
                DoubleSummaryStatistics behind) {}
        Map<Boolean, Long> machinesOfEachSort = byLabel.values().stream()
                .flatMap(machine -> machine.lowestCosts().keySet().stream()
                        .map(RowKey::builtIn)
                        .distinct())
                .collect(Collectors.partitioningBy(builtIn -> builtIn, Collectors.counting()));
        List<Score> scores = new ArrayList<>();
        for (Baseline machine : byLabel.values()) {
            DoubleSummaryStatistics behind = new DoubleSummaryStatistics();
            long sharedRows = 0;
            for (Map.Entry<RowKey, Double> row : machine.lowestCosts().entrySet()) {
                List<Map.Entry<Double, Baseline>> all = costs.getOrDefault(row.getKey(), List.of());
                behind.accept(row.getValue() / all.get(0).getKey());
                // A team's own row counts if any other machine ran such rows. It counts more for each
                // machine that has it.
                sharedRows += machinesOfEachSort.getOrDefault(row.getKey().builtIn(), 0L) > 1 ? all.size() : 0;
            }
            scores.add(new Score(
                    machine,
                    machine.nodes().stream().allMatch(Node::isPreloaded),
                    sharedRows,
                    machine.nodes().stream().anyMatch(Node::wentBack),
                    behind));
        }
        return Collections.min(
                        scores,
                        Comparator.comparing(Score::isPreloaded)
                                .thenComparingLong(score -> -score.sharedRows())
                                // Rows that no other machine could have would leave all the others unchecked.
                                .thenComparingLong(score -> score.behind().getCount())
                                .thenComparing(Score::wentBack)
                                .thenComparingDouble(score -> score.behind().getMax())
                                .thenComparingDouble(score -> score.behind().getAverage()))
                .machine();
    }

    /** Returns a standing in which {@code check} fails one of a label's nodes on a row, against another label. */
    public Optional<Standing> defeatOf(String label, boolean withPreload) {
        Baseline own = Objects.requireNonNull(byLabel.get(label));
        for (Node node : own.nodes()) {
            Optional<Standing> defeat = Optional.of(node).filter(one -> one.isPreloaded() == withPreload).stream()
                    .flatMap(this::fasterSomewhereThan)
                    .filter(rival -> !rival.name().equals(label))
                    .distinct()
                    .map(rival -> Standing.of(node, rival, margins))
                    .filter(standing -> standing.outcome() == Outcome.FAIL
                            && standing.decidingRow().isPresent())
                    .findFirst();
            if (defeat.isPresent()) {
                return defeat;
            }
        }
        return Optional.empty();
    }

    /** Only a machine whose cost is lower by the whole tolerance can fail a node, so the others need no comparison. */
    private Stream<Baseline> fasterSomewhereThan(Node node) {
        record Lead(double factor, Baseline rival) {}
        List<Lead> leads = new ArrayList<>();
        node.rows()
                .forEach((key, rows) -> rows.stream()
                        .filter(RowCost::isMeasured)
                        .forEach(row -> {
                            double nanos = row.nanos().value();
                            Tolerance tolerance = margins.toCheck().of(row);
                            costs.getOrDefault(key.on(1), List.of()).stream()
                                    .takeWhile(cost -> tolerance.isExceeded(cost.getKey(), nanos))
                                    .forEach(cost -> leads.add(new Lead(nanos / cost.getKey(), cost.getValue())));
                        }));
        return leads.stream()
                .sorted(Comparator.comparingDouble((Lead lead) -> -lead.factor())
                        .thenComparing(lead -> lead.rival().name()))
                .map(Lead::rival);
    }
}

package clockbench.fleet;

import clockbench.judge.ComparedMachine;
import clockbench.judge.Margins;
import clockbench.result.Labels;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Every kind of machine held to the one being replaced or, where none is named, to the best.
 *
 * @param baseline the label of the kind being replaced; null where none is named
 * @param kinds the base first, and then from the best to the worst
 */
public record Standings(@Nullable String baseline, Margins margins, List<KindStanding> kinds) {
    public static Standings of(List<Run> runs, @Nullable String baseline, Margins margins) {
        List<MachineKind> kinds = MachineKind.allOf(runs);
        List<KindStanding> all = new ArrayList<>();
        // A team's own benchmarks and the clocks have no row in common, so each is ranked by itself.
        for (boolean ofClocks : List.of(true, false)) {
            List<MachineKind> alike = kinds.stream()
                    .filter(kind -> kind.sample().isOfClocks() == ofClocks)
                    .toList();
            all.addAll(ranked(alike, baseline == null ? best(alike) : labelled(kinds, baseline), margins));
        }
        return new Standings(baseline, margins, all);
    }

    private static List<ComparedMachine> labelled(List<MachineKind> kinds, String label) {
        return kinds.stream()
                .filter(kind -> kind.sample().label().equals(label))
                .map(MachineKind::median)
                .toList();
    }

    /** Returns the JVMs of the cheapest kind, among those with a sound clock that measured what most did. */
    private static List<ComparedMachine> best(List<MachineKind> kinds) {
        List<ComparedMachine> medians = kinds.stream().map(MachineKind::median).toList();
        Function<ComparedMachine, Optional<Task>> mainTask =
                side -> side.source().mainRow().map(Row::task);
        Map<Optional<Task>, Long> uses = medians.stream()
                .map(mainTask)
                .filter(Optional::isPresent)
                .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
        return medians.stream()
                .min(Comparator.comparing((ComparedMachine side) -> side.run().isPreloaded())
                        .thenComparingLong(side -> -uses.getOrDefault(mainTask.apply(side), 0L))
                        .thenComparing(ComparedMachine::wentBack)
                        .thenComparingDouble(ComparedMachine::mainNanos))
                .map(best -> best.run().isPlainJmh()
                        ? List.of(best)
                        : labelled(kinds, best.run().label()))
                .orElse(List.of());
    }

    private static List<KindStanding> ranked(List<MachineKind> kinds, List<ComparedMachine> bases, Margins margins) {
        Function<ComparedMachine, ComparedMachine> baseOf = side -> bases.stream()
                .filter(base -> base.label().equals(side.label()) && !base.run().isPreloaded())
                .findFirst()
                .orElseGet(() -> side.counterpartAmong(bases));
        return kinds.stream()
                .map(kind -> KindStanding.of(kind, UnaryOperator.identity(), baseOf, margins))
                .sorted(Comparator.comparing((KindStanding kind) -> !kind.isBase())
                        .thenComparingDouble(kind -> kind.conclusion().ratio())
                        .thenComparing(kind -> kind.kind().name()))
                .toList();
    }

    public List<Standing> nodes() {
        return kinds.stream().flatMap(kind -> kind.nodes().stream()).toList();
    }

    /** Returns the label of the kind that the others are held to. */
    public String reference() {
        return baseline != null
                ? baseline
                : Labels.of(kinds.stream()
                        .filter(KindStanding::isBase)
                        .map(kind -> kind.kind().sample())
                        .toList());
    }
}

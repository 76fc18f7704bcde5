package clockbench.fleet;

import clockbench.judge.Margins;
import clockbench.judge.Verdict;
import clockbench.result.Run;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one result that {@code check}, {@code gate}, {@code compare} and the page print: every candidate beside a baseline.
 *
 * @param leftOut the rows that no verdict used, each with its reason; a text starts in lower case and has no full stop
 */
public record Standings(Baseline baseline, Margins margins, List<KindStanding> kinds, List<String> leftOut) {

    /**
     * What a user can ask of a comparison.
     *
     * @param benchmarks the rows that are required; empty for the JDK's three clocks and all of a team's own
     * @param baseClocksource null for the one that each node is on, and likewise {@code candidateClocksource}
     */
    public record Options(
            Margins margins,
            List<String> benchmarks,
            @Nullable String baseClocksource,
            @Nullable String candidateClocksource) {

        public Options(Margins margins, List<String> benchmarks) {
            this(margins, benchmarks, null, null);
        }
    }

    /** Takes sides whose baseline has one label. */
    public static Standings of(Sides sides, Options options) {
        List<Run> baseRuns = sides.baseline();
        List<Run> candidateRuns = sides.candidates();
        RowKeys keys = new RowKeys(Stream.concat(baseRuns.stream(), candidateRuns.stream()));
        RowTable base = RowTable.of(baseRuns, keys).under(options.baseClocksource(), "--base-source");
        RowTable candidates =
                RowTable.of(candidateRuns, keys).under(options.candidateClocksource(), "--candidate-source");
        Baseline baseline = new Baseline(baseRuns.get(0).label(), base.nodes(), options.benchmarks());
        List<KindStanding> kinds = compare(candidates, baseline, options.margins());

        List<String> leftOut = new ArrayList<>(sides.leftOut());
        leftOut.addAll(candidates.leftOut(/* asABaseline= */ false));
        leftOut.addAll(base.leftOut(/* asABaseline= */ true));
        Set<String> used = kinds.stream()
                .flatMap(kind -> kind.nodes().stream())
                .flatMap(node -> node.rows().stream())
                .flatMap(row -> Stream.ofNullable(row.base()))
                .map(row -> row.run().name())
                .collect(Collectors.toSet());
        for (MachineKind kind : base.kinds()) {
            if (kind.nodes().stream().noneMatch(node -> used.contains(node.name()))) {
                leftOut.add("left out of the baseline: " + kind.name()
                        + ", since another of its JVMs is more like the candidate's");
            } else if (kind.nodes().size() > 1) {
                leftOut.add("the baseline's cost for each row is that of the median of the "
                        + kind.nodes().size() + " nodes of " + kind.name());
            }
        }
        return new Standings(baseline, options.margins(), kinds, leftOut);
    }

    /** Compares every machine of a page with those of one label, or for null with the fastest. */
    public static Standings ofAPage(List<Run> runs, @Nullable String label, Margins margins) {
        RowTable table = RowTable.of(runs);
        Baseline baseline = label == null
                ? new Rivals(table.kinds(), margins).fastest()
                : new Baseline(
                        label,
                        table.kinds().stream()
                                .filter(kind -> kind.sample().label().equals(label))
                                .flatMap(kind -> kind.nodes().stream())
                                .toList(),
                        List.of());
        List<KindStanding> ranked = compare(table, baseline, margins).stream()
                .sorted(Comparator.comparing((KindStanding kind) -> !kind.isBaseline())
                        .thenComparingDouble(
                                kind -> Optional.ofNullable(kind.slowest().slowest())
                                        .map(RowComparison::ratio)
                                        .orElse(Double.NaN))
                        .thenComparing(KindStanding::name))
                .toList();
        return new Standings(baseline, margins, ranked, List.of());
    }

    private static List<KindStanding> compare(RowTable candidates, Baseline baseline, Margins margins) {
        return candidates.kinds().stream()
                .map(kind -> KindStanding.of(kind, baseline, margins))
                .toList();
    }

    /** Adds the baseline on the clocksource that the doctor recommends for it, since a one-line fix may beat a migration. */
    public Standings withTheBaselineFixed() {
        Set<String> compared = kinds.get(0).slowest().pairsOfRuns().stream()
                .map(pair -> pair.base().run().name())
                .collect(Collectors.toSet());
        Stream<KindStanding> fixed = baseline.nodes().stream()
                .filter(node -> compared.contains(node.name()))
                .flatMap(node -> node.onRecommendedClocksource().stream())
                .limit(1)
                .map(node -> KindStanding.of(new MachineKind(node.kindName(), List.of(node)), baseline, margins));
        return new Standings(
                baseline, margins, Stream.concat(kinds.stream(), fixed).toList(), leftOut);
    }

    public List<Standing> nodes() {
        return kinds.stream().flatMap(kind -> kind.nodes().stream()).toList();
    }

    /** Returns the same JVM under the preload library, where that passes on every node. */
    public Optional<KindStanding> cureOf(KindStanding kind) {
        List<Node> sameMachine = kind.worst().node().jvmsOfThisMachine();
        boolean isCurable = !kind.isPreloaded()
                && kind.nodes().stream().noneMatch(node -> node.node().wentBack());
        return kinds.stream()
                .filter(other ->
                        isCurable && other.isPreloaded() && other.outcome().passes())
                .filter(other -> other.nodes().stream().anyMatch(node -> sameMachine.contains(node.node())))
                .filter(other -> other.worst()
                        .node()
                        .mainRun()
                        .hasSameBuildAs(kind.worst().node().mainRun()))
                .filter(other -> other.nodes().size() >= kind.nodes().size())
                .findFirst();
    }

    /** Tells whether a node's recommended clocksource was measured, and is still slower than the baseline. */
    public boolean staysSlowerWhenFixed(Node node) {
        return node.onRecommendedClocksource()
                .filter(fixed -> Standing.of(fixed, baseline, margins).verdict() == Verdict.SLOWER)
                .isPresent();
    }
}

package clockbench.fleet.page;

import clockbench.doctor.Diagnosis;
import clockbench.fleet.KindStanding;
import clockbench.fleet.Rivals;
import clockbench.fleet.RowComparison;
import clockbench.fleet.Standing;
import clockbench.judge.Outcome;
import clockbench.judge.RunCosts;
import clockbench.result.Labels;
import clockbench.stats.Estimate;
import clockbench.stats.Figures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which machines to take, and which to avoid. It never advises a machine that {@code check} would fail against another one
 * on the page.
 */
final class Advice {
    private static final int MOST_NAMED = 3;

    private final Fleet fleet;
    private final Rivals rivals;
    private final List<KindStanding> take = new ArrayList<>();
    private final List<KindStanding> avoid = new ArrayList<>();

    /** Holds each kind whose clock is slow, with the same JVM under the preload library. */
    private final Map<KindStanding, KindStanding> cured = new LinkedHashMap<>();

    /** Holds a failing comparison for each label that would be advised, but for another machine on the page. */
    private final Map<String, Standing> defeats = new LinkedHashMap<>();

    Advice(Fleet fleet) {
        this.fleet = fleet;
        rivals = new Rivals(
                fleet.kinds().stream().map(KindStanding::kind).toList(),
                fleet.options().margins());
        List<KindStanding> candidates = fleet.kinds().stream()
                .filter(kind -> !kind.isBaseline() || !fleet.hasBaseline())
                .toList();
        // A label has a kind for each JVM. It is taken only if none of them is in doubt.
        Set<String> doubted = fleet.kinds().stream()
                .filter(kind ->
                        !kind.outcome().passes() || Fleet.clock(kind.nodes()).isProblem())
                .map(kind -> kind.kind().label())
                .collect(Collectors.toSet());
        boolean anyCompared = fleet.kinds().stream().anyMatch(kind -> !kind.isBaseline());
        Map<String, Optional<Standing>> tried = new HashMap<>();
        for (KindStanding kind : candidates) {
            String label = kind.kind().label();
            Optional<KindStanding> cure = Optional.of(kind)
                    .filter(slow ->
                            slow.outcome() == Outcome.FAIL || Fleet.clock(slow.nodes()) == Diagnosis.Verdict.SLOW)
                    .flatMap(fleet.standings()::cureOf)
                    .filter(twin -> !Fleet.clock(twin.nodes()).isProblem()
                            && rivals.defeatOf(label, true).isEmpty());
            if (cure.isPresent()) {
                cured.put(kind, cure.get());
            } else if (kind.outcome() == Outcome.FAIL) {
                avoid.add(kind);
            } else if (anyCompared && !doubted.contains(label) && !kind.isPreloaded()) {
                tried.computeIfAbsent(label, absent -> rivals.defeatOf(label, false))
                        .ifPresentOrElse(defeat -> defeats.put(label, defeat), () -> take.add(kind));
            }
        }
    }

    List<KindStanding> avoid() {
        return avoid;
    }

    boolean takesAny() {
        return !take.isEmpty();
    }

    /** Tells whether the advice has already said that this node's clock is slow, and that the library cures it. */
    boolean cures(Standing node) {
        return cured.keySet().stream()
                .anyMatch(kind -> kind.name().equals(node.node().kindName()));
    }

    /** Returns whole sentences, or nothing where there is nothing to choose from. */
    String lead() {
        return Stream.concat(
                        Stream.of(choice()),
                        cured.entrySet().stream().limit(MOST_NAMED).map(Advice::withTheLibrary))
                .collect(Collectors.joining(" "))
                .strip();
    }

    private String choice() {
        if (take.isEmpty() && !defeats.isEmpty()) {
            Standing first = defeats.values().iterator().next();
            List<KindStanding> others = avoid.stream()
                    .filter(kind -> fleet.hasBaseline()
                            || !kind.kind().label().equals(first.baseline().name()))
                    .toList();
            return tradeOff(first)
                    + (others.isEmpty() ? "" : " Avoid " + names(others) + ": " + whyWorse(others) + ".");
        }
        if (avoid.isEmpty()) {
            return take.isEmpty() ? "" : "Take " + options() + whyTake() + ".";
        }
        String avoided = names(avoid) + ": " + whyWorse(avoid) + ".";
        if (!take.isEmpty()) {
            return "Take " + options() + ", and avoid " + avoided;
        }
        Optional<KindStanding> baseline = fleet.kinds().stream()
                .filter(kind -> fleet.hasBaseline() && kind.isBaseline())
                .max(Comparator.comparing(KindStanding::outcome))
                .filter(kind -> kind.outcome() != Outcome.FAIL);
        return baseline.map(kind -> rivals.defeatOf(kind.kind().label(), false)
                        .map(defeat -> "Avoid " + avoided + " The baseline is not best at everything either: "
                                + figures(defeat) + ".")
                        .orElse("Stay on " + fleet.reference() + ", and avoid " + avoided))
                .orElse("Avoid " + avoided);
    }

    /** Gives the worst row of a machine that loses to another, and the worst row of that other. */
    private String tradeOff(Standing defeat) {
        return rivals.defeatOf(defeat.baseline().name(), false)
                .map(back -> "No machine is best at everything: " + figures(back) + "; but " + figures(defeat) + ".")
                .orElse("No machine can be advised: " + figures(defeat) + ".");
    }

    /** Names the machines that pass against the baseline, but are not advised since another one is clearly faster. */
    Optional<String> outdone() {
        return Optional.of(List.copyOf(defeats.keySet()))
                .filter(labels -> !labels.isEmpty() && !take.isEmpty())
                .map(labels -> Labels.listed(labels, MOST_NAMED) + " would pass against " + fleet.reference()
                        + ", but not against a faster machine: "
                        + figures(defeats.values().iterator().next()) + ".");
    }

    private static String withTheLibrary(Map.Entry<KindStanding, KindStanding> slowAndCured) {
        KindStanding slow = slowAndCured.getKey();
        return slow.name() + " has a slow clock: reading the time takes " + costOfARead(slow) + ", and "
                + costOfARead(slowAndCured.getValue()) + " with the preload library. Take it only with the library.";
    }

    private static String costOfARead(KindStanding kind) {
        RunCosts run = kind.kind().slowest();
        return Figures.time(run.clocksource()
                .fineRead()
                .flatMap(run::figure)
                .orElse(Estimate.NONE)
                .value());
    }

    private String options() {
        return take.size() == 2
                ? take.get(0).name() + " or " + take.get(1).name()
                : (take.size() == 1 ? "" : "any of ") + names(take);
    }

    /** Gives the range of their costs on the row where one of them does worst. */
    private String whyTake() {
        List<Standing> nodes = take.stream()
                .filter(kind -> !kind.isBaseline())
                .flatMap(kind -> kind.nodes().stream())
                .toList();
        Optional<Standing> slowest = nodes.stream().max(Standing.BY_VERDICT);
        RowComparison worst = slowest.flatMap(Standing::decidingRow).orElse(null);
        if (worst == null) {
            return "";
        }
        DoubleSummaryStatistics costs = nodes.stream()
                .flatMap(node -> node.compared().stream())
                .filter(row -> row.key().equals(worst.key()))
                .mapToDouble(row -> row.costs().candidateNanos())
                .summaryStatistics();
        String range = Stream.of(costs.getMin(), costs.getMax())
                .map(Figures::time)
                .distinct()
                .collect(Collectors.joining(" to "));
        String where = nodes.size() == 1
                ? nodes.get(0).node().name()
                : !fleet.hasBaseline() ? "the others" : take.size() == 1 ? "its nodes" : "them";
        return ": " + subject(worst) + " takes " + range + " on " + where + against(worst, slowest.orElseThrow());
    }

    /** Gives the figures of the worst, and of the next that fail on the same row beside the same machine. */
    static String whyWorse(List<KindStanding> worse) {
        Standing worst = worse.get(0).worst();
        RowComparison shown = worst.decidingRow().orElse(null);
        if (shown == null) {
            return "the time was seen to go back on " + worst.node().name();
        }
        List<String> figures = worse.stream()
                .limit(MOST_NAMED)
                .map(KindStanding::worst)
                .flatMap(node -> node
                        .decidingRow()
                        .filter(row -> row.key().equals(shown.key())
                                && row.costs().baseNanos() == shown.costs().baseNanos())
                        .map(row -> cost(row, node))
                        .stream())
                .toList();
        return subject(shown) + " takes " + Labels.listed(figures, MOST_NAMED) + against(shown, worst);
    }

    private static String figures(Standing failed) {
        RowComparison row = failed.decidingRow().orElseThrow();
        return subject(row) + " takes " + cost(row, failed) + against(row, failed);
    }

    private static String cost(RowComparison row, Standing node) {
        return Figures.time(row.costs().candidateNanos()) + " on " + node.node().name();
    }

    private static String subject(RowComparison row) {
        if (row.isNanoTime()) {
            return "reading the time";
        }
        return row.key().builtIn() && row.required() ? "reading the time with " + row.name() : row.name();
    }

    private static String against(RowComparison row, Standing node) {
        return ", against " + Figures.time(row.costs().baseNanos()) + " on "
                + (node.baseline().nodes().contains(node.node())
                        ? "its median node"
                        : node.baseline().name());
    }

    static String names(List<KindStanding> kinds) {
        return Labels.listed(kinds.stream().map(KindStanding::name).toList(), MOST_NAMED);
    }
}

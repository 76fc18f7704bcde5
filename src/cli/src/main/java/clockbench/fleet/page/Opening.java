package clockbench.fleet.page;

import clockbench.bench.Catalogue;
import clockbench.document.Block;
import clockbench.fleet.KindStanding;
import clockbench.fleet.Standing;
import clockbench.judge.ComparedMachine;
import clockbench.judge.Passes;
import clockbench.judge.RowComparison;
import clockbench.result.Labels;
import clockbench.result.Run;
import clockbench.stats.Figures;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a fleet's page opens with: which machines to take, which to avoid, and why. Any doubt is in the same bold lines. */
final class Opening {
    private static final int MOST_NAMED = 3;

    private final Fleet fleet;
    private final String reference;
    private final List<KindStanding> avoid;
    private final List<KindStanding> take;

    Opening(Fleet fleet) {
        this.fleet = fleet;
        reference = fleet.standings().reference();
        avoid = kinds(kind -> isCandidate(kind) && kind.passes() == Passes.NO);
        // A label has a kind for each JVM, and one for a team's own benchmarks. It is taken only if none is in doubt.
        Set<String> doubted = fleet.nodes().stream()
                .filter(node -> node.standing().passes() != Passes.YES || isTroubled(node))
                .map(node -> node.machine().run().label())
                .collect(Collectors.toSet());
        boolean anyCompared = fleet.kinds().stream().anyMatch(kind -> !kind.isBase());
        take = kinds(kind -> anyCompared
                && isCandidate(kind)
                && !doubted.contains(kind.kind().sample().label()));
    }

    private boolean isCandidate(KindStanding kind) {
        return !kind.isBase() || fleet.standings().baseline() == null;
    }

    /** A machine can be no worse than the baseline because both are slow. */
    private static boolean isTroubled(FleetNode node) {
        return node.standing().passes() != Passes.NO
                && node.diagnosis().verdict().isProblem();
    }

    Block.Callout callout() {
        if (fleet.awaitsBaseline()) {
            return new Block.Callout(
                    "unknown",
                    join(Stream.of(
                            Optional.of("No verdict yet: this page is waiting for a run of the baseline, "
                                    + fleet.options().baseline() + "."),
                            troubled(node -> node.diagnosis().verdict().isProblem()))),
                    "Until one is published, the machines are only compared with the fastest of them, " + reference
                            + ".");
        }
        Optional<String> slow = troubled(Opening::isTroubled);
        String doubts = join(Stream.of(unevenBaseline(), unchecked(), slowerThanBefore(), warned()));
        String lead = join(Stream.of(choice(), slow, Optional.of(doubts)));
        String tone = !avoid.isEmpty() || (slow.isPresent() && take.isEmpty())
                ? "slow"
                : doubts.isEmpty() && !lead.isEmpty() ? "ok" : "unknown";
        if (lead.isEmpty()) {
            lead = "There is no other machine to compare with " + reference + " yet"
                    + (fleet.hasPools() ? ", and none of its own nodes is worse than the others." : ".");
        }
        return new Block.Callout(
                tone,
                join(Stream.of(fleet.profile().map(ProfileSection::headline), Optional.of(lead))),
                join(Stream.of(pools(), fixable(), aLittleSlower(), runWarnings())));
    }

    private Optional<String> choice() {
        if (avoid.isEmpty()) {
            return take.isEmpty() ? Optional.empty() : Optional.of("Take " + options() + whyTake() + ".");
        }
        boolean canStay = fleet.standings().baseline() != null
                && kinds(kind -> kind.isBase() && kind.passes() == Passes.NO).isEmpty();
        String first = !take.isEmpty()
                ? "Take " + options() + ", and avoid "
                : canStay ? "Stay on " + reference + ", and avoid " : "Avoid ";
        return Optional.of(first + names(avoid) + ": " + whyWorse(avoid) + ".");
    }

    private String options() {
        return take.size() == 2
                ? take.get(0).kind().name() + " or " + take.get(1).kind().name()
                : (take.size() == 1 ? "" : "any of ") + names(take);
    }

    /** Gives the range of their costs, by one row. */
    private String whyTake() {
        List<Standing> nodes = take.stream()
                .filter(kind -> !kind.isBase())
                .flatMap(kind -> kind.nodes().stream())
                .toList();
        Optional<RowComparison> first = nodes.stream().findFirst().flatMap(FleetNode::shownRow);
        if (first.isEmpty()) {
            return "";
        }
        DoubleSummaryStatistics costs = nodes.stream()
                .flatMap(node -> node.comparison().common().stream())
                .filter(row -> row.key().equals(first.get().key()))
                .mapToDouble(row -> row.costs().candidate().value())
                .summaryStatistics();
        String range = Stream.of(costs.getMin(), costs.getMax())
                .map(Figures::of)
                .distinct()
                .collect(Collectors.joining(" to "));
        String where = nodes.size() == 1
                ? nodes.get(0).name()
                : fleet.standings().baseline() == null ? "the others" : take.size() == 1 ? "its nodes" : "them";
        return ": " + subject(first.get()) + " takes " + range + " ns on " + where + against(first.get(), nodes.get(0));
    }

    /** Gives the figures of the worst, and of the next that fail on the same row beside the same machine. */
    private static String whyWorse(List<KindStanding> worse) {
        Standing worst = worse.get(0).worst();
        Optional<RowComparison> shown = FleetNode.shownRow(worst);
        if (shown.isEmpty()) {
            return "the time was seen to go back on " + worst.name();
        }
        List<String> figures = worse.stream()
                .limit(MOST_NAMED)
                .map(KindStanding::worst)
                .flatMap(node -> FleetNode.shownRow(node)
                        .filter(row -> row.key().equals(shown.get().key())
                                && row.base().equals(shown.get().base()))
                        .map(row -> Figures.of(row.costs().candidate().value()) + " ns on " + node.name())
                        .stream())
                .toList();
        return subject(shown.get()) + " takes " + Labels.listed(figures, MOST_NAMED) + against(shown.get(), worst);
    }

    private static String subject(RowComparison row) {
        if (row.name().equals(Catalogue.NANO_TIME.method())) {
            return "reading the time";
        }
        return Run.JDK_CLOCKS.contains(row.benchmark()) ? "reading the time with " + row.name() : row.name();
    }

    private static String against(RowComparison row, Standing node) {
        ComparedMachine base = node.comparison().base();
        return ", against " + Figures.of(row.costs().base().value()) + " ns on "
                + (base.label().equals(node.machine().label()) ? "its median node" : base.label());
    }

    private Optional<String> troubled(Predicate<FleetNode> test) {
        return clause(that(test), "has", "have")
                .map(start -> start + " a slow or unsound clock, whatever the comparison says. On "
                        + that(test).get(0).name() + ": "
                        + that(test).get(0).diagnosis().seen());
    }

    private Optional<String> unevenBaseline() {
        List<KindStanding> uneven = kinds(kind -> !isCandidate(kind) && kind.passes() == Passes.NO);
        return uneven.isEmpty()
                ? Optional.empty()
                : Optional.of("Look at the baseline itself: " + whyWorse(uneven) + ".");
    }

    private Optional<String> unchecked() {
        List<KindStanding> open = kinds(kind -> kind.passes() == Passes.UNKNOWN);
        return open.isEmpty()
                ? Optional.empty()
                : Optional.of("Could not check " + names(open) + ": measure again before you decide.");
    }

    /** Against a baseline that has itself got slower, every candidate looks good. */
    private Optional<String> slowerThanBefore() {
        return clause(
                that(node -> node.standing().passes() != Passes.NO
                        && node.change() != null
                        && node.change().ratio()
                                > 1 + fleet.options().margins().toCheck().margin()),
                "is slower than it was.",
                "are slower than they were.");
    }

    private Optional<String> warned() {
        return clause(that(node -> !node.machine().clockWarnings().isEmpty()), "has", "have")
                .map(start -> start + " a warning about the clock, under the table.");
    }

    /** A pool is as bad as its worst node, but its reader may rather replace that node. */
    private Optional<String> pools() {
        return Optional.of(avoid.stream()
                .limit(MOST_NAMED)
                .filter(kind -> StandingsSection.passing(kind) > 0)
                .map(kind -> "Of " + kind.kind().name() + "'s " + kind.nodes().size() + " nodes, "
                        + StandingsSection.passing(kind) + " would pass.")
                .collect(Collectors.joining(" ")));
    }

    private Optional<String> fixable() {
        List<FleetNode> fixable = that(node ->
                node.diagnosis().switchTo() != null && (node.standing().passes() != Passes.YES || isTroubled(node)));
        String targets = fixable.stream()
                .map(node -> String.valueOf(node.diagnosis().switchTo()))
                .distinct()
                .collect(Collectors.joining(" or "));
        List<FleetNode> still = fixable.stream()
                .filter(node -> node.standing().staysSlowerWhenFixed())
                .toList();
        return clause(fixable, "has", "have")
                .map(start -> start
                        + " a one-line fix, which clockbench doctor prints there: switch the clocksource, the timer that Linux reads the time from, to "
                        + targets + "."
                        + clause(still, "is", "are")
                                .map(who -> " Even then " + who + " slower.")
                                .orElse(""));
    }

    private Optional<String> aLittleSlower() {
        List<String> slower = kinds(kind -> Outcome.of(kind.worst()) == Outcome.A_LITTLE_SLOWER).stream()
                .map(KindStanding::worst)
                .sorted(Comparator.comparingDouble(node -> -FleetNode.shownRatio(node)))
                .flatMap(node -> FleetNode.shownRow(node)
                        .map(row -> node.name() + " by "
                                + Figures.of(row.costs().candidate().value()
                                        - row.costs().base().value()) + " ns (" + Figures.whole(100 * (row.ratio() - 1))
                                + "%)")
                        .stream())
                .toList();
        return slower.isEmpty()
                ? Optional.empty()
                : Optional.of("Slower than " + reference + ", but too little to block a move: "
                        + Labels.listed(slower, MOST_NAMED) + ".");
    }

    private Optional<String> runWarnings() {
        int warned = that(node -> !node.machine().run().doubts().isEmpty()).size();
        return warned == 0
                ? Optional.empty()
                : Optional.of("Read the warnings under the table, on " + Figures.count(warned, "run") + ".");
    }

    private List<KindStanding> kinds(Predicate<KindStanding> test) {
        return fleet.kinds().stream().filter(test).toList();
    }

    private List<FleetNode> that(Predicate<FleetNode> test) {
        return fleet.nodes().stream().filter(test).toList();
    }

    private static String names(List<KindStanding> kinds) {
        return Labels.listed(kinds.stream().map(kind -> kind.kind().name()).toList(), MOST_NAMED);
    }

    /** Returns some nodes' names with the verb that agrees, or nothing if there are none. */
    private static Optional<String> clause(List<FleetNode> nodes, String one, String many) {
        return nodes.isEmpty()
                ? Optional.empty()
                : Optional.of(Labels.listed(nodes.stream().map(FleetNode::name).toList(), MOST_NAMED) + " "
                        + (nodes.size() == 1 ? one : many));
    }

    private static String join(Stream<Optional<String>> sentences) {
        return sentences
                .flatMap(Optional::stream)
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining(" "));
    }
}

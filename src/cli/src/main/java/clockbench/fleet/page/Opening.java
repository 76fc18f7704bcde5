package clockbench.fleet.page;

import clockbench.doctor.Diagnosis;
import clockbench.document.Block;
import clockbench.fleet.KindStanding;
import clockbench.fleet.Standing;
import clockbench.judge.Outcome;
import clockbench.judge.Verdict;
import clockbench.report.ReportedRun;
import clockbench.result.Labels;
import clockbench.stats.Figures;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a fleet's page opens with: the advice, and in the same bold lines any doubt about it. */
final class Opening {
    private static final int MOST_NAMED = 3;

    private final Fleet fleet;
    private final Advice advice;

    Opening(Fleet fleet) {
        this.fleet = fleet;
        advice = new Advice(fleet);
    }

    /** A machine can be no worse than the baseline because both are slow. */
    private boolean isTroubled(Standing node) {
        return node.outcome() != Outcome.FAIL
                && node.node().diagnosis().verdict().isProblem()
                && !advice.cures(node);
    }

    Block.Callout callout() {
        if (fleet.awaitsBaseline()) {
            return new Block.Callout(
                    "unknown",
                    join(Stream.of(
                            Optional.of("No verdict yet: this page is waiting for a run of the baseline, "
                                    + fleet.options().baseline() + "."),
                            troubled(node -> true))),
                    "Until one is published, the machines are only compared with the fastest of them, "
                            + fleet.reference() + ".");
        }
        Optional<String> slow = troubled(this::isTroubled);
        String doubts = join(Stream.of(unevenBaseline(), unchecked(), slowerThanBefore(), warned()));
        String lead = join(Stream.of(Optional.of(advice.lead()), slow, Optional.of(doubts)));
        String tone = !advice.avoid().isEmpty() || (slow.isPresent() && !advice.takesAny())
                ? "slow"
                : doubts.isEmpty() && advice.takesAny() ? "ok" : "unknown";
        if (lead.isEmpty()) {
            lead = "There is no other machine to compare with " + fleet.reference() + " yet"
                    + (fleet.hasPools() ? ", and none of its own nodes is worse than the others." : ".");
        }
        return new Block.Callout(
                tone,
                join(Stream.of(fleet.profile().map(ProfileSection::headline), Optional.of(lead))),
                join(Stream.of(advice.outdone(), pools(), fixable(), aLittleSlower(), runWarnings())));
    }

    /** Names the nodes whose clock is unsound, and those whose clock is slow, each with what was seen on the first. */
    private Optional<String> troubled(Predicate<Standing> test) {
        return Optional.of(join(Stream.of(Diagnosis.Verdict.UNSOUND, Diagnosis.Verdict.SLOW)
                        .map(verdict -> {
                            List<Standing> nodes = that(
                                    test.and(node -> node.node().diagnosis().verdict() == verdict));
                            return clause(nodes, "has", "have")
                                    .map(start -> start
                                            + (verdict == Diagnosis.Verdict.SLOW
                                                    ? " a slow clock"
                                                    : " a clock that cannot be trusted")
                                            + ". On " + nodes.get(0).node().name() + ": "
                                            + nodes.get(0).node().diagnosis().seen());
                        })))
                .filter(words -> !words.isEmpty());
    }

    private Optional<String> unevenBaseline() {
        List<KindStanding> uneven =
                kinds(kind -> fleet.hasBaseline() && kind.isBaseline() && kind.outcome() == Outcome.FAIL);
        return uneven.isEmpty()
                ? Optional.empty()
                : Optional.of("Look at the baseline itself: " + Advice.whyWorse(uneven) + ".");
    }

    private Optional<String> unchecked() {
        List<KindStanding> unchecked = kinds(kind -> kind.outcome() == Outcome.COULD_NOT_CHECK);
        return unchecked.isEmpty()
                ? Optional.empty()
                : Optional.of("Could not check " + Advice.names(unchecked) + ": the reason is under the table.");
    }

    /** Against a baseline that has itself got slower, every candidate looks good. */
    private Optional<String> slowerThanBefore() {
        double limit = 1 + fleet.options().margins().toCheck().margin();
        return clause(
                that(node -> node.outcome() != Outcome.FAIL
                        && Optional.ofNullable(fleet.changes().get(node.node()))
                                .filter(change -> change.ratio() > limit)
                                .isPresent()),
                "is slower than it was.",
                "are slower than they were.");
    }

    private Optional<String> warned() {
        return clause(
                        that(node -> !ReportedRun.clockWarnings(node.node().diagnosis())
                                .isEmpty()),
                        "has",
                        "have")
                .map(start -> start + " a warning about the clock, under the table.");
    }

    /** A pool is as bad as its worst node, but its reader may rather replace that node. */
    private Optional<String> pools() {
        return Optional.of(advice.avoid().stream()
                .limit(MOST_NAMED)
                .filter(kind -> kind.nodesThatPass() > 0)
                .map(kind -> "Of " + kind.name() + "'s " + kind.nodes().size() + " nodes, " + kind.nodesThatPass()
                        + " would pass.")
                .collect(Collectors.joining(" ")));
    }

    private Optional<String> fixable() {
        List<Standing> fixable = that(node ->
                node.node().diagnosis().switchTo() != null && (!node.outcome().passes() || isTroubled(node)));
        String targets = fixable.stream()
                .map(node -> String.valueOf(node.node().diagnosis().switchTo()))
                .distinct()
                .collect(Collectors.joining(" or "));
        List<Standing> still = fixable.stream()
                .filter(node -> fleet.standings().staysSlowerWhenFixed(node.node()))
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
        List<String> slower =
                kinds(kind -> kind.outcome().passes() && kind.worst().verdict() == Verdict.SLOWER).stream()
                        .map(KindStanding::worst)
                        .sorted(Comparator.comparingDouble(node -> -Fleet.ratio(node)))
                        .flatMap(node -> node
                                .decidingRow()
                                .map(row -> node.node().name() + " by "
                                        + Figures.time(row.costs().candidateNanos()
                                                - row.costs().baseNanos())
                                        + " (" + Figures.whole(100 * (row.ratio() - 1)) + "%)")
                                .stream())
                        .toList();
        return slower.isEmpty()
                ? Optional.empty()
                : Optional.of("Slower than " + fleet.reference() + ", but too little to block a move: "
                        + Labels.listed(slower, MOST_NAMED) + ".");
    }

    private Optional<String> runWarnings() {
        long warned =
                fleet.nodes().stream().flatMap(StandingsSection::runWarnings).count();
        return warned == 0
                ? Optional.empty()
                : Optional.of("Read the warnings under the table, on " + Figures.count(warned, "run") + ".");
    }

    private List<KindStanding> kinds(Predicate<KindStanding> test) {
        return fleet.kinds().stream().filter(test).toList();
    }

    private List<Standing> that(Predicate<Standing> test) {
        return fleet.nodes().stream().filter(test).toList();
    }

    /** Returns some nodes' names with the verb that agrees, or nothing if there are none. */
    private static Optional<String> clause(List<Standing> nodes, String one, String many) {
        return nodes.isEmpty()
                ? Optional.empty()
                : Optional.of(Labels.listed(
                                nodes.stream().map(node -> node.node().name()).toList(), MOST_NAMED) + " "
                        + (nodes.size() == 1 ? one : many));
    }

    private static String join(Stream<Optional<String>> sentences) {
        return sentences
                .flatMap(Optional::stream)
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining(" "));
    }
}

package clockbench.fleet.page;

import clockbench.doctor.Diagnosis;
import clockbench.document.Block;
import clockbench.fleet.KindStanding;
import clockbench.fleet.Standings;
import clockbench.fleet.VerdictWords;
import clockbench.judge.Tolerance;
import clockbench.judge.Verdict;
import clockbench.report.Machines;
import clockbench.result.Labels;
import clockbench.stats.Figures;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The sentence that a fleet's page opens with. It gives the all-clear only where nothing at all speaks against it. */
record OpeningSentence(Standings standings, List<FleetNode> nodes) {
    private static final int MOST_NAMED = 3;

    Block.Callout callout() {
        List<String> problems = Stream.of(worse(), uneven(), fixable(), unsound(), slow(), dearerThanBefore())
                .flatMap(Optional::stream)
                .toList();
        List<String> doubts = Stream.of(undecided(), warned(), hidden())
                .flatMap(Optional::stream)
                .toList();
        boolean anyCompared = nodes.stream().anyMatch(node -> !node.standing().isBase());
        if (!problems.isEmpty() || !doubts.isEmpty()) {
            boolean noneWorse = anyCompared
                    && standings.kinds().stream()
                            .allMatch(kind -> kind.conclusion().fine());
            return new Block.Callout(
                    problems.isEmpty() ? "unknown" : "slow",
                    (noneWorse ? "No machine costs more than " + reference() + ", but " : "")
                            + String.join("; ", Machines.concat(problems, doubts)) + ".",
                    tally());
        }
        if (standings.kinds().stream().allMatch(KindStanding::isBase)) {
            Diagnosis diagnosis = FleetNode.gravest(nodes);
            return new Block.Callout(
                    diagnosis.verdict().word(),
                    "Nothing has been measured to set beside " + standings.reference()
                            + (anyCompared ? ", and none of its own nodes is slower than the others." : "."),
                    diagnosis.seen() + " " + diagnosis.advice());
        }
        List<KindStanding> faster = kinds(kind -> kind.conclusion().verdict() == Verdict.FASTER);
        String subject =
                nodes.stream().allMatch(node -> node.machine().run().isOfClocks()) ? "Clock cost" : "These benchmarks";
        return new Block.Callout(
                "ok",
                nodes.stream().allMatch(node -> node.is(Verdict.SAME))
                        ? subject + " should not decide this: every machine is within "
                                + Tolerance.COMPARE.eitherInWords() + " of " + reference() + "."
                        : "No machine is worse than " + reference()
                                + clause(faster, OpeningSentence::withRatio, "is", "are")
                                        .map(who -> ", and " + who + " faster")
                                        .orElse("")
                                + ".",
                tally());
    }

    private String reference() {
        return standings.reference() + (standings.baseline() == null ? " (the best)" : "");
    }

    private Optional<String> worse() {
        List<KindStanding> worse =
                kinds(kind -> !kind.isBase() && kind.conclusion().verdict() == Verdict.SLOWER).stream()
                        .sorted(Comparator.comparingDouble(
                                kind -> -kind.conclusion().ratio()))
                        .toList();
        return clause(worse, OpeningSentence::withRatio, "is", "are")
                .map(start -> start + " worse than " + reference());
    }

    /** The base's own nodes are held to its median one. */
    private Optional<String> uneven() {
        return clause(
                        kinds(kind -> kind.isBase() && kind.conclusion().verdict() == Verdict.SLOWER),
                        OpeningSentence::withRatio,
                        "has",
                        "have")
                .map(start -> start + " nodes that differ");
    }

    private Optional<String> fixable() {
        List<FleetNode> fixable = that(node -> node.diagnosis().switchTo() != null);
        List<String> targets = fixable.stream()
                .map(node -> String.valueOf(node.diagnosis().switchTo()))
                .distinct()
                .toList();
        List<FleetNode> still = fixable.stream()
                .filter(node -> node.standing().staysSlowerWhenFixed())
                .toList();
        return clause(fixable, FleetNode::name, "needs", "need")
                .map(start -> start + " a one-line fix, a switch to " + String.join(" or ", targets)
                        + clause(still, FleetNode::name, "is", "are")
                                .map(who -> ", after which " + who + " still worse")
                                .orElse(""));
    }

    private Optional<String> unsound() {
        return have("a clock that went back", node -> node.diagnosis().verdict() == Diagnosis.Verdict.UNSOUND);
    }

    /** A machine can be no worse than the baseline because both are slow. */
    private Optional<String> slow() {
        return have(
                "a slow clock",
                node -> node.diagnosis().verdict() == Diagnosis.Verdict.SLOW
                        && !node.is(Verdict.SLOWER)
                        && node.diagnosis().switchTo() == null);
    }

    /** Against a baseline that has itself got worse, every candidate looks good. */
    private Optional<String> dearerThanBefore() {
        return clause(
                that(node -> !node.is(Verdict.SLOWER)
                        && node.change() != null
                        && node.change().ratio() > 1),
                FleetNode::name,
                "costs more than it did",
                "cost more than they did");
    }

    private Optional<String> undecided() {
        return clause(
                        kinds(kind ->
                                !kind.conclusion().fine() && kind.conclusion().verdict() != Verdict.SLOWER),
                        kind -> kind.nodes().size() == 1 ? kind.kind().name() : withRatio(kind),
                        "needs",
                        "need")
                .map(start -> start + " more measuring for a verdict against " + reference());
    }

    private Optional<String> warned() {
        return have(
                "a warning from the doctor, under the table",
                node -> !node.machine().clockWarnings().isEmpty());
    }

    private Optional<String> hidden() {
        return have(
                "another run, perhaps of another machine with that label, which found a problem",
                node -> !node.diagnosis().verdict().isProblem()
                        && !node.is(Verdict.SLOWER)
                        && node.standing().mayHideAProblem());
    }

    private String tally() {
        List<String> counts = Stream.of(Verdict.SLOWER, Verdict.FASTER, Verdict.SAME, Verdict.INCONCLUSIVE)
                .flatMap(verdict -> Stream.of(kinds(kind ->
                                        !kind.isBase() && kind.conclusion().verdict() == verdict)
                                .size())
                        .filter(count -> count > 0)
                        .map(count -> count + " " + verdict.word()))
                .toList();
        int warned = that(node -> !node.machine().run().doubts().isEmpty()).size();
        return ((counts.isEmpty() ? "" : "By their latest runs: " + String.join(", ", counts) + ".")
                        + (warned == 0
                                ? ""
                                : " Read the warnings under the table, on " + Figures.count(warned, "run") + "."))
                .strip();
    }

    private static String withRatio(KindStanding kind) {
        return kind.kind().name() + " ("
                + (kind.nodes().size() > 1 && !kind.conclusion().fine()
                        ? VerdictWords.nodes(kind)
                        : Figures.of(kind.conclusion().ratio()) + "x"
                                + VerdictWords.spaced(VerdictWords.onRow(kind.conclusion())))
                + ")";
    }

    private List<KindStanding> kinds(Predicate<KindStanding> test) {
        return standings.kinds().stream().filter(test).toList();
    }

    private List<FleetNode> that(Predicate<FleetNode> test) {
        return nodes.stream().filter(test).toList();
    }

    private Optional<String> have(String what, Predicate<FleetNode> test) {
        return clause(that(test), FleetNode::name, "has", "have").map(start -> start + " " + what);
    }

    /** Returns some machines' names with the verb that agrees, or nothing if there are none. */
    private static <T> Optional<String> clause(List<T> subjects, Function<T, String> name, String one, String many) {
        return subjects.isEmpty()
                ? Optional.empty()
                : Optional.of(Labels.listed(subjects.stream().map(name).toList(), MOST_NAMED) + " "
                        + (subjects.size() == 1 ? one : many));
    }
}

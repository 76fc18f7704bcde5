package clockbench.fleet.page;

import clockbench.doctor.Diagnosis;
import clockbench.document.Cell;
import clockbench.fleet.Change;
import clockbench.fleet.KindStanding;
import clockbench.fleet.Node;
import clockbench.fleet.RowComparison;
import clockbench.fleet.Standing;
import clockbench.fleet.Standings;
import clockbench.judge.Outcome;
import clockbench.judge.RowCost;
import clockbench.judge.Verdict;
import clockbench.report.ReportedRun;
import clockbench.result.Run;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * All that a page is about, judged once. While the baseline is awaited, the machines are compared with the fastest.
 *
 * @param kinds in the page's order, and likewise {@code nodes}
 * @param changes how nodes differ from their earlier runs, the one that got slowest first
 */
record Fleet(
        List<Run> runs,
        PageOptions options,
        Standings standings,
        List<KindStanding> kinds,
        List<Standing> nodes,
        Map<Node, Change> changes) {

    /** The baseline, then those that need attention, the worst first, and then the rest from the fastest. */
    private static final Comparator<KindStanding> ORDER = Comparator.comparing(
                    (KindStanding kind) -> !kind.isBaseline())
            .thenComparing(KindStanding::outcome, Comparator.reverseOrder())
            .thenComparingDouble(kind -> (kind.outcome().passes() ? 1 : -1) * ratio(kind.worst()));

    static Fleet of(List<Run> runs, PageOptions options) {
        Standings standings =
                Standings.ofAPage(runs, options.awaitsBaseline(runs) ? null : options.baseline(), options.margins());
        List<KindStanding> kinds = standings.kinds().stream().sorted(ORDER).toList();
        List<Standing> nodes =
                kinds.stream().flatMap(kind -> kind.nodes().stream()).toList();
        Map<Node, Change> changes = new LinkedHashMap<>();
        nodes.stream()
                .flatMap(node -> Change.in(node.node()).stream())
                .sorted(Comparator.comparingDouble(change -> -change.ratio()))
                .forEach(change -> changes.put(change.node(), change));
        return new Fleet(runs, options, standings, kinds, nodes, changes);
    }

    /** Returns the cost over the baseline's on the row that decided, or infinity where there is none. */
    static double ratio(Standing node) {
        return node.decidingRow().map(RowComparison::ratio).orElse(Double.POSITIVE_INFINITY);
    }

    /** Words a verdict for the page, which calls a machine worse only where {@code check} fails it. */
    static Cell verdict(Outcome outcome, Verdict verdict) {
        if (!outcome.passes()) {
            return outcome == Outcome.FAIL
                    ? new Cell("worse", "", "slower")
                    : new Cell("could not check", "", "inconclusive");
        }
        return switch (verdict) {
            case FASTER, SAME -> Cell.verdict(verdict.word());
            case SLOWER -> new Cell("a little slower", "", "same");
            default -> new Cell("no worse", "", "same");
        };
    }

    /** Returns the gravest of the doctor's verdicts on some nodes. */
    static Diagnosis.Verdict clock(List<Standing> nodes) {
        return nodes.stream()
                .map(node -> node.node().diagnosis())
                .max(Comparator.comparingInt(ReportedRun::gravity))
                .orElseThrow()
                .verdict();
    }

    boolean anyChanged(List<Standing> some) {
        return some.stream().anyMatch(node -> changes.containsKey(node.node()));
    }

    boolean awaitsBaseline() {
        return options.awaitsBaseline(runs);
    }

    /** Returns false where the machines are only compared with the fastest of them. */
    boolean hasBaseline() {
        return options.baseline() != null && !awaitsBaseline();
    }

    /** Returns the label of the machines with which the others are compared. */
    String reference() {
        return standings.baseline().name();
    }

    boolean hasPools() {
        return nodes.size() > kinds.size();
    }

    /** Returns a node with the rows that were judged, for the tables of costs. */
    static ReportedRun reported(Standing standing) {
        Node node = standing.node();
        List<RowCost> judged = standing.rows().stream()
                .flatMap(row -> Stream.ofNullable(row.candidate()))
                .toList();
        return new ReportedRun(node.name(), node.mainRun().run(), node.diagnosis(), judged);
    }

    Optional<ProfileSection> profile() {
        return Optional.ofNullable(options.profile()).map(profile -> new ProfileSection(profile, this));
    }
}

package clockbench.fleet;

import clockbench.bench.Catalogue;
import clockbench.doctor.DoctorReport;
import clockbench.document.Block;
import clockbench.document.Cell;
import clockbench.document.Column;
import clockbench.document.Document;
import clockbench.judge.Comparison;
import clockbench.judge.RowComparison;
import clockbench.judge.Tolerance;
import clockbench.judge.Verdict;
import clockbench.probe.Probes;
import clockbench.stats.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Comparisons with one baseline, for people. */
public final class ComparisonReport {
    private static final Map<String, String> PLAIN_WORDS = Map.of(
            "Clocksource",
            "Clocksource (the timer that Linux reads)",
            "Read path",
            "Reading the time",
            Probes.VDSO,
            "stays in the process",
            Probes.SYSCALL,
            "is a system call");

    private static final List<Column<Comparison.Difference>> DIFFERENCES = List.of(
            Column.words("What differs", difference -> inWords(difference.what())),
            Column.words("Baseline", difference -> inWords(difference.base())),
            Column.words("Candidate", difference -> inWords(difference.candidate())));

    private static final List<Column<RowComparison>> COLUMNS = List.of(
            Column.words("Benchmark", ComparisonReport::shown),
            Column.wordCells("Verdict", row -> Cell.verdict(row.verdict().word().replace('_', ' '))),
            Column.figureCells(
                    "Ratio", row -> row.isCommon() ? Cell.ratio("", row.costs().ratio()) : Cell.of("")),
            Column.figures(
                    "Baseline, ns",
                    row -> row.base().map(cost -> Figures.of(cost.value())).orElse("")),
            Column.figures(
                    "Candidate, ns",
                    row -> row.candidate().map(cost -> Figures.of(cost.value())).orElse("")),
            Column.words("Based on", row -> row.costs().basis().shown()));

    private static final List<Column<Standing>> NODES = List.of(
            Column.words("Node", node -> node.machine().member()),
            Column.wordCells(
                    "Verdict", node -> Cell.verdict(node.conclusion().verdict().word())),
            Column.figureCells(
                    "Ratio",
                    node -> node.conclusion()
                            .compared()
                            .map(row -> Cell.ratio("", row.costs().ratio()))
                            .orElse(Cell.of(""))),
            Column.words(
                    "On",
                    node -> node.conclusion()
                            .compared()
                            .map(RowComparison::name)
                            .orElse("")));

    private ComparisonReport() {}

    /** Gives each kind's answer first, and then its slowest node in full and its others in a line each. */
    public static Document document(List<KindStanding> kinds) {
        Comparison first = kinds.get(0).slowest().comparison();
        List<Block> blocks = new ArrayList<>();
        kinds.forEach(kind -> blocks.add(answer(kind)));
        for (KindStanding kind : kinds) {
            Comparison comparison = kind.slowest().comparison();
            if (kind.nodes().size() > 1) {
                blocks.add(new Block.Heading("The nodes of " + kind.kind().name()));
                blocks.add(Column.table(NODES, kind.nodes()));
            }
            blocks.add(new Block.Heading(comparison.candidate().name() + " against the baseline, "
                    + comparison.base().name()));
            blocks.add(Column.table(COLUMNS, comparison.rows()));
            blocks.add(new Block.Bullets(comparison.rows().stream()
                    .filter(row -> !row.note().isEmpty())
                    .map(row -> shown(row) + ": " + row.note() + ".")
                    .toList()));
            blocks.add(Column.table(DIFFERENCES, comparison.differences()));
            blocks.add(new Block.Bullets(warnings(kind.slowest())));
        }
        blocks.add(new Block.Paragraph(
                "Two runs of one machine differ a little, so a row is slower or faster only if it clearly differs by more than "
                        + Tolerance.plain(100 * first.tolerance().margin()) + "%, and a clock's by more than "
                        + Tolerance.plain(first.tolerance().floorNanos()) + " ns too. "
                        + VerdictWords.bases(
                                kinds.stream().flatMap(kind -> kind.slowest().comparison().rows().stream()))));
        return new Document("Compared with " + first.base().name(), blocks);
    }

    /** Returns what makes a node's comparison unfair, and which of its runs it leaves out. */
    static List<String> warnings(Standing standing) {
        List<String> warnings = new ArrayList<>();
        standing.comparison().caveats().forEach(caveat -> warnings.add(caveat.message()));
        standing.comparison().base().warnings("the baseline").ifPresent(warnings::add);
        standing.machine().warnings(standing.name()).ifPresent(warnings::add);
        String run = standing.latest().run().id();
        int history = standing.node().runs().size() - 1;
        if (standing.node().current().size() > 1) {
            warnings.add(standing.name() + ": " + Node.NAMESAKES + " The slowest is shown, " + run + ".");
        } else if (history > 0) {
            warnings.add(standing.name() + " is judged by its run " + run + ", and not by its "
                    + Figures.count(history, "other run") + ".");
        }
        return warnings;
    }

    /** Says what was found, and whether to move. The advice is a check's, whose margins are wider. */
    private static Block answer(KindStanding kind) {
        String advice =
                switch (kind.passes()) {
                    case NO ->
                        (kind.conclusion().verdict() == Verdict.SLOWER
                                        ? ""
                                        : kind.worst().whyNot().orElse("") + " ")
                                + "Do not move to it as it is."
                                + (kind.kind().sample().isOfClocks()
                                        ? " Run clockbench doctor on it for the cause and the remedy."
                                        : "");
                    case UNKNOWN -> "Do not decide yet: " + whyUnknown(kind);
                    case YES ->
                        kind.conclusion().fine()
                                ? "Nothing here speaks against moving to it."
                                : "That is no obstacle to moving: to fail clockbench check, a clock must be clearly slower by both "
                                        + kind.worst().checked().tolerance().inWords()
                                        + (kind.kind().sample().isOfClocks()
                                                ? "."
                                                : ", and your own code by that percentage.");
                };
        return new Block.Paragraph(VerdictWords.of(kind) + " " + advice);
    }

    /** The figures of the row that shows the verdict have been given already. */
    private static String whyUnknown(KindStanding kind) {
        return kind.worst()
                .blockingRow()
                .filter(row -> kind.nodes().size() == 1 && row.verdict() == Verdict.INCONCLUSIVE && row.mayBeSlower())
                .filter(row ->
                        kind.conclusion().compared().map(RowComparison::key).equals(Optional.of(row.key())))
                .map(row -> row.note() + ".")
                .or(kind.worst()::whyNot)
                .orElse("");
    }

    private static String shown(RowComparison row) {
        return row.name().equals(Catalogue.BASELINE.method()) ? "empty benchmark" : row.name();
    }

    private static String inWords(String value) {
        return PLAIN_WORDS.getOrDefault(value, DoctorReport.orUnknown(value));
    }
}

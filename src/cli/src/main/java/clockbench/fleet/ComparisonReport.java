package clockbench.fleet;

import clockbench.doctor.DoctorReport;
import clockbench.document.Block;
import clockbench.document.Cell;
import clockbench.document.Column;
import clockbench.document.Document;
import clockbench.judge.CostRatio;
import clockbench.judge.Outcome;
import clockbench.judge.RowCost;
import clockbench.judge.Tolerance;
import clockbench.judge.Verdict;
import clockbench.probe.Probes;
import clockbench.stats.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The result of {@code compare}, for people. */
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

    private static final List<Column<Differences.Difference>> DIFFERENCES = List.of(
            Column.words("What differs", difference -> inWords(difference.what())),
            Column.words("Baseline", difference -> inWords(difference.base())),
            Column.words("Candidate", difference -> inWords(difference.candidate())));

    private static final List<Column<RowComparison>> ROWS = List.of(
            Column.words("Benchmark", RowComparison::name),
            Column.wordCells("Verdict", row -> Cell.verdict(row.verdict().word().replace('_', ' '))),
            Column.figureCells("Ratio", ComparisonReport::ratio),
            Column.figures("Baseline, ns", row -> nanos(row.base())),
            Column.figures("Candidate, ns", row -> nanos(row.candidate())),
            Column.words("Based on", row -> row.shown().basis().shown()));

    private static final List<Column<Standing>> NODES = List.of(
            Column.words("Node", node -> node.node().member()),
            Column.wordCells("Verdict", node -> Cell.verdict(node.verdict().word())),
            Column.figureCells("Ratio", node -> ratio(node.slowest())),
            Column.words(
                    "On",
                    node -> Optional.ofNullable(node.slowest())
                            .map(RowComparison::name)
                            .orElse("")));

    private ComparisonReport() {}

    /** Gives each kind's answer first, and then its slowest node in full and its others in a line each. */
    public static Document document(Standings standings) {
        List<Block> blocks = new ArrayList<>();
        standings
                .kinds()
                .forEach(
                        kind -> blocks.add(new Block.Paragraph(VerdictWords.of(kind) + " " + advice(standings, kind))));
        for (KindStanding kind : standings.kinds()) {
            Standing slowest = kind.slowest();
            if (kind.nodes().size() > 1) {
                blocks.add(new Block.Heading("The nodes of " + kind.name()));
                blocks.add(Column.table(NODES, kind.nodes()));
            }
            blocks.add(new Block.Heading(slowest.node().name() + " against the baseline, "
                    + standings.baseline().name()));
            blocks.add(Column.table(ROWS, slowest.rows()));
            blocks.add(new Block.Bullets(slowest.rows().stream()
                    .filter(row ->
                            (row.required() || row.isCompared()) && !row.note().isEmpty())
                    .map(row -> row.name() + ": " + row.note() + ".")
                    .toList()));
            blocks.add(Column.table(DIFFERENCES, Differences.of(slowest)));
            blocks.add(new Block.Bullets(warnings(slowest)));
        }
        blocks.add(new Block.Bullets(leftOut(standings)));
        Tolerance tolerance = standings.margins().toCompare();
        blocks.add(new Block.Paragraph(
                "Two runs of one machine differ a little, so a row is slower or faster only if it clearly differs by more than "
                        + Tolerance.plain(100 * tolerance.margin()) + "%, and a clock's by more than "
                        + Tolerance.plain(tolerance.floorNanos()) + " ns too. "
                        + VerdictWords.bases(
                                standings.kinds().stream().flatMap(kind -> kind.slowest().compared().stream()))));
        return new Document("Compared with " + standings.baseline().name(), blocks);
    }

    private static Cell ratio(@Nullable RowComparison row) {
        return row != null && row.isCompared() ? Cell.ratio("", row.costs().shown()) : Cell.of("");
    }

    private static String nanos(@Nullable RowCost row) {
        return row != null && row.isMeasured() ? Figures.of(row.nanos().value()) : "";
    }

    /** Returns what a reader should know about the runs behind a node's verdict. */
    static List<String> warnings(Standing standing) {
        List<String> warnings = new ArrayList<>(standing.caveats());
        for (CostRatio pair : standing.pairsOfRuns()) {
            pair.base().run().warnings("the baseline").ifPresent(warnings::add);
            pair.candidate().run().warnings(standing.node().name()).ifPresent(warnings::add);
        }
        if (standing.node().hasNamesakes()) {
            warnings.add(standing.node().name() + ": " + Node.NAMESAKES + " The slowest of each row is shown.");
        }
        standing.secondaryResults().map(ComparisonReport::asASentence).ifPresent(warnings::add);
        return warnings.stream().distinct().toList();
    }

    static List<String> leftOut(Standings standings) {
        return standings.leftOut().stream().map(ComparisonReport::asASentence).toList();
    }

    public static String asASentence(String words) {
        return Character.toUpperCase(words.charAt(0)) + words.substring(1) + ".";
    }

    /** Says whether to move. The advice is a check's, whose margins are wider than those of the verdict. */
    private static String advice(Standings standings, KindStanding kind) {
        Standing worst = kind.worst();
        boolean isOfClocks = worst.decidingRow().map(row -> row.key().builtIn()).orElse(true);
        if (kind.outcome() == Outcome.FAIL) {
            return (kind.slowest().verdict() == Verdict.SLOWER
                            ? ""
                            : worst.whyNot().orElse("") + " ")
                    + standings
                            .cureOf(kind)
                            .map(cured -> "Its clock is slow, so move to it only with the preload library.")
                            .orElse("Do not move to it as it is."
                                    + (isOfClocks ? " Run clockbench doctor on it for the cause and the remedy." : ""));
        }
        if (kind.outcome() == Outcome.COULD_NOT_CHECK) {
            // The verdict has already given the figures of its own row.
            return "Do not decide yet: "
                    + worst.blockingRow()
                            .filter(row -> kind.nodes().size() == 1 && row.equals(worst.slowest()) && row.isCompared())
                            .map(row -> row.note() + ".")
                            .or(worst::whyNot)
                            .orElse("");
        }
        if (kind.slowest().isNoSlower()) {
            return kind.isPreloaded()
                    ? "That is true only for a service that runs with the library."
                    : "Nothing here speaks against moving to it.";
        }
        return "That is no obstacle to moving: to fail clockbench check, a clock must be clearly slower by both "
                + standings.margins().toCheck().inWords()
                + (isOfClocks ? "." : ", and your own code by that percentage.");
    }

    private static String inWords(String value) {
        return PLAIN_WORDS.getOrDefault(value, DoctorReport.orUnknown(value));
    }
}

package clockbench.fleet.page;

import clockbench.doctor.Diagnosis;
import clockbench.doctor.DoctorReport;
import clockbench.document.Block;
import clockbench.document.Cell;
import clockbench.document.Column;
import clockbench.fleet.ComparisonReport;
import clockbench.fleet.DatedRun;
import clockbench.fleet.Differences;
import clockbench.fleet.KindStanding;
import clockbench.fleet.RowComparison;
import clockbench.fleet.Standing;
import clockbench.judge.Outcome;
import clockbench.judge.Tolerance;
import clockbench.judge.Verdict;
import clockbench.report.ReportedRun;
import clockbench.result.Labels;
import clockbench.result.Warning;
import clockbench.stats.Figures;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The top of a fleet's page: the answer, the nodes that changed, a row for each kind, and one for each of its nodes. */
record StandingsSection(Fleet fleet) {

    /** More would push the table off the first screen. The rest are listed under it. */
    private static final int MOST_FLAGS = 3;

    private static final int MOST_NAMED = 8;

    List<Block> blocks() {
        List<Block> blocks = new ArrayList<>(List.of(new Opening(fleet).callout()));
        List<ChangeFlag> changed =
                fleet.changes().values().stream().map(ChangeFlag::new).toList();
        changed.stream().limit(MOST_FLAGS).map(ChangeFlag::block).forEach(blocks::add);
        List<ChangeFlag> unflagged = changed.stream().skip(MOST_FLAGS).toList();
        if (!unflagged.isEmpty()) {
            List<String> names =
                    unflagged.stream().map(flag -> flag.change().node().name()).toList();
            blocks.add(new Block.Callout(
                    "changed", Labels.listed(names, MOST_NAMED) + " changed too.", "The details are under the table."));
        }
        blocks.add(kinds());
        blocks.add(new Block.Bullets(Stream.of(
                        notes(node -> Stream.of(advice(node))),
                        unflagged.stream().map(flag -> flag.lead() + " " + flag.details()),
                        notes(StandingsSection::runWarnings),
                        notes(node -> ReportedRun.clockWarnings(node.node().diagnosis()).stream()),
                        notes(StandingsSection::whyNot),
                        notes(StandingsSection::whySlower),
                        notes(StandingsSection::notCompared),
                        notes(node -> node.secondaryResults().map(ComparisonReport::asASentence).stream()),
                        // The table shows which clocks are slow.
                        notes(node -> node.caveats().stream().filter(caveat -> !caveat.equals(Differences.READ_PATHS))))
                .flatMap(Function.identity())
                .toList()));
        blocks.add(new Block.Paragraph(key()));
        return blocks;
    }

    /** The verdict and the figure that matters most come first, where a phone shows them without scrolling. */
    private Block.Table kinds() {
        List<Column<KindStanding>> columns = new ArrayList<>(List.of(
                Column.words("Machine", KindStanding::name),
                Column.wordCells("Verdict", kind -> verdict(kind.isBaseline(), kind.nodes()))));
        fleet.profile().ifPresent(profile -> columns.add(profile.column()));
        figures().forEach(column -> columns.add(column.from(KindStanding::worst)));
        if (fleet.hasPools()) {
            columns.add(
                    columns.size() - 2,
                    Column.words(
                            "Nodes that pass",
                            kind -> kind.nodesThatPass() + " of " + kind.nodes().size()));
        }
        return Column.table(columns, fleet.kinds());
    }

    /** Lists the nodes of each kind that has several, the worst first. */
    List<Block> nodeTable() {
        List<Column<Standing>> columns = new ArrayList<>(List.of(
                Column.words("Machine", node -> node.node().kindName()),
                Column.words("Node", node -> node.node().member()),
                Column.wordCells("Verdict", node -> verdict(node.isBaseline(), List.of(node)))));
        columns.addAll(figures());
        List<Standing> pooled = fleet.nodes().stream()
                .filter(node -> !node.node().member().isEmpty())
                .toList();
        return List.of(new Block.Heading("Nodes"), Column.table(columns, pooled));
    }

    /** The costs are those of the row that decided, on both sides. */
    private List<Column<Standing>> figures() {
        List<String> deciding = fleet.nodes().stream()
                .flatMap(node -> node.decidingRow().stream())
                .map(RowComparison::name)
                .distinct()
                .toList();
        boolean oneRow = deciding.size() == 1;
        return List.of(
                Column.figureCells(
                        "vs " + base() + " [range]",
                        node -> node.decidingRow()
                                .filter(row -> !row.isItself())
                                .map(row -> Cell.ratio("", row.costs().shown()))
                                .orElse(Cell.of(""))),
                Column.figureCells(
                        oneRow ? deciding.get(0) + ", ns" : "ns",
                        node -> node.decidingRow()
                                .map(row -> Cell.of(Figures.of(row.costs().candidateNanos()))
                                        .withAside(oneRow ? "" : "on " + row.name()))
                                .orElse(Cell.of(""))),
                Column.words("Clocksource", node -> node.decidingRun().clocksourceName()),
                Column.wordCells(
                        "Measured", node -> day(DatedRun.of(node.decidingRun().run()))));
    }

    private String base() {
        return fleet.hasBaseline() ? "baseline" : "fastest";
    }

    static Cell day(DatedRun run) {
        return run.time() == null ? Cell.of(DoctorReport.orUnknown(run.run().started())) : Cell.date(run.day());
    }

    /** Takes nodes with the worst first. */
    private Cell verdict(boolean isBaseline, List<Standing> nodes) {
        Standing worst = nodes.get(0);
        List<String> marks = new ArrayList<>();
        if (Fleet.clock(nodes).isProblem()) {
            marks.add(Fleet.clock(nodes).word() + " clock");
        }
        if (fleet.anyChanged(nodes)) {
            marks.add("changed");
        }
        return (isBaseline && worst.outcome().passes()
                        ? Cell.verdict(base())
                        : Fleet.verdict(worst.outcome(), worst.verdict()))
                .withAside(marks.isEmpty() ? "" : "(" + String.join(", ", marks) + ")");
    }

    private static String advice(Standing node) {
        Diagnosis diagnosis = node.node().diagnosis();
        return diagnosis.verdict().isProblem()
                        || (diagnosis.switchTo() != null && !node.outcome().passes())
                ? diagnosis.advice()
                : "";
    }

    private String key() {
        Tolerance check = fleet.options().margins().toCheck();
        return "A machine is worse only where clockbench check would fail it: a benchmark is clearly slower by more than "
                + Tolerance.plain(100 * check.margin()) + "%, and if it is a clock, by more than "
                + Tolerance.plain(check.floorNanos()) + " ns. It is the same if it is within "
                + fleet.options().margins().toCompare().eitherInWords()
                + ". Brackets hold the range in which a figure may lie."
                + (fleet.hasPools()
                        ? " A row shows its worst node, against the median node of the " + base() + "."
                        : "")
                + (fleet.nodes().stream().allMatch(node -> advice(node).isEmpty())
                        ? ""
                        : " On a machine that needs a fix, clockbench doctor gives the commands and caveats.");
    }

    /** Gives each note once, after the machines that it is about. */
    private Stream<String> notes(Function<Standing, Stream<String>> about) {
        Map<String, List<String>> subjects = new LinkedHashMap<>();
        for (Standing node : fleet.nodes()) {
            about.apply(node)
                    .filter(note -> !note.isEmpty())
                    .distinct()
                    .forEach(note -> subjects.computeIfAbsent(note, same -> new ArrayList<>())
                            .add(node.node().name()));
        }
        return subjects.entrySet().stream()
                .map(note -> Labels.listed(note.getValue(), note.getValue().size()) + ": " + note.getKey());
    }

    static Stream<String> runWarnings(Standing node) {
        return node.node().latestRunOfEachRow().stream()
                .map(run -> Warning.paragraph(run.run().doubts()))
                .filter(words -> !words.isEmpty());
    }

    /** The table already has the figures of a row that fails in its latest measurement. */
    private static Stream<String> whyNot(Standing node) {
        boolean isInTheTable = node.outcome() == Outcome.FAIL
                && node.blockingRow().filter(row -> !node.isOfAnEarlierRun(row)).isPresent();
        return isInTheTable ? Stream.empty() : node.whyNot().stream();
    }

    private static Stream<String> whySlower(Standing node) {
        return node.rows().stream()
                .filter(row -> row.verdict() == Verdict.SLOWER && !row.note().isEmpty())
                .map(row -> "On " + row.name() + ", " + row.note() + ".");
    }

    private static Stream<String> notCompared(Standing node) {
        List<String> rows = node.rows().stream()
                .filter(row -> !row.isCompared() && (row.required() || row.verdict() == Verdict.BASE_ONLY))
                .map(RowComparison::name)
                .toList();
        return rows.isEmpty()
                ? Stream.empty()
                : Stream.of("Not measured on both sides, so not compared: " + Labels.listed(rows, MOST_NAMED) + ".");
    }
}

package clockbench.fleet.page;

import clockbench.doctor.Diagnosis;
import clockbench.doctor.DoctorReport;
import clockbench.document.Block;
import clockbench.document.Cell;
import clockbench.document.Column;
import clockbench.fleet.DatedRun;
import clockbench.fleet.KindStanding;
import clockbench.fleet.Standing;
import clockbench.judge.Passes;
import clockbench.judge.RowComparison;
import clockbench.judge.Tolerance;
import clockbench.judge.Unfairness;
import clockbench.judge.Verdict;
import clockbench.result.Labels;
import clockbench.result.Warning;
import clockbench.stats.Figures;
import java.util.ArrayList;
import java.util.IdentityHashMap;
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
        List<ChangeFlag> changed = ChangeFlag.allOf(fleet.nodes());
        changed.stream().limit(MOST_FLAGS).map(ChangeFlag::block).forEach(blocks::add);
        List<ChangeFlag> unflagged = changed.stream().skip(MOST_FLAGS).toList();
        if (!unflagged.isEmpty()) {
            blocks.add(new Block.Callout(
                    "changed",
                    Labels.listed(
                                    unflagged.stream()
                                            .map(flag -> flag.node().name())
                                            .toList(),
                                    MOST_NAMED) + " changed too.",
                    "The details are under the table."));
        }
        blocks.add(kinds());
        blocks.add(new Block.Bullets(Stream.of(
                        notes(node -> Stream.of(advice(node))),
                        unflagged.stream().map(flag -> flag.lead() + " " + flag.details()),
                        notes(node ->
                                Stream.of(Warning.paragraph(node.machine().run().doubts()))),
                        notes(node -> node.machine().clockWarnings().stream()),
                        notes(StandingsSection::whyNot),
                        notes(StandingsSection::whySlower),
                        notes(StandingsSection::notMeasured),
                        notes(StandingsSection::caveats))
                .flatMap(Function.identity())
                .toList()));
        blocks.add(new Block.Paragraph(key()));
        return blocks;
    }

    /** The verdict and the figure that matters most come first, where a phone shows them without scrolling. */
    private Block.Table kinds() {
        Map<String, List<FleetNode>> byKind = fleet.byKind();
        List<Column<KindStanding>> columns = new ArrayList<>(List.of(
                Column.words("Machine", kind -> kind.kind().name()),
                Column.wordCells(
                        "Verdict",
                        kind -> verdict(
                                kind.isBase(),
                                kind.worst(),
                                byKind.getOrDefault(kind.kind().name(), List.of())))));
        fleet.profile().ifPresent(profile -> columns.add(profile.column()));
        figures().forEach(column -> columns.add(column.from(KindStanding::worst)));
        if (fleet.hasPools()) {
            columns.add(
                    columns.size() - 2,
                    Column.words(
                            "Nodes that pass",
                            kind -> passing(kind) + " of " + kind.nodes().size()));
        }
        return Column.table(columns, fleet.kinds());
    }

    static long passing(KindStanding kind) {
        return kind.nodes().stream().filter(node -> node.passes() == Passes.YES).count();
    }

    /** Lists the nodes of each kind that has several, the worst first. */
    List<Block> nodeTable() {
        IdentityHashMap<Standing, FleetNode> byStanding = new IdentityHashMap<>();
        fleet.nodes().forEach(node -> byStanding.put(node.standing(), node));
        List<Column<Standing>> columns = new ArrayList<>(List.of(
                Column.words("Machine", node -> node.machine().label()),
                Column.words("Node", node -> node.machine().member()),
                Column.wordCells(
                        "Verdict",
                        node -> verdict(
                                node.isBase(),
                                node,
                                Stream.ofNullable(byStanding.get(node)).toList()))));
        columns.addAll(figures());
        return List.of(
                new Block.Heading("Nodes"),
                Column.table(
                        columns,
                        fleet.nodes().stream()
                                .map(FleetNode::standing)
                                .filter(node -> !node.machine().member().isEmpty())
                                .toList()));
    }

    /** The costs are those of the row that decided, on both sides. */
    private List<Column<Standing>> figures() {
        List<String> deciding = fleet.nodes().stream()
                .flatMap(node -> FleetNode.shownRow(node.standing()).stream())
                .map(RowComparison::name)
                .distinct()
                .toList();
        boolean oneRow = deciding.size() == 1;
        return List.of(
                Column.figureCells(
                        "vs " + base() + " [range]",
                        node -> FleetNode.shownRow(node)
                                .filter(row -> !node.isBase())
                                .map(row -> Cell.ratio("", row.costs().ratio()))
                                .orElse(Cell.of(""))),
                Column.figureCells(
                        oneRow ? deciding.get(0) + ", ns" : "ns",
                        node -> FleetNode.shownRow(node)
                                .map(row -> Cell.of(Figures.of(
                                                row.costs().candidate().value()))
                                        .withAside(oneRow ? "" : "on " + row.name()))
                                .orElse(Cell.of(""))),
                Column.words("Clocksource", node -> node.machine().clocksource()),
                Column.wordCells("Measured", node -> day(node.latest())));
    }

    private String base() {
        return fleet.standings().baseline() == null ? "fastest" : "baseline";
    }

    static Cell day(DatedRun run) {
        return run.time() == null ? Cell.of(DoctorReport.orUnknown(run.run().started())) : Cell.date(run.day());
    }

    private Cell verdict(boolean isBase, Standing standing, List<FleetNode> members) {
        Diagnosis.Verdict clock = FleetNode.gravest(members).verdict();
        List<String> marks = new ArrayList<>();
        if (clock.isProblem()) {
            marks.add(clock.word() + " clock");
        }
        if (members.stream().anyMatch(node -> node.change() != null)) {
            marks.add("changed");
        }
        return (isBase && standing.passes() == Passes.YES
                        ? Cell.verdict(base())
                        : Outcome.of(standing).cell())
                .withAside(marks.isEmpty() ? "" : "(" + String.join(", ", marks) + ")");
    }

    private static String advice(FleetNode node) {
        Diagnosis diagnosis = node.diagnosis();
        return diagnosis.verdict().isProblem()
                        || (diagnosis.switchTo() != null && node.standing().passes() != Passes.YES)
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
    private Stream<String> notes(Function<FleetNode, Stream<String>> about) {
        Map<String, List<String>> subjects = new LinkedHashMap<>();
        for (FleetNode node : fleet.nodes()) {
            about.apply(node)
                    .filter(note -> !note.isEmpty())
                    .forEach(note -> subjects.computeIfAbsent(note, same -> new ArrayList<>())
                            .add(node.name()));
        }
        return subjects.entrySet().stream()
                .map(note -> Labels.listed(note.getValue(), note.getValue().size()) + ": " + note.getKey());
    }

    /** The table has the figures of a row that fails in the latest run. */
    private static Stream<String> whyNot(FleetNode node) {
        Standing standing = node.standing();
        boolean latest = standing.checked()
                .candidate()
                .run()
                .id()
                .equals(standing.latest().run().id());
        return latest
                        && standing.passes() == Passes.NO
                        && standing.blockingRow().isPresent()
                ? Stream.empty()
                : standing.whyNot().stream();
    }

    private static Stream<String> whySlower(FleetNode node) {
        return node.standing().comparison().with(Verdict.SLOWER).stream()
                .filter(row -> !row.note().isEmpty())
                .map(row -> "On " + row.name() + ", " + row.note() + ".");
    }

    private static Stream<String> notMeasured(FleetNode node) {
        List<String> rows = node.standing().comparison().with(Verdict.BASE_ONLY).stream()
                .map(RowComparison::name)
                .toList();
        return rows.isEmpty()
                ? Stream.empty()
                : Stream.of("Not measured, so not compared: " + Labels.listed(rows, MOST_NAMED) + ".");
    }

    /** The table shows which clocks are slow. */
    private static Stream<String> caveats(FleetNode node) {
        return node.standing().comparison().caveats().stream()
                .filter(caveat -> caveat != Unfairness.READ_PATHS)
                .map(Unfairness::message);
    }
}

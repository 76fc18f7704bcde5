package clockbench.fleet.page;

import clockbench.document.Block;
import clockbench.document.Cell;
import clockbench.document.Column;
import clockbench.fleet.KindStanding;
import clockbench.fleet.RowComparison;
import clockbench.fleet.Standing;
import clockbench.impact.ProfileVerdict;
import clockbench.impact.Relevance;
import clockbench.impact.projection.Projection;
import clockbench.impact.share.ProfileSummary;
import clockbench.judge.CostRatio;
import clockbench.result.Run;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a move to each kind of machine would do to a profiled application's CPU. */
record ProfileSection(ProfileSummary profile, Fleet fleet) {
    private Stream<KindStanding> candidates() {
        return fleet.kinds().stream()
                .filter(kind -> !kind.isBaseline() && reads(kind.worst()).isPresent());
    }

    /** Returns the costs of the first of the JDK's clocks that both the node and the baseline measured. */
    private static Optional<CostRatio> reads(Standing node) {
        return Run.JDK_CLOCKS.stream()
                .flatMap(clock -> node.compared().stream()
                        .filter(row -> row.key().builtIn() && row.name().equals(clock)))
                .map(RowComparison::costs)
                .findFirst();
    }

    /** A kind is projected by the node on which a read costs most. Until the profiled machine has a run, none is. */
    Optional<Projection> move(KindStanding kind) {
        return kind.nodes().stream()
                .filter(node -> !kind.isBaseline() && !fleet.awaitsBaseline())
                .flatMap(node -> reads(node).stream())
                .flatMap(read -> Projection.toMachine(
                        profile, read.base().run(), read.candidate().run())
                        .stream())
                .max(Comparator.comparingDouble(Projection::costRatio));
    }

    /** Returns the dearest first. */
    private List<Projection> moves() {
        return candidates()
                .flatMap(kind -> move(kind).stream())
                .sorted(Comparator.comparingDouble(move -> -move.change()))
                .toList();
    }

    /** Gives the page's first sentence: the worst move, and the best. */
    String headline() {
        List<Projection> moves = moves();
        ProfileVerdict verdict = new ProfileVerdict(profile, moves);
        if (moves.isEmpty() || verdict.relevance() == Relevance.CANNOT_TELL) {
            return verdict.sentence();
        }
        return Stream.of(moves.get(0), moves.get(moves.size() - 1))
                .distinct()
                .map(move -> move.signedChange() + " on " + move.target())
                .collect(Collectors.joining(" and ", "The application's CPU use would change by ", "."));
    }

    Column<KindStanding> column() {
        return Column.figureCells(
                "Application's CPU",
                kind -> move(kind)
                        .map(to -> Cell.of(to.signedChange()).withAside("(" + to.range() + ")"))
                        .orElse(Cell.of("")));
    }

    List<Block> blocks() {
        List<Projection> moves = moves();
        List<String> notes = new ArrayList<>(profile.warnings());
        candidates()
                .flatMap(kind -> reads(kind.worst()).stream())
                .flatMap(read -> Projection.misfit(profile, read.base().run()).stream())
                .distinct()
                .forEach(notes::add);
        if (!moves.isEmpty()) {
            notes.add("This assumes that the profile was taken on "
                    + fleet.reference()
                    + (!fleet.hasBaseline() ? "; if not, name its machine with --baseline" : "")
                    + ", and that all other code costs the same on every machine.");
        }
        return List.of(
                new Block.Heading("What it means for the application"),
                new Block.Paragraph(new ProfileVerdict(profile, moves).sentence()),
                new Block.Bullets(notes));
    }
}

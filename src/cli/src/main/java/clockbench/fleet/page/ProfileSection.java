package clockbench.fleet.page;

import clockbench.document.Block;
import clockbench.document.Cell;
import clockbench.document.Column;
import clockbench.fleet.KindStanding;
import clockbench.fleet.Standing;
import clockbench.fleet.Standings;
import clockbench.impact.ClockShare;
import clockbench.impact.ImpactVerdict;
import clockbench.impact.Projection;
import clockbench.judge.Comparison;
import clockbench.judge.CostRatio;
import clockbench.result.Labels;
import clockbench.stats.Figures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a move to each kind of machine would do to a profiled application's CPU. */
final class ProfileSection {
    private static final int CALLERS = 3;

    private ProfileSection() {}

    private record Move(Projection projection, Comparison comparison) {}

    static List<Block> of(ClockShare profile, Standings standings) {
        List<KindStanding> candidates = standings.kinds().stream()
                .filter(kind -> !kind.isBase() && kind.kind().sample().isOfClocks())
                .toList();
        Map<String, Optional<Move>> moves = new LinkedHashMap<>();
        candidates.forEach(kind -> moves.put(kind.kind().name(), move(profile, kind)));
        List<Move> known = moves.values().stream().flatMap(Optional::stream).toList();
        List<Column<Map.Entry<String, Optional<Move>>>> columns = List.of(
                Column.words(
                        "Machine",
                        move -> move.getValue()
                                .map(one -> one.projection().target())
                                .orElse(move.getKey())),
                Column.figureCells(
                        "Change in the application's CPU",
                        move -> move.getValue()
                                .map(Move::projection)
                                .map(to -> Cell.of(ImpactVerdict.signed(to.change()))
                                        .withAside("(" + ImpactVerdict.range(to) + ")"))
                                .orElse(Cell.of("not measured"))),
                Column.figures(
                        "Cost of a read",
                        move -> move.getValue()
                                .map(one -> Figures.of(one.projection().costRatio()) + "x")
                                .orElse("")));
        List<String> notes = new ArrayList<>();
        profile.blindSpots().forEach(spot -> notes.add(spot.message()));
        known.stream()
                .map(move -> move.comparison().base())
                .flatMap(base -> profile
                        .clocksource()
                        .filter(seen -> !seen.equals(base.clocksource()))
                        .map(seen -> "The profile was taken on " + seen + ", but " + base.label() + " was measured on "
                                + base.clocksource() + ", so these figures may be far off.")
                        .stream())
                .distinct()
                .forEach(notes::add);
        if (profile.clock().value() > 0 && !profile.callers(CALLERS).isEmpty()) {
            notes.add("Most reads come from "
                    + Labels.listed(
                            profile.callers(CALLERS).stream()
                                    .map(caller -> caller.name() + " (" + Figures.percent(caller.share()) + ")")
                                    .toList(),
                            CALLERS)
                    + ".");
        }
        if (!known.isEmpty()) {
            notes.add("This assumes that the profile was taken on " + standings.reference()
                    + (standings.baseline() == null ? "; if not, name its machine with --baseline" : "")
                    + ", and that all other code costs the same on every machine.");
        }
        return List.of(
                new Block.Heading("What it means for the application"),
                new Block.Paragraph(ImpactVerdict.sentence(
                        profile, known.stream().map(Move::projection).toList())),
                Column.table(columns, List.copyOf(moves.entrySet())),
                new Block.Bullets(notes));
    }

    static Optional<Projection> projection(ClockShare profile, KindStanding kind) {
        return move(profile, kind).map(Move::projection);
    }

    /** A kind is projected by the node on which a read costs most. */
    private static Optional<Move> move(ClockShare profile, KindStanding kind) {
        return kind.nodes().stream()
                .map(Standing::comparison)
                .flatMap(comparison -> CostRatio.ofARead(comparison.base(), comparison.candidate())
                        .map(cost -> new Move(
                                Projection.betweenRuns(comparison.candidate().name(), profile.clock(), cost.ratio()),
                                comparison))
                        .stream())
                .max(Comparator.comparingDouble(move -> move.projection().costRatio()));
    }
}

package clockbench.fleet.page;

import clockbench.fleet.KindStanding;
import clockbench.fleet.Standings;
import clockbench.judge.Passes;
import clockbench.report.Machines;
import clockbench.result.Run;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** All that a page is about, judged once. While the baseline is awaited, the machines are compared with the fastest. */
record Fleet(
        List<Run> runs, PageOptions options, Standings standings, List<KindStanding> kinds, List<FleetNode> nodes) {
    /** The baseline, then those that need attention, the worst first, and then the rest from the fastest. */
    private static final Comparator<KindStanding> ORDER = Comparator.comparing((KindStanding kind) -> !kind.isBase())
            .thenComparing(KindStanding::passes, Comparator.reverseOrder())
            .thenComparingDouble(kind -> (kind.passes() == Passes.YES ? 1 : -1) * FleetNode.shownRatio(kind.worst()));

    static Fleet of(List<Run> runs, PageOptions options) {
        Standings standings =
                Standings.of(runs, options.awaitsBaseline(runs) ? null : options.baseline(), options.margins());
        List<KindStanding> kinds = standings.kinds().stream().sorted(ORDER).toList();
        return new Fleet(
                runs,
                options,
                standings,
                kinds,
                kinds.stream()
                        .flatMap(kind -> kind.nodes().stream())
                        .map(FleetNode::of)
                        .toList());
    }

    boolean awaitsBaseline() {
        return options.baseline() != null && standings.baseline() == null;
    }

    boolean hasPools() {
        return nodes.size() > kinds.size();
    }

    /** Returns the nodes under the names of their kinds. */
    Map<String, List<FleetNode>> byKind() {
        return nodes.stream()
                .collect(Collectors.groupingBy(node -> node.standing().machine().label()));
    }

    Machines machines() {
        return new Machines(nodes.stream().map(FleetNode::machine).toList());
    }

    Optional<ProfileSection> profile() {
        return Optional.ofNullable(options.profile()).map(profile -> new ProfileSection(profile, this));
    }
}

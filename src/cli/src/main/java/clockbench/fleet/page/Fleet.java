package clockbench.fleet.page;

import clockbench.fleet.KindStanding;
import clockbench.fleet.Standings;
import clockbench.report.Machines;
import clockbench.result.Run;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** All that a page is about, judged once. While the baseline is awaited, the machines are compared with the fastest. */
record Fleet(List<Run> runs, PageOptions options, Standings standings, List<FleetNode> nodes) {
    static Fleet of(List<Run> runs, PageOptions options) {
        Standings standings =
                Standings.of(runs, options.awaitsBaseline(runs) ? null : options.baseline(), options.margins());
        return new Fleet(
                runs,
                options,
                standings,
                standings.nodes().stream().map(FleetNode::of).toList());
    }

    List<KindStanding> kinds() {
        return standings.kinds();
    }

    boolean hasPools() {
        return nodes.size() > kinds().size();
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

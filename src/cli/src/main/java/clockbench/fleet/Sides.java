package clockbench.fleet;

import clockbench.result.DistinctRuns;
import clockbench.result.Run;
import clockbench.stats.Figures;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The runs of a baseline and of its candidates. A run is on both sides only if nothing else was named, which no check passes.
 *
 * @param leftOut says how many runs were taken off which side, if any were
 */
public record Sides(List<Run> baseline, List<Run> candidates, List<String> leftOut) {

    /**
     * Takes a run that was named twice off one side. It stays in the baseline if all of the baseline is among the
     * candidates, as in a fleet's file. Otherwise it is a candidate, as a new run is that lies in the baseline's folder.
     */
    public static Sides of(List<Run> baseline, List<Run> candidates) {
        List<Run> onlyInTheBaseline = without(baseline, candidates);
        if (!onlyInTheBaseline.isEmpty()) {
            return new Sides(
                    onlyInTheBaseline,
                    candidates,
                    leftOut(
                            "left out of the baseline: ",
                            baseline.size() - onlyInTheBaseline.size(),
                            "the candidates"));
        }
        List<Run> onlyCandidates = without(candidates, baseline);
        return onlyCandidates.isEmpty()
                ? new Sides(baseline, candidates, List.of())
                : new Sides(
                        baseline,
                        onlyCandidates,
                        leftOut("left out: ", candidates.size() - onlyCandidates.size(), "the baseline"));
    }

    private static List<String> leftOut(String lead, int runs, String otherSide) {
        return runs == 0
                ? List.of()
                : List.of(
                        lead + Figures.count(runs, "run") + " of " + otherSide + ", since no run is its own baseline");
    }

    /** Runs that share an id and differ in their figures are not copies, so both stay. */
    private static List<Run> without(List<Run> runs, List<Run> others) {
        Map<String, Run> byId = others.stream().collect(Collectors.toMap(Run::id, run -> run, (one, same) -> one));
        return runs.stream()
                .filter(run -> !byId.containsKey(run.id())
                        || DistinctRuns.relation(byId.get(run.id()), run) instanceof DistinctRuns.Clash)
                .toList();
    }
}

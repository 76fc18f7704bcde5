package clockbench.gate;

import clockbench.fleet.Baseline;
import clockbench.judge.CostRatio;
import clockbench.judge.Judge;
import clockbench.judge.Outcome;
import clockbench.judge.RowCost;
import clockbench.judge.Tolerance;
import clockbench.result.Labels;
import clockbench.result.Run;
import clockbench.stats.Figures;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Whether a measurement is good enough to decide anything by. */
public final class Fitness {
    private static final int MOST_NAMED = 8;

    private Fitness() {}

    /**
     * Tells whether a later run could be judged against any row of a baseline. The test is whether the very same figures
     * would pass.
     */
    public static boolean canJudgeAnyRow(Baseline baseline) {
        return baseline.requiredRows().stream()
                .anyMatch(row -> new Judge(CostRatio.of(row, row), Tolerance.CHECK)
                        .outcome()
                        .passes());
    }

    /** Names the rows of a baseline whose range is so wide that code twice as slow would go undecided. */
    public static Optional<String> uncertainRows(Baseline baseline) {
        List<String> rows = baseline.requiredRows().stream()
                .filter(row -> !(row.isOnAllCpus() && row.row().facts().builtIn()))
                .filter(row -> row.nanos().high() > Judge.TWICE * row.nanos().low())
                .map(row -> row.name() + " (" + Figures.time(row.nanos().low()) + " to "
                        + Figures.time(row.nanos().high()) + ")")
                .toList();
        return Optional.of("the baseline is uncertain about " + Labels.listed(rows, MOST_NAMED)
                        + "; writing it again on a dedicated core would narrow that")
                .filter(words -> !rows.isEmpty());
    }

    /** Tells whether a gate that had measured these runs would have had no reason to go on. */
    static boolean decides(Gate gate, List<Run> runs) {
        boolean hasAmpleForks = runs.stream()
                .allMatch(run ->
                        run.active().rows().stream().anyMatch(row -> row.forks().orElse(0) >= RowCost.AMPLE_FORKS));
        Predicate<Check> wantsMoreForks =
                check -> check.needsMoreForks() || (check.outcome() == Outcome.FAIL && check.isOfACost());
        return gate.check(runs).stream()
                .noneMatch(check ->
                        check.outcome() == Outcome.COULD_NOT_CHECK || (!hasAmpleForks && wantsMoreForks.test(check)));
    }
}

package clockbench.fleet;

import clockbench.doctor.Diagnosis;
import clockbench.doctor.Evidence;
import clockbench.error.BadInputException;
import clockbench.judge.ComparedMachine;
import clockbench.judge.Margins;
import clockbench.result.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** What {@code compare} sets beside a baseline. */
public final class Candidates {
    private Candidates() {}

    /** A fleet's file holds the baseline too, and a run beside itself says nothing; unless that is all that was asked. */
    public static List<Run> among(List<Run> runs, List<Run> baseline) {
        Set<Run> ofTheBaseline = Set.copyOf(baseline);
        List<Run> others =
                runs.stream().filter(run -> !ofTheBaseline.contains(run)).toList();
        return others.isEmpty() ? runs : others;
    }

    /**
     * Compares each kind, and then the baseline on the clocksource that it is advised: a one-line fix may beat a migration.
     *
     * @param choose picks the clocksource of each run
     */
    public static List<KindStanding> compared(
            List<Run> runs, UnaryOperator<ComparedMachine> choose, List<ComparedMachine> bases, Margins margins) {
        List<KindStanding> kinds = new ArrayList<>();
        MachineKind.allOf(runs)
                .forEach(kind ->
                        kinds.add(KindStanding.of(kind, choose, side -> side.counterpartAmong(bases), margins)));
        ComparedMachine first = kinds.get(0).slowest().comparison().base();
        onRecommendedSource(first)
                .ifPresent(fixed -> kinds.add(KindStanding.of(
                        MachineKind.allOf(List.of(first.run())).get(0), side -> fixed, side -> first, margins)));
        if (kinds.stream().allMatch(kind -> kind.slowest().comparison().rows().isEmpty())) {
            throw new BadInputException(
                    "neither side has a measured row; clockbench report RUN says why each was skipped");
        }
        return kinds;
    }

    /** Returns a machine on the clocksource that its diagnosis recommends, where that was measured. */
    static Optional<ComparedMachine> onRecommendedSource(ComparedMachine machine) {
        Run run = machine.run();
        return Optional.ofNullable(Diagnosis.of(Evidence.of(run)).switchTo())
                .filter(name -> !name.equals(machine.clocksource()))
                .flatMap(run::source)
                .filter(other -> other.fineRead().isPresent())
                .map(other ->
                        new ComparedMachine(machine.label() + " on " + other.name(), machine.member(), run, other));
    }
}

package clockbench.measure.turns;

import clockbench.measure.suite.TurnTime;
import clockbench.result.ForkFigures;
import clockbench.stats.Quantiles;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A fork's turns under one clocksource, which make one sample. Turns taken as samples would give falsely narrow intervals. */
record ForkTurns(List<Turn> all) {
    static final ForkTurns NONE = new ForkTurns(List.of());

    /** Fewer would let one odd turn be the median. */
    private static final int MIN_COUNTED = 3;

    /** Returns the first turn during which the kernel was on another clocksource. */
    Optional<Turn> stray() {
        return all.stream().filter(turn -> !turn.onItsClocksource()).findFirst();
    }

    /** Returns the time per operation by pass, of the turns that count. */
    Map<Integer, Double> counted() {
        return countedTurns().stream().collect(Collectors.toMap(Turn::pass, Turn::nanos));
    }

    private List<Turn> countedTurns() {
        List<Turn> counting = all.stream().filter(Turn::counts).toList();
        return stray().isPresent() || counting.size() < MIN_COUNTED ? List.of() : counting;
    }

    /**
     * Gives NaN for whatever has no turns.
     *
     * @param underActive the same fork's turns under the active clocksource
     * @param inFirstJvm the same benchmark's turns under this clocksource in the first JVM
     */
    ForkFigures figures(ForkTurns underActive, ForkTurns inFirstJvm) {
        Collection<Double> nanos = counted().values();
        return new ForkFigures(
                Quantiles.median(nanos),
                nanos.stream().min(Double::compare).orElse(Double.NaN),
                TurnTime.mean(countedTurns().stream().map(Turn::time).toList()),
                over(underActive),
                over(inFirstJvm));
    }

    private double over(ForkTurns other) {
        Map<Integer, Double> base = other.counted();
        List<Double> logs = new ArrayList<>();
        counted().forEach((pass, nanos) -> {
            Double partner = base.get(pass);
            if (partner != null) {
                logs.add(Math.log(nanos / partner));
            }
        });
        return Math.exp(Quantiles.median(logs));
    }
}

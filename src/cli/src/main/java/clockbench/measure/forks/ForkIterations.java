package clockbench.measure.forks;

import clockbench.measure.suite.IterationTime;
import clockbench.result.ForkFigures;
import clockbench.stats.Quantiles;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A fork's iterations under one clocksource, which make one sample. Iterations taken as samples would give falsely narrow intervals. */
record ForkIterations(List<Iteration> all) {
    static final ForkIterations NONE = new ForkIterations(List.of());

    /** Fewer would let one odd iteration be the median. */
    private static final int MIN_COUNTED = 3;

    /** Returns the first iteration during which the kernel was on another clocksource. */
    Optional<Iteration> stray() {
        return all.stream().filter(iteration -> !iteration.onItsClocksource()).findFirst();
    }

    /** Returns the time per operation by pass, of the iterations that count. */
    Map<Integer, Double> counted() {
        return countedIterations().stream().collect(Collectors.toMap(Iteration::pass, Iteration::nanos));
    }

    private List<Iteration> countedIterations() {
        List<Iteration> counting = all.stream().filter(Iteration::counts).toList();
        return stray().isPresent() || counting.size() < MIN_COUNTED ? List.of() : counting;
    }

    /**
     * Gives NaN for whatever has no iterations.
     *
     * @param underActive the same fork's iterations under the active clocksource
     * @param inFirstJvm the same benchmark's iterations under this clocksource in the first JVM
     */
    ForkFigures figures(ForkIterations underActive, ForkIterations inFirstJvm) {
        Collection<Double> nanos = counted().values();
        double mean = IterationTime.mean(
                countedIterations().stream().map(Iteration::time).toList());
        // JMH averages its threads' scores.
        // Where one thread starves another, even the lowest average is above the mean.
        double fastest = Math.min(mean, nanos.stream().min(Double::compare).orElse(Double.NaN));
        return new ForkFigures(Quantiles.median(nanos), fastest, mean, over(underActive), over(inFirstJvm));
    }

    private double over(ForkIterations other) {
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

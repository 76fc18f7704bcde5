package clockbench.impact;

import clockbench.bench.Catalogue;
import clockbench.compare.ComparedMachine;
import clockbench.compare.CostRatio;
import clockbench.compare.Tolerance;
import clockbench.doctor.Evidence;
import clockbench.error.BadInputException;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.Source;
import clockbench.stats.Estimate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * How an application's total CPU would change if its clock reads cost what they do elsewhere.
 *
 * @param costRatio the cost of a read there over its cost where the profile was taken
 * @param change a share of today's total, negative for a saving; {@code low} and {@code high} bound it
 */
public record Projection(String target, double costRatio, double change, double low, double high) {
    public static final String ASSUMPTIONS =
            "The projection assumes the same work and the same number of reads, that all"
                    + " other code costs what it does now, and that a read in the application scales as the one-thread benchmark"
                    + " does. Coarse rows assume that every caller can do with a tick's precision. The range is the cost ratio's"
                    + " 95% interval, and with --to it is 10% wider, since runs drift.";

    /** Projects to another machine's active clocksource. */
    public static List<Projection> between(double share, ComparedMachine from, ComparedMachine to) {
        return Run.JDK_CLOCKS.stream()
                .flatMap(clock -> ratio(from, clock, to, clock).stream())
                .findFirst()
                .map(ratio -> List.of(
                        of(to.label() + " (" + to.clocksource() + ")", share, ratio, Tolerance.COMPARE.margin())))
                .orElseThrow(() -> new BadInputException("--from and --to have none of the JDK's clocks in common;"
                        + " give runs that measured nanoTime on one thread"));
    }

    /** Projects to the same machine's other clocksources, and to its coarse clocks. */
    public static List<Projection> within(double share, ComparedMachine from) {
        Run run = from.runs().get(0);
        String clock = run.active()
                .fineRead()
                .map(Row::benchmark)
                .orElseThrow(() -> new BadInputException(
                        "--from measured none of the JDK's clocks; give a run that measured nanoTime on one thread"));
        List<Projection> projections = new ArrayList<>();
        for (Source other : Evidence.of(run).others()) {
            other.row(clock, 1)
                    .map(Row::ratio)
                    .ifPresent(ratio -> projections.add(of("clocksource " + other.name(), share, ratio, 0)));
        }
        for (Row row : run.active().rows()) {
            if (Catalogue.is(Catalogue.Kind.COARSE, row.benchmark()) && row.threads() == 1) {
                ratio(from, clock, from, row.benchmark())
                        .ifPresent(ratio -> projections.add(of(row.benchmark(), share, ratio, 0)));
            }
        }
        if (projections.isEmpty()) {
            throw new BadInputException("--from has no other clocksource and no coarse clock to project to;"
                    + " add --to RUN, or give a default sweep");
        }
        return projections;
    }

    private static Optional<Estimate> ratio(
            ComparedMachine from, String fromClock, ComparedMachine to, String toClock) {
        return CostRatio.between(from, fromClock, to, toClock).map(CostRatio::ratio);
    }

    /** A ratio from one fork has no interval, and gets the margin for drift in its place. */
    private static Projection of(String target, double share, Estimate ratio, double margin) {
        double widening = 1 + (ratio.hasInterval() ? margin : Tolerance.COMPARE.margin());
        double low = (ratio.hasInterval() ? ratio.low() : ratio.value()) / widening;
        double high = (ratio.hasInterval() ? ratio.high() : ratio.value()) * widening;
        return new Projection(
                target, ratio.value(), share * (ratio.value() - 1), share * (low - 1), share * (high - 1));
    }
}

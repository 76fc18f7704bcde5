package clockbench.result;

import clockbench.error.BadInputException;
import clockbench.probe.Probe;
import clockbench.probe.Probes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells two copies of one run from two runs that have one id, so that the second is never dropped for the first. */
public final class DistinctRuns {
    /** Two copies may differ by this much, since a spreadsheet that shows two decimals saves only those. */
    private static final double ROUNDING_NANOS = 0.0051;

    private DistinctRuns() {}

    /** How a run stands to a known one with the same id. */
    public sealed interface Relation {}

    public enum Copy implements Relation {
        /** The copy has no figure that the known run lacks. */
        NOTHING_NEW,
        /** The copy has all the known run's figures, and more. */
        FULLER,
        /** The known one was taken before the run ended, and this one after. */
        LATER
    }

    /**
     * The two cannot both be right.
     *
     * @param difference continues a sentence about the two
     */
    public record Clash(String difference) implements Relation {}

    /** Keeps one copy of each run, in the order first seen, and refuses two that disagree. */
    public static List<Run> of(Stream<Run> runs) {
        Map<String, Run> byId = new LinkedHashMap<>();
        runs.forEach(run -> byId.merge(run.id(), run, DistinctRuns::better));
        return List.copyOf(byId.values());
    }

    private static Run better(Run known, Run other) {
        Relation relation = relation(known, other);
        if (relation instanceof Clash clash) {
            throw new BadInputException("two runs have the id " + known.id() + ", but " + clash.difference()
                    + "; leave one out, or give one another id in its run column");
        }
        return relation == Copy.NOTHING_NEW ? known.withOtherCellsOf(other) : other.withOtherCellsOf(known);
    }

    public static Relation relation(Run known, Run other) {
        if (!Labels.plain(known.label()).equals(Labels.plain(other.label()))) {
            return new Clash("one is labelled '" + known.label() + "' and the other '" + other.label() + "'");
        }
        if (!known.node().isEmpty()
                && !other.node().isEmpty()
                && !Labels.plain(known.node()).equalsIgnoreCase(Labels.plain(other.node()))) {
            return new Clash("one is of the node '" + known.node() + "' and the other of '" + other.node() + "'");
        }
        if (known.started().equals(other.started()) && forks(known) != forks(other)) {
            boolean knownIsShorter = forks(known) < forks(other);
            if (!(knownIsShorter ? known : other).complete()) {
                return knownIsShorter ? Copy.LATER : Copy.NOTHING_NEW;
            }
        }
        Map<Place, Row> had = measured(known);
        Map<Place, Row> has = measured(other);
        Optional<String> difference = costsDiffer(had, has).or(() -> findingsDiffer(known, other));
        if (difference.isPresent()) {
            return new Clash(difference.get());
        }
        if (has.keySet().containsAll(had.keySet())) {
            return has.size() > had.size() || details(other, has) > details(known, had)
                    ? Copy.FULLER
                    : Copy.NOTHING_NEW;
        }
        return had.keySet().containsAll(has.keySet())
                ? Copy.NOTHING_NEW
                : new Clash("each has rows that the other lacks");
    }

    private static Map<Place, Row> measured(Run run) {
        Map<Place, Row> rows = new LinkedHashMap<>();
        for (Clocksource clocksource : run.clocksources()) {
            clocksource.rows().stream()
                    .filter(row -> row.cost() != null)
                    .forEach(row -> rows.put(new Place(clocksource.name(), row.task()), row));
        }
        return rows;
    }

    private static Optional<String> costsDiffer(Map<Place, Row> had, Map<Place, Row> has) {
        for (Map.Entry<Place, Row> entry : had.entrySet()) {
            Row one = entry.getValue();
            Row other = has.getOrDefault(entry.getKey(), one);
            double from = one.median().value();
            double to = other.median().value();
            if (Math.abs(from - to) <= ROUNDING_NANOS && one.fastest() != null && other.fastest() != null) {
                from = one.fastest().nanos();
                to = other.fastest().nanos();
            }
            if (Math.abs(from - to) <= ROUNDING_NANOS && one.mean() != null && other.mean() != null) {
                from = one.mean().value();
                to = other.mean().value();
            }
            if (Math.abs(from - to) > ROUNDING_NANOS) {
                return Optional.of(one.benchmark() + " costs " + from + " ns in one and " + to + " in the other");
            }
        }
        return Optional.empty();
    }

    /** Compares the two probes that can decide a verdict: the read's path, and time going back. */
    private static Optional<String> findingsDiffer(Run known, Run other) {
        for (Clocksource clocksource : known.clocksources()) {
            Probes one = clocksource.probes();
            Probes two = other.clocksource(clocksource.name())
                    .map(Clocksource::probes)
                    .orElse(one);
            boolean paths = one.has(Probe.READ_PATH)
                    && two.has(Probe.READ_PATH)
                    && !one.word(Probe.READ_PATH).equals(two.word(Probe.READ_PATH));
            if (paths || Math.abs(one.number(Probe.BACKWARD_STEPS) - two.number(Probe.BACKWARD_STEPS)) > 0) {
                return Optional.of("their probes of " + clocksource.name() + " differ");
            }
        }
        return Optional.empty();
    }

    /** Counts the figures and facts that an older release drops when it copies a run, to tell the fuller copy. */
    private static long details(Run run, Map<Place, Row> rows) {
        return rows.values().stream()
                        .flatMap(row -> Stream.of(row.fastest(), row.mean(), row.own()))
                        .filter(Objects::nonNull)
                        .count()
                + (run.node().isEmpty() ? 0 : 1);
    }

    private static int forks(Run run) {
        return measured(run).values().stream()
                .flatMapToInt(row -> row.forks().stream())
                .sum();
    }
}

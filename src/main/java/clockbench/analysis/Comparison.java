package clockbench.analysis;

import clockbench.host.Fact;
import clockbench.result.Run;
import clockbench.result.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A candidate machine beside a base. */
public record Comparison(Side base, Side candidate, Tolerance tolerance, List<RowComparison> rows) {
    private static final List<Fact> SHOWN =
            List.of(Fact.INSTANCE_TYPE, Fact.CPU, Fact.CPUS, Fact.ARCH, Fact.KERNEL, Fact.JDK);

    /** One way in which the machines differ. */
    public record Difference(String what, String base, String candidate) {}

    public static Comparison of(Side base, Side candidate, Tolerance tolerance) {
        Map<Task, Optional<Side.Cell>> left = base.cells();
        Map<Task, Optional<Side.Cell>> right = candidate.cells();
        Map<Task, Optional<Side.Cell>> leftAligned = aligned(left, base, right);
        Map<Task, Optional<Side.Cell>> rightAligned = aligned(right, candidate, left);
        boolean pooled = base.runs().size() > 1 || candidate.runs().size() > 1;
        List<RowComparison> rows = new ArrayList<>();
        Stream.concat(leftAligned.keySet().stream(), rightAligned.keySet().stream())
                .distinct()
                .forEach(task -> {
                    Side.Cell from =
                            leftAligned.getOrDefault(task, Optional.empty()).orElse(null);
                    Side.Cell to =
                            rightAligned.getOrDefault(task, Optional.empty()).orElse(null);
                    if (from != null && to != null) {
                        rows.add(RowComparison.of(task, from, to, tolerance, pooled));
                    } else if (from != null || to != null) {
                        rows.add(RowComparison.oneSided(task, Objects.requireNonNullElse(from, to), from != null));
                    }
                });
        return new Comparison(base, candidate, tolerance, rows);
    }

    /**
     * Finds this side's partner for each of the other's all-CPU rows, where it has no such row itself: on one CPU that is
     * its one-thread row, and otherwise a row with the same number of threads.
     */
    private static Map<Task, Optional<Side.Cell>> aligned(
            Map<Task, Optional<Side.Cell>> cells, Side side, Map<Task, Optional<Side.Cell>> other) {
        Map<Task, Optional<Side.Cell>> aligned = new LinkedHashMap<>(cells);
        boolean oneCpu = side.fact(Fact.CPUS).equals("1");
        other.forEach((task, cell) -> {
            if (task.threads() == Side.ALL_CPUS && cell.isPresent() && !cells.containsKey(task)) {
                Task partner =
                        new Task(task.benchmark(), oneCpu ? 1 : cell.get().threads());
                Optional<Side.Cell> found = oneCpu ? cells.get(partner) : aligned.remove(partner);
                if (found != null) {
                    aligned.put(task, found);
                }
            }
        });
        return aligned;
    }

    public List<RowComparison> with(RowComparison.Verdict verdict) {
        return rows.stream().filter(row -> row.verdict() == verdict).toList();
    }

    public List<RowComparison> common() {
        return rows.stream().filter(row -> row.ratio() != null).toList();
    }

    public List<Difference> differences() {
        return Stream.concat(
                        Stream.of(
                                new Difference("Clocksource", base.clocksource(), candidate.clocksource()),
                                new Difference("Read path", base.readPath(), candidate.readPath())),
                        SHOWN.stream().map(fact -> new Difference(fact.title(), base.fact(fact), candidate.fact(fact))))
                .filter(difference -> !difference.base().equals(difference.candidate()))
                .toList();
    }

    /** Returns the reasons why a row may be unfair. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (differ(side -> side.fact(Fact.JDK).replaceFirst("\\D.*", ""))) {
            warnings.add("The JDKs differ, which alone moves instantNow and the JNI, JNA and FFM rows.");
        }
        if (differ(side -> side.fact(Fact.CPUS)) && common().stream().anyMatch(RowComparison::allCpus)) {
            warnings.add("The CPU counts differ, so the all-CPU rows ran with different numbers of threads.");
        }
        if (differ(Side::readPath)) {
            warnings.add("The read paths differ, so the fine rows compare clocksource settings more than hardware.");
        }
        for (Side side : List.of(base, candidate)) {
            if (side.runs().stream()
                            .map(run -> run.host().get(Fact.CPU) + run.host().cpus())
                            .distinct()
                            .count()
                    > 1) {
                warnings.add(side.label() + ": its runs were pooled by label, but came from different machines.");
            }
            side.runs().stream()
                    .map(Run::warnings)
                    .filter(text -> !text.isEmpty())
                    .distinct()
                    .forEach(text -> warnings.add(side.label() + ": " + text));
        }
        return warnings;
    }

    private boolean differ(Function<Side, String> fact) {
        String from = fact.apply(base);
        String to = fact.apply(candidate);
        return !from.isEmpty() && !to.isEmpty() && !from.equals(to);
    }

    public String sentence() {
        boolean namesakes = candidate.label().equals(base.label());
        String subject = namesakes ? "The candidate" : candidate.label();
        String object = namesakes ? "the base" : base.label();
        if (common().isEmpty()) {
            return subject + " and " + object + " have no row in common.";
        }
        List<RowComparison> slower = with(RowComparison.Verdict.SLOWER);
        int faster = with(RowComparison.Verdict.FASTER).size();
        int open = with(RowComparison.Verdict.INCONCLUSIVE).size();
        String tally = slower.size() + " slower, " + faster + " faster, "
                + with(RowComparison.Verdict.SAME).size() + " same, " + open + " inconclusive";
        if (!slower.isEmpty()) {
            RowComparison worst = Collections.max(slower, Comparator.comparingDouble(Comparison::ratio));
            return subject + " is slower than " + object + ", most on " + worst.name() + " at "
                    + Figures.of(ratio(worst)) + "x (" + tally + ").";
        }
        String relation = open > 0
                ? " was not shown to be slower than "
                : faster > 0 ? " is faster than " : " is no slower than ";
        return subject + relation + object + " (" + tally + ").";
    }

    private static double ratio(RowComparison row) {
        return Objects.requireNonNull(row.ratio()).value();
    }
}

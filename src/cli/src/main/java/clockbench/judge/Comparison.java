package clockbench.judge;

import clockbench.bench.Catalogue;
import clockbench.host.Fact;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A candidate machine beside a base.
 *
 * @param conclusion what its rows come to
 */
public record Comparison(
        ComparedMachine base,
        ComparedMachine candidate,
        Tolerance tolerance,
        List<RowComparison> rows,
        Conclusion conclusion) {
    private static final List<Fact> SHOWN = List.of(
            Fact.INSTANCE_TYPE,
            Fact.CPU,
            Fact.CPUS,
            Fact.ARCH,
            Fact.KERNEL,
            Fact.JDK,
            Fact.JVM_ARGS,
            Fact.BLACKHOLE,
            Fact.PRELOAD);

    /** One way in which the machines differ. */
    public record Difference(String what, String base, String candidate) {}

    public static Comparison of(ComparedMachine base, ComparedMachine candidate, Tolerance tolerance) {
        Map<RowKey, RowCost> left = aligned(base, candidate);
        Map<RowKey, RowCost> right = aligned(candidate, base);
        Map<RowKey, String> skipped = candidate.skipped();
        List<RowComparison> rows = new ArrayList<>();
        left.forEach((key, from) -> {
            RowCost to = right.get(key);
            rows.add(
                    to == null
                            ? RowComparison.ofOneSide(key, from, Verdict.BASE_ONLY, skipped.getOrDefault(key, ""))
                            : RowComparison.of(key, from, to, tolerance));
        });
        right.forEach((key, to) -> {
            if (!left.containsKey(key)) {
                rows.add(RowComparison.ofOneSide(key, to, Verdict.CANDIDATE_ONLY, ""));
            }
        });
        return new Comparison(base, candidate, tolerance, rows, Conclusion.of(base, rows));
    }

    /**
     * Finds this machine's partner for each of the other's all-CPU rows, where it has no such row itself: on one CPU that is
     * its one-thread row, and otherwise a row with the same number of threads.
     */
    private static Map<RowKey, RowCost> aligned(ComparedMachine machine, ComparedMachine other) {
        Map<RowKey, RowCost> others = other.costs();
        Map<RowKey, RowCost> aligned = withTheirNames(machine.costs(), others.keySet());
        boolean oneCpu = machine.fact(Fact.CPUS).equals("1");
        others.forEach((key, cost) -> {
            if (key.allCpus() && !aligned.containsKey(key)) {
                RowKey partner =
                        RowKey.on(key.benchmark(), oneCpu ? 1 : cost.row().threads());
                RowCost found = oneCpu ? aligned.get(partner) : aligned.remove(partner);
                if (found != null) {
                    aligned.put(key, found);
                }
            }
        });
        return aligned;
    }

    /**
     * A row bears its class's name only where its own run needs that, so one method may be put in one run and Cache.put in
     * another. The longer name is taken where it can mean only one row, and never for the control.
     */
    private static Map<RowKey, RowCost> withTheirNames(Map<RowKey, RowCost> own, Set<RowKey> theirs) {
        List<RowKey> unmatched = theirs.stream()
                .filter(key -> key.benchmark().contains(".") && !own.containsKey(key))
                .toList();
        if (unmatched.isEmpty()) {
            return own;
        }
        Map<RowKey, List<RowKey>> byMethod = unmatched.stream()
                .collect(Collectors.groupingBy(
                        key -> new RowKey(key.benchmark().replaceFirst("^[^\\[ ]*\\.", ""), key.threads())));
        Map<RowKey, RowCost> renamed = new LinkedHashMap<>();
        own.forEach((key, cost) -> {
            List<RowKey> longer = byMethod.getOrDefault(key, List.of());
            boolean meant = longer.size() == 1
                    && !theirs.contains(key)
                    && !key.benchmark().equals(Catalogue.BASELINE.method());
            renamed.put(meant ? longer.get(0) : key, cost);
        });
        return renamed;
    }

    /** Returns what {@code check} says of this candidate, with no rule but this base and tolerance. */
    public Passes passes() {
        if (candidate.wentBack()) {
            return Passes.NO;
        }
        return blockingRow()
                .map(this::passes)
                .orElse(needed().anyMatch(RowComparison::isCommon) ? Passes.YES : Passes.UNKNOWN);
    }

    /**
     * Returns what a check makes of one row. One busy CPU is enough to spoil a clock's row on all of them, so that row is
     * left to the one on one thread, unless it shows slowness that the control does not explain.
     */
    public Passes passes(RowComparison row) {
        boolean covered = row.passes() == Passes.UNKNOWN
                && Conclusion.isCoveredByOneThread(row, rows)
                && !(row.isCommon()
                        && row.judge()
                                .seemsSlower(Math.min(
                                        Control.STARVED, row.candidateCost().inflation())));
        return covered ? Passes.YES : row.passes();
    }

    /** Returns the row that tells most of why the candidate does not pass. */
    public Optional<RowComparison> blockingRow() {
        Passes worst = needed().map(this::passes).max(Comparator.naturalOrder()).orElse(Passes.YES);
        List<RowComparison> blocking = needed().filter(row -> worst != Passes.YES && passes(row) == worst)
                .toList();
        List<RowComparison> measured =
                blocking.stream().filter(RowComparison::isCommon).toList();
        return measured.isEmpty() ? blocking.stream().findFirst() : Optional.of(Conclusion.telling(measured));
    }

    /** Returns a sentence on what failed or could not be checked. */
    public Optional<String> whyNot() {
        if (passes() == Passes.YES) {
            return Optional.empty();
        }
        return Optional.of(
                candidate.wentBack()
                        ? "Time was seen to go back."
                        : blockingRow()
                                .map(row -> sentence(row) + ".")
                                .orElse("It has no row in common with the baseline to check."));
    }

    /** Returns a check's sentence on a row, without a full stop. */
    public String sentence(RowComparison row) {
        return new RowWords(row).sentence(passes(row));
    }

    private Stream<RowComparison> needed() {
        return rows.stream().filter(row -> base.needs(row.benchmark()));
    }

    public List<RowComparison> with(Verdict verdict) {
        return rows.stream().filter(row -> row.verdict() == verdict).toList();
    }

    /** Returns the base's main row, if the candidate has it too. */
    public Optional<RowComparison> mainRow() {
        return base.source()
                .mainRow()
                .flatMap(main -> common().stream()
                        .filter(row -> row.task().equals(main.task()))
                        .findFirst());
    }

    public List<RowComparison> common() {
        return rows.stream().filter(RowComparison::isCommon).toList();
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

    public List<Unfairness> caveats() {
        List<Unfairness> caveats = new ArrayList<>();
        if (differ(ComparedMachine::javaRelease)) {
            caveats.add(Unfairness.JDKS);
        }
        if (base.run().isPreloaded() != candidate.run().isPreloaded()) {
            caveats.add(Unfairness.PRELOAD);
        } else if (differ(side -> side.fact(Fact.JVM_ARGS))) {
            caveats.add(Unfairness.JVM_OPTIONS);
        }
        if (differ(side -> side.fact(Fact.BLACKHOLE))) {
            caveats.add(Unfairness.BLACKHOLES);
        }
        if (differ(side -> side.fact(Fact.CPUS)) && common().stream().anyMatch(RowComparison::allCpus)) {
            caveats.add(Unfairness.CPU_COUNTS);
        }
        if (differ(ComparedMachine::readPath)) {
            caveats.add(Unfairness.READ_PATHS);
        }
        return caveats;
    }

    private boolean differ(Function<ComparedMachine, String> fact) {
        String from = fact.apply(base);
        String to = fact.apply(candidate);
        return !from.isEmpty() && !to.isEmpty() && !from.equals(to);
    }
}

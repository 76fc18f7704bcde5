package clockbench.fleet;

import clockbench.judge.Margins;
import clockbench.judge.RowCost;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins a candidate's rows with a baseline's. Every row of either side ends in a {@link RowComparison}. */
record RowJoin(
        Map<RowKey, RowCost> baseRows,
        Map<RowKey, List<RowCost>> candidateRows,
        Predicate<RowCost> isRequired,
        Margins margins) {

    /** The search only improves a message, so it is cut short where a method has thousands of rows. */
    private static final int MOST_NEAR_MISSES_TRIED = 64;

    /** The worst of a row's several measurements stands for them. Of equals it is the last, which is the latest. */
    private static RowComparison worse(RowComparison earlier, RowComparison later) {
        int order = RowComparison.BY_OUTCOME.compare(earlier, later);
        boolean isHistory = order == 0 && earlier.hadEndedBefore(later);
        return order > 0 || (order == 0 && !isHistory && RowComparison.BY_VERDICT.compare(earlier, later) > 0)
                ? earlier
                : later;
    }

    /** @param isAskedFor tells whether the candidate should have a row that only the baseline has */
    List<RowComparison> rows(BiPredicate<RowKey, RowCost> isAskedFor) {
        List<RowComparison> joined = new ArrayList<>();
        Set<RowKey> unmatched = new LinkedHashSet<>(candidateRows.keySet());
        List<Map.Entry<RowKey, RowCost>> missing = new ArrayList<>();
        baseRows.forEach((key, base) -> {
            Optional<RowKey> partner = partner(key, base, candidateRows.keySet(), anyCandidateRow());
            partner.ifPresent(found -> {
                unmatched.remove(found);
                joined.add(compare(key, base, found));
            });
            if (partner.isEmpty() && isAskedFor.test(key, base)) {
                missing.add(Map.entry(key, base));
            }
        });
        Map<String, List<RowKey>> unmatchedByMethod =
                unmatched.stream().collect(Collectors.groupingBy(key -> RowKey.methodOf(key.benchmark())));
        for (Map.Entry<RowKey, RowCost> row : missing) {
            String nearMiss =
                    unmatchedByMethod.getOrDefault(RowKey.methodOf(row.getKey().benchmark()), List.of()).stream()
                            .limit(MOST_NEAR_MISSES_TRIED)
                            .flatMap(other ->
                                    row
                                            .getKey()
                                            .soleDifference(
                                                    other, row.getValue().row()::declaredName)
                                            .stream())
                            .findFirst()
                            .orElse("");
            joined.add(comparison(row.getKey(), row.getValue(), null, nearMiss));
        }
        for (RowKey key : unmatched) {
            RowCost base = partner(
                            key,
                            candidatesOf(key).get(0),
                            baseRows.keySet(),
                            baseRows.values().stream().findFirst())
                    .map(baseRows::get)
                    .orElse(null);
            joined.add(compare(key, base, key));
        }
        return joined;
    }

    private Optional<RowCost> anyCandidateRow() {
        return candidateRows.values().stream().map(same -> same.get(0)).findFirst();
    }

    private List<RowCost> candidatesOf(RowKey key) {
        return candidateRows.getOrDefault(key, List.of());
    }

    /**
     * Finds a row's partner on the other side: the one with the same number of threads. Failing that, a row on all CPUs
     * takes the other's row on all CPUs, which on a machine with one CPU is its row on one thread.
     */
    private static Optional<RowKey> partner(RowKey key, RowCost row, Set<RowKey> others, Optional<RowCost> anyOther) {
        int otherCpus = anyOther.map(other -> other.run().run().host().cpus()).orElse(0);
        int threads = row.row().threads();
        RowKey onAllCpus = key.on(otherCpus == 1 ? 1 : RowKey.ALL_CPUS);
        return Stream.of(key.on(threads), onAllCpus, key)
                .filter(other -> !other.equals(onAllCpus)
                        || other.threads() == threads
                        || threads == otherCpus
                        || row.isOnAllCpus())
                .filter(others::contains)
                .findFirst();
    }

    private RowComparison compare(RowKey key, @Nullable RowCost base, RowKey candidateKey) {
        return candidatesOf(candidateKey).stream()
                .map(candidate -> comparison(key, base, candidate, ""))
                .reduce(RowJoin::worse)
                .orElseThrow();
    }

    private RowComparison comparison(RowKey key, @Nullable RowCost base, @Nullable RowCost candidate, String nearMiss) {
        RowCost onOneThread = baseRows.get(key.on(1));
        boolean hasAStandIn = key.isAClockOnAllCpus()
                && onOneThread != null
                && onOneThread.isMeasured()
                && candidatesOf(key.on(1)).stream().anyMatch(RowCost::isMeasured);
        boolean required = Stream.of(base, candidate).filter(Objects::nonNull).anyMatch(isRequired);
        return RowComparison.of(key, base, candidate, required, hasAStandIn, margins, nearMiss);
    }
}

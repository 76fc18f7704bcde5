package clockbench.result.jmh;

import clockbench.bench.Catalogue;
import clockbench.result.RowFacts;
import java.util.Map;
import java.util.Optional;

/**
 * What plain JMH measured, and how. Two results with equal values here are repeats of each other.
 *
 * @param name the package, class and method; a printed table drops or shortens the package
 * @param nameIsFull false where the package may have been dropped or shortened
 * @param parameters the {@code @Param} values that are not empty, by their fields' names
 * @param threads 0 where the file does not say
 * @param batchSize 0 where the file does not say
 * @param threadsByMember how many threads ran each member of a group, which only JMH's log says; otherwise empty
 */
record JmhBenchmark(
        String name,
        boolean nameIsFull,
        Map<String, String> parameters,
        String mode,
        int threads,
        int batchSize,
        Map<String, Integer> threadsByMember) {

    boolean isThroughput() {
        return mode.equals("thrpt");
    }

    /** Returns clockbench's own benchmark, if this is one. A team's method of the same name is not. */
    Optional<Catalogue> builtIn() {
        return Catalogue.find(RowNames.tail(name, 1)).filter(ours -> {
            String fullName = RowFacts.fullNameOf(ours);
            return nameIsFull ? name.equals(fullName) : RowNames.abbreviates(name, fullName);
        });
    }
}

package clockbench.fleet;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What makes two rows measurements of the same thing, on one node or on two machines.
 *
 * @param benchmark the longest name that is known for it, without parameters
 * @param threads {@link #ALL_CPUS} for a row that ran on every CPU, so that such rows match whatever the CPU count
 */
public record RowKey(
        boolean builtIn, String benchmark, Map<String, String> parameters, String mode, int batchSize, int threads) {
    static final int ALL_CPUS = 0;

    boolean isAClockOnAllCpus() {
        return builtIn && threads == ALL_CPUS;
    }

    static String methodOf(String benchmark) {
        return benchmark.substring(benchmark.lastIndexOf('.') + 1);
    }

    RowKey on(int otherThreads) {
        return new RowKey(builtIn, benchmark, parameters, mode, batchSize, otherThreads);
    }

    /**
     * Says how another row of the same method differs from this one, if it differs in one thing only, as in "workDir=/b
     * where the baseline has workDir=/a".
     *
     * @param declaredName gives a parameter's name as the source spells it
     */
    Optional<String> soleDifference(RowKey other, UnaryOperator<String> declaredName) {
        List<List<String>> aspects = new ArrayList<>(List.of(
                List.of("the name ", benchmark, other.benchmark),
                List.of("mode ", mode, other.mode),
                List.of("batch size ", "" + batchSize, "" + other.batchSize),
                List.of("thread count ", threadsInWords(), other.threadsInWords())));
        Stream.concat(parameters.keySet().stream(), other.parameters.keySet().stream())
                .distinct()
                .forEach(name -> aspects.add(List.of(
                        declaredName.apply(name) + "=",
                        parameters.getOrDefault(name, ""),
                        other.parameters.getOrDefault(name, ""))));
        aspects.removeIf(aspect -> aspect.get(1).equals(aspect.get(2)));
        return aspects.stream()
                .filter(aspect -> aspects.size() == 1)
                .map(aspect -> inWords(aspect.get(0), aspect.get(2)) + " where the baseline has "
                        + inWords(aspect.get(0), aspect.get(1)))
                .findFirst();
    }

    private static String inWords(String lead, String value) {
        return value.isEmpty() ? "no " + lead.replaceFirst("[= ]$", "") : lead + value;
    }

    private String threadsInWords() {
        return threads == ALL_CPUS ? "max" : "" + threads;
    }
}

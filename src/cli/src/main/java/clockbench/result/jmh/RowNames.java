package clockbench.result.jmh;

import clockbench.csv.Sheet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Names the rows of a team's benchmarks, in the same way whether we ran their jar or read plain JMH's file. */
public final class RowNames {
    private RowNames() {}

    /**
     * Gives each full name a short one: the method's, with the class's only where it is needed.
     *
     * @param taken short names that would pass for something else
     */
    public static Map<String, String> shorten(Collection<String> fullNames, Predicate<String> taken) {
        Map<String, Long> uses = fullNames.stream()
                .distinct()
                .flatMap(RowNames::tails)
                .collect(Collectors.groupingBy(tail -> tail, Collectors.counting()));
        return fullNames.stream()
                .distinct()
                .collect(Collectors.toMap(
                        name -> name,
                        name -> tails(name)
                                .filter(tail -> uses.getOrDefault(tail, 0L) == 1 && !taken.test(tail))
                                .findFirst()
                                .orElse(name)));
    }

    /** Returns such as {@code [size=8,zone=UTC]}, or nothing. JMH's files do not tell an empty value from none. */
    public static String parameters(Map<String, String> values) {
        Map<String, String> sorted = new TreeMap<>();
        values.forEach((name, value) -> sorted.put(Sheet.key(name), value));
        sorted.values().removeIf(String::isEmpty);
        return sorted.isEmpty()
                ? ""
                : sorted.entrySet().stream().map(Object::toString).collect(Collectors.joining(",", "[", "]"));
    }

    /** Tells whether JMH's table could print a full name so: it drops leading packages, and cuts the others short. */
    static boolean abbreviates(String printed, String fullName) {
        List<String> parts = List.of(printed.split("\\.", -1));
        List<String> full = List.of(tail(fullName, parts.size()).split("\\.", -1));
        return tail(printed, 2).equals(tail(fullName, 2))
                && parts.size() == full.size()
                && IntStream.range(0, parts.size()).allMatch(i -> full.get(i).startsWith(parts.get(i)));
    }

    private static Stream<String> tails(String name) {
        return Stream.of(tail(name, 1), tail(name, 2)).distinct();
    }

    static String tail(String name, int parts) {
        List<String> all = List.of(name.split("\\.", -1));
        return String.join(".", all.subList(Math.max(0, all.size() - parts), all.size()));
    }
}

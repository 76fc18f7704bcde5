package clockbench.measure.suite;

import clockbench.bench.Catalogue;
import clockbench.error.BadInputException;
import clockbench.measure.suite.Harness.Method;
import clockbench.result.Task;
import clockbench.result.jmh.RowNames;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Param;

/** Makes a row of each of a jar's methods, combination of parameters and thread count. */
final class JarRows {
    private static final int MAX_ROWS = 500;
    private static final int NAMES_SHOWN = 30;
    private static final Duration ITERATION = Duration.ofMillis(5);

    /** JMH's own default, 50 s for every fork, would make a sweep take over three minutes a row. */
    private static final Harness.WarmUp UNSTATED_WARM_UP = new Harness.WarmUp(5, Duration.ofMillis(500));

    private final String jarName;
    private final List<Method> methods;
    private final List<Method> known;
    private final Map<String, String> shortNames;
    private final BenchmarkJar.Choice choice;
    private final Map<Task, Workload> rows = new LinkedHashMap<>();

    /** @param known the methods among which names are made and looked up: the jar's, and those of any that it is compared with */
    JarRows(String jarName, List<Method> methods, List<Method> known, BenchmarkJar.Choice choice) {
        this.jarName = jarName;
        this.methods = methods;
        this.known = known;
        this.choice = choice;
        this.shortNames = RowNames.shorten(
                known.stream().map(Method::name).toList(),
                name -> Catalogue.find(name).isPresent());
    }

    /** Returns the chosen benchmarks. {@code notice} is told what is left out. */
    List<Workload> choose(Consumer<String> notice) {
        for (String name : choice.parameters().keySet()) {
            if (known.stream().noneMatch(method -> method.parameters().containsKey(name))) {
                throw new BadInputException("no benchmark in " + jarName + " has a parameter named '" + name
                        + "'; give -p the name of a @Param field");
            }
        }
        Set<Method> whole = new HashSet<>(choice.names().isEmpty() ? methods : List.of());
        Set<String> singleRows = new HashSet<>();
        for (String word : choice.names()) {
            List<Method> named = known.stream().filter(namedBy(word)).toList();
            if (named.isEmpty() && known.stream().anyMatch(method -> hasRow(method, word))) {
                singleRows.add(word);
            } else if (!named.isEmpty() || !word.equals(Workload.EMPTY_BENCHMARK.benchmark())) {
                whole.addAll(named.isEmpty() ? foundBy(word) : named);
            }
        }
        for (Method method : methods) {
            List<Integer> threads = choice.threads().isEmpty() ? List.of(method.threads()) : choice.threads();
            if (whole.contains(method)) {
                unset(method)
                        .ifPresentOrElse(
                                parameter -> leaveOut(method, parameter, notice),
                                () -> add(method, threads, row -> true));
            } else if (singleRows.stream().anyMatch(row -> hasRow(method, row))) {
                add(method, threads, singleRows::contains);
            }
            choice.extra().stream()
                    .filter(task -> hasRow(method, task.benchmark()))
                    .forEach(task -> add(method, List.of(task.threads()), task.benchmark()::equals));
        }
        if (rows.isEmpty() && choice.names().isEmpty()) {
            throw new BadInputException(jarName + " has no benchmark that can run; give its parameters values with -p");
        }
        return List.copyOf(rows.values());
    }

    private Predicate<Method> namedBy(String word) {
        return method -> withMembers(method, shortName(method)).anyMatch(word::equalsIgnoreCase)
                || withMembers(method, "." + method.name()).anyMatch(name -> name.endsWith("." + word));
    }

    /** A member of a {@code @Group} cannot run alone, so its name stands for the whole group. */
    private static Stream<String> withMembers(Method method, String name) {
        return Stream.concat(Stream.of(name), method.members().stream().map(member -> Workload.rowName(name, member)));
    }

    private List<Method> foundBy(String word) {
        Predicate<String> pattern = NamePatterns.finding(word);
        List<Method> found =
                known.stream().filter(method -> pattern.test(method.name())).toList();
        if (found.isEmpty()) {
            throw new BadInputException(jarName + " has no benchmark named '" + word
                    + "', or found by that as a regular expression; it has "
                    + methods.stream().limit(NAMES_SHOWN).map(this::shortName).collect(Collectors.joining(", ")));
        }
        return found;
    }

    private boolean hasRow(Method method, String row) {
        return row.startsWith(shortName(method))
                && unset(method).isEmpty()
                && combinations(method).stream()
                        .flatMap(values -> withMembers(method, rowName(method, values)))
                        .anyMatch(row::equals);
    }

    private void leaveOut(Method method, String parameter, Consumer<String> notice) {
        String why = shortName(method) + " has no value for its parameter " + parameter + "; give one with -p "
                + parameter + "=VALUE";
        if (!choice.names().isEmpty()) {
            throw new BadInputException(why);
        }
        notice.accept("Left out: " + why + ".");
    }

    private void add(Method method, List<Integer> threads, Predicate<String> wanted) {
        for (Map<String, String> values : combinations(method)) {
            String name = rowName(method, values);
            for (int asked : withMembers(method, name).anyMatch(wanted) ? threads : List.<Integer>of()) {
                // JMH runs whole groups.
                Task task = new Task(name, (asked + method.groupSize() - 1) / method.groupSize() * method.groupSize());
                rows.putIfAbsent(task, Workload.of(task, method, values, warmUp(method), ITERATION));
                requireFew(rows.size());
            }
        }
    }

    private static Harness.WarmUp warmUp(Method method) {
        Harness.WarmUp stated = method.warmUp().orElse(UNSTATED_WARM_UP);
        return method.isSingleShot() || stated.total().compareTo(Workload.LEAST_WARM_UP.total()) >= 0
                ? stated
                : Workload.LEAST_WARM_UP;
    }

    private Map<String, List<String>> parameters(Method method) {
        Map<String, List<String>> parameters = new TreeMap<>(method.parameters());
        parameters.replaceAll(choice.parameters()::getOrDefault);
        return parameters;
    }

    private Optional<String> unset(Method method) {
        return parameters(method).entrySet().stream()
                .filter(parameter ->
                        parameter.getValue().isEmpty() || parameter.getValue().contains(Param.BLANK_ARGS))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private List<Map<String, String>> combinations(Method method) {
        List<Map<String, String>> combinations = List.of(Map.of());
        for (Map.Entry<String, List<String>> parameter : parameters(method).entrySet()) {
            requireFew(combinations.size() * parameter.getValue().size());
            combinations = combinations.stream()
                    .flatMap(others -> parameter.getValue().stream().distinct().<Map<String, String>>map(value -> {
                        Map<String, String> one = new TreeMap<>(others);
                        one.put(parameter.getKey(), value);
                        return one;
                    }))
                    .toList();
        }
        return combinations;
    }

    private String shortName(Method method) {
        return shortNames.getOrDefault(method.name(), method.name());
    }

    private String rowName(Method method, Map<String, String> values) {
        return shortName(method) + RowNames.parameters(values);
    }

    private static void requireFew(int rows) {
        if (rows > MAX_ROWS) {
            throw new BadInputException("the jar's methods and parameters make over " + MAX_ROWS
                    + " rows, the limit for one run; name fewer with --benchmarks or -p");
        }
    }
}

package clockbench.fleet;

import clockbench.host.Host;
import clockbench.judge.RowCost;
import clockbench.judge.RunCosts;
import clockbench.result.Row;
import clockbench.result.RowFacts;
import clockbench.result.Run;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Gives each row of some runs its key.
 *
 * <p>Older files and JMH's printed tables do not record a benchmark's class, mode or batch size. Such a row takes them from
 * the other runs: {@code put} becomes {@code shop.Cache.put} if no other benchmark ends that way.
 */
final class RowKeys {
    private static final Pattern AFTER_THE_METHOD = Pattern.compile("(?s)\\[.*| \\(\\w+\\)$");

    private record Spelling(String name, RowFacts facts) {
        /** Returns the name without its parameters and mode. */
        String benchmark() {
            return facts.fullName().isEmpty() ? AFTER_THE_METHOD.matcher(name).replaceFirst("") : facts.fullName();
        }
    }

    private final Map<String, Set<String>> namesByEnding = new HashMap<>();
    private final Map<String, String> usualModes = new HashMap<>();
    private final Map<String, Integer> usualBatchSizes = new HashMap<>();
    private final Map<Spelling, RowKey> keys = new HashMap<>();

    RowKeys(Stream<Run> runs) {
        Set<Spelling> spellings = runs.flatMap(run -> run.clocksources().stream())
                .flatMap(clocksource -> clocksource.rows().stream())
                .map(row -> new Spelling(row.benchmark(), row.facts()))
                .collect(Collectors.toSet());
        spellings.stream()
                .filter(spelling -> !spelling.facts.builtIn())
                .map(Spelling::benchmark)
                .forEach(name -> {
                    for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
                        namesByEnding
                                .computeIfAbsent(name.substring(dot + 1), ending -> new HashSet<>())
                                .add(name);
                    }
                });
        for (Spelling spelling : spellings) {
            String benchmark = longestName(spelling);
            RowFacts facts = spelling.facts;
            // A mode that a name spells out is the benchmark's second, so it is no guess for a row that names none.
            if (!facts.mode().isEmpty() && !spelling.name.endsWith(" (" + facts.mode() + ")")) {
                usualModes.merge(
                        benchmark, facts.mode(), BinaryOperator.minBy(Comparator.comparing(RowFacts.MODES::indexOf)));
            }
            if (facts.batchSize() > 0) {
                usualBatchSizes.merge(benchmark, facts.batchSize(), Math::min);
            }
        }
    }

    RowKey of(Row row, Host host) {
        RowKey key = keys.computeIfAbsent(new Spelling(row.benchmark(), row.facts()), spelling -> {
            String benchmark = longestName(spelling);
            RowFacts facts = row.facts();
            return new RowKey(
                    facts.builtIn(),
                    benchmark,
                    row.parameters(),
                    facts.mode().isEmpty() ? usualModes.getOrDefault(benchmark, "") : facts.mode(),
                    facts.batchSize() == 0 ? usualBatchSizes.getOrDefault(benchmark, 0) : facts.batchSize(),
                    1);
        });
        return row.threads() == 1 ? key : key.on(row.threads() == host.cpus() ? RowKey.ALL_CPUS : row.threads());
    }

    /** Returns the rows of one run under one clocksource. */
    Map<RowKey, RowCost> of(RunCosts run) {
        Map<RowKey, RowCost> rows = new LinkedHashMap<>();
        run.rows().forEach(row -> rows.putIfAbsent(of(row.row(), run.run().host()), row));
        return rows;
    }

    private String longestName(Spelling spelling) {
        String name = spelling.benchmark();
        if (!spelling.facts.fullName().isEmpty()) {
            return name;
        }
        Set<String> longer = namesByEnding.getOrDefault(name, Set.of());
        return longer.stream()
                .max(Comparator.comparingInt(String::length))
                .filter(longest -> longer.stream().allMatch(other -> ("." + longest).endsWith("." + other)))
                .orElse(name);
    }
}

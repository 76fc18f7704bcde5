package clockbench.gate;

import clockbench.bench.Catalogue;
import clockbench.error.BadInputException;
import clockbench.judge.RowCost;
import clockbench.measure.Choices;
import clockbench.measure.Request;
import clockbench.result.Run;
import clockbench.result.Task;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Works out the least that a gate's rules need to have measured.
 *
 * @param preload whether the first JVM is measured under the preload library as well
 */
public record GateRequest(Choices choices, boolean preload, Consumer<String> say) {

    /** Returns one request, or two where a baseline has both clocks and a jar's benchmarks, which need different JVMs. */
    public List<Request> forRules(Gate gate) {
        List<RowCost> required = gate.baseline().map(BaselineRule::requiredRows).orElse(List.of());
        List<Task> clocks = tasks(required, true);
        List<Task> ofTheJar = tasks(required, false);
        if (!choices.hasJar()
                && required.stream().anyMatch(row -> !row.row().facts().builtIn())) {
            say.accept(
                    "The baseline has benchmarks of your own, which cannot be checked without their jar; name it with --jar.");
        }
        boolean hasBaseline = gate.baseline().isPresent();
        Set<String> names = new LinkedHashSet<>(choices.named());
        if (!(choices.hasJar() && hasBaseline && names.isEmpty())) {
            names.addAll(gate.maxNanos().keySet());
        }
        if (!choices.hasJar() && hasBaseline && choices.listed().isEmpty()) {
            names.addAll(Run.JDK_CLOCKS);
        }
        List<Request> requests = new ArrayList<>();
        if (choices.hasJar()) {
            List<String> clockNames =
                    clocks.stream().map(Task::benchmark).distinct().toList();
            if (!clocks.isEmpty()) {
                requests.add(choices.withoutJar().request(clockNames, true, true, clocks, RowCost.FEWEST_FORKS, say));
            }
            boolean namedOnlyClocks = names.removeAll(clockNames) && names.isEmpty();
            if (!namedOnlyClocks) {
                requests.add(
                        choices.request(List.copyOf(names), hasBaseline, true, ofTheJar, Choices.DEFAULT_ROUNDS, say));
            }
        } else if (names.isEmpty()) {
            // The read path and the backward steps come from the probes.
            // A run needs a row, so it gets one fork of nanoTime.
            requests.add(choices.request(List.of(Catalogue.NANO_TIME.method()), false, false, List.of(), 1, say));
        } else {
            int forks = hasBaseline || !gate.maxNanos().isEmpty() ? RowCost.FEWEST_FORKS : Choices.DEFAULT_ROUNDS;
            requests.add(choices.request(List.copyOf(names), hasBaseline, true, clocks, forks, say));
        }
        requireRowsFor(gate.maxNanos().keySet(), requests);
        return requests.stream().map(this::underTheLibrary).toList();
    }

    /**
     * Returns the baseline's rows at its numbers of threads. A clock on all CPUs takes this machine's count. A team's
     * benchmark that ran only on all CPUs is left to its own {@code @Threads}, which may mean all of them.
     */
    private static List<Task> tasks(List<RowCost> required, boolean builtIn) {
        Map<String, Long> threadCounts =
                required.stream().collect(Collectors.groupingBy(row -> row.row().benchmark(), Collectors.counting()));
        return required.stream()
                .filter(row -> row.row().facts().builtIn() == builtIn)
                .filter(row -> builtIn
                        || !row.isOnAllCpus()
                        || threadCounts.getOrDefault(row.row().benchmark(), 0L) > 1)
                .map(row -> row.isOnAllCpus()
                        ? new Task(row.row().benchmark(), Runtime.getRuntime().availableProcessors())
                        : row.row().task())
                .distinct()
                .toList();
    }

    /** A name may have chosen rows as a pattern. As a limit it would check nothing, which --warn-only would let by. */
    private static void requireRowsFor(Set<String> limited, List<Request> requests) {
        List<String> rows =
                rowsOf(requests).stream().map(Task::benchmark).distinct().toList();
        for (String name : limited) {
            if (rows.stream().noneMatch(row -> LimitRule.names(name, row))) {
                throw new BadInputException("there is no benchmark named '" + name
                        + "'; give --max-ns a whole name, such as " + rows.get(rows.size() - 1));
            }
        }
    }

    public static List<Task> rowsOf(List<Request> requests) {
        return requests.stream()
                .flatMap(request -> request.suite().tasks().stream())
                .toList();
    }

    public List<Request> forABaseline() {
        Set<String> names = new LinkedHashSet<>(choices.named());
        if (!choices.hasJar()) {
            names.addAll(Run.JDK_CLOCKS);
        }
        Request request = choices.request(List.copyOf(names), true, true, List.of(), Choices.DEFAULT_ROUNDS, say);
        if (request.rounds() < RowCost.AMPLE_FORKS) {
            throw new BadInputException("a baseline needs --rounds " + RowCost.AMPLE_FORKS + " or more");
        }
        return List.of(underTheLibrary(request));
    }

    private Request underTheLibrary(Request request) {
        if (preload && request.jvms().size() > 1) {
            throw new BadInputException("--preload judges one JVM; give one --jvm, and run a gate for each");
        }
        return preload ? request.withPreload(false) : request;
    }
}

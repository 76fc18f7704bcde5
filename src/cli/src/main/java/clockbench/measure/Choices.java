package clockbench.measure;

import clockbench.bench.Catalogue;
import clockbench.bench.ClockBenchmarks;
import clockbench.document.Markup;
import clockbench.error.BadInputException;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.host.HostFiles;
import clockbench.host.HostReader;
import clockbench.jvm.Jvm;
import clockbench.jvm.Preload;
import clockbench.measure.suite.BenchmarkJar;
import clockbench.measure.suite.JarPair;
import clockbench.measure.suite.NamePatterns;
import clockbench.measure.suite.Suite;
import clockbench.measure.suite.Workload;
import clockbench.result.Task;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the user chose to have measured, as typed. Null stands for an option that was not given. */
public record Choices(
        @Nullable String label,
        @Nullable String node,
        @Nullable Integer rounds,
        Catalogue.@Nullable Suite suite,
        @Nullable List<String> benchmarks,
        @Nullable List<String> threads,
        List<String> jvms,
        List<String> jvmArguments,
        @Nullable Path jar,
        List<String> parameters) {
    public static final int DEFAULT_ROUNDS = 4;
    private static final int MAX_ROUNDS = 1_000;
    private static final int MAX_THREADS = 4_096;
    private static final int MAX_LABEL = 200;
    private static final int MAX_JVMS = 8;

    /** Checks every option, so that nothing is refused once the work has begun. */
    public Request request(Consumer<String> say) {
        return request(
                named().isEmpty() && jar == null ? Catalogue.names(Catalogue.Suite.CORE) : named(),
                true,
                true,
                List.of(),
                DEFAULT_ROUNDS,
                say);
    }

    /**
     * Measures these benchmarks, whatever the options name.
     *
     * @param scaling whether {@code nanoTime} also runs on all CPUs, where the options name no thread counts
     * @param withEmptyBenchmark whether the empty benchmark is measured beside our own benchmarks, as it always does beside a jar's
     * @param extra rows to measure as well, whatever {@code --threads} says; one whose benchmark does not exist is passed over
     */
    public Request request(
            List<String> names,
            boolean scaling,
            boolean withEmptyBenchmark,
            List<Task> extra,
            int defaultRounds,
            Consumer<String> say) {
        int chosenRounds = checkedRounds(defaultRounds);
        requireSoundLists();
        Suite chosen = jar == null
                ? Suite.of(tasks(names, scaling, withEmptyBenchmark, extra))
                : BenchmarkJar.open(jar).suite(choiceInAJar(names, extra), say);
        Host machine = machine();
        return new Request(labelOf(machine), machine, chosen, measuredJvms(say), chosenRounds);
    }

    /**
     * Compares the jar with an older build of it.
     *
     * @param fewestPairs how many forks of each jar the verdict needs at least
     * @param preload whether the forks run under the preload library
     */
    public JarRequest against(Path oldJar, int fewestPairs, boolean preload, Consumer<String> say) {
        if (jar == null) {
            throw new BadInputException("--against compares two jars; name the new one with --jar");
        }
        if (jvms.size() > 1) {
            throw new BadInputException("--against measures in one JVM; give one --jvm, and run a gate for each");
        }
        int pairs = checkedRounds(fewestPairs);
        if (pairs < fewestPairs) {
            throw new BadInputException("--against needs --rounds " + fewestPairs + " or more");
        }
        requireSoundLists();
        JarPair jars =
                JarPair.of(BenchmarkJar.open(jar), BenchmarkJar.open(oldJar), choiceInAJar(listed(), List.of()), say);
        Jvm jvm = measuredJvms(say).get(0);
        Host machine = machine();
        return new JarRequest(labelOf(machine), machine, jars, preload ? jvm.under(Preload.require()) : jvm, pairs);
    }

    private int checkedRounds(int byDefault) {
        int chosen = Objects.requireNonNullElse(rounds, byDefault);
        if (chosen < 1 || chosen > MAX_ROUNDS) {
            throw new BadInputException("--rounds must be from 1 to " + MAX_ROUNDS + ", not " + chosen);
        }
        return chosen;
    }

    private void requireSoundLists() {
        if ((benchmarks != null && benchmarks.isEmpty()) || (threads != null && threads.isEmpty())) {
            throw new BadInputException("--benchmarks and --threads each need at least one value");
        }
        if (jar != null && suite != null) {
            throw new BadInputException(
                    "--suite picks among clockbench's own benchmarks; with --jar, name its methods with --benchmarks");
        }
        if (jar == null && !parameters.isEmpty()) {
            throw new BadInputException("-p sets a parameter of your own benchmarks; name their jar with --jar");
        }
    }

    private BenchmarkJar.Choice choiceInAJar(List<String> names, List<Task> extra) {
        return new BenchmarkJar.Choice(
                names, parameterValues(), threads == null ? List.of() : threadCounts(threads), extra);
    }

    private Host machine() {
        return HostReader.live(HostFiles.live())
                .with(Fact.NODE, node == null ? HostReader.hostName() : oneLine("--node", node));
    }

    /** Returns the benchmarks that {@code --benchmarks} or {@code --suite} names. */
    public List<String> named() {
        return benchmarks != null || suite == null ? listed() : Catalogue.names(suite);
    }

    /** Returns those that {@code --benchmarks} names. */
    public List<String> listed() {
        return benchmarks == null
                ? List.of()
                : benchmarks.stream().map(String::strip).toList();
    }

    /** Returns the choices that also apply to clockbench's own benchmarks. */
    public Choices withoutJar() {
        return new Choices(label, node, rounds, null, null, null, jvms, jvmArguments, null, List.of());
    }

    public boolean hasJar() {
        return jar != null;
    }

    private List<Jvm> measuredJvms(Consumer<String> say) {
        if (jvms.size() > MAX_JVMS) {
            throw new BadInputException(
                    "--jvm may be given up to " + MAX_JVMS + " times; measure the others in another run");
        }
        List<Jvm> measured = (jvms.isEmpty()
                        ? Stream.of(Jvm.byDefault().with(jvmArguments))
                        : jvms.stream().map(path -> Jvm.at(path, jvmArguments)))
                .map(jvm -> jar == null ? jvm : jvm.forOwnCode())
                .toList();
        measured.forEach(Jvm::requireStarts);
        measured.stream().flatMap(jvm -> jvm.notices().stream()).distinct().forEach(say);
        return measured;
    }

    private List<Task> tasks(List<String> typed, boolean scaling, boolean withEmptyBenchmark, List<Task> extra) {
        List<Task> tasks = new ArrayList<>(extra);
        if (withEmptyBenchmark) {
            tasks.add(Workload.EMPTY_BENCHMARK);
        }
        for (String name :
                typed.stream().flatMap(word -> foundBy(word).stream()).toList()) {
            boolean onAllCpus = scaling && name.equals(Catalogue.NANO_TIME.method());
            threadCounts(Objects.requireNonNullElse(threads, onAllCpus ? List.of("1", "max") : List.of("1")))
                    .forEach(count -> tasks.add(new Task(name, count)));
        }
        List<String> catalogue = Catalogue.names(Catalogue.Suite.ALL);
        return tasks.stream()
                .filter(task -> catalogue.contains(task.benchmark()))
                .distinct()
                .sorted(Comparator.comparingInt((Task task) -> catalogue.indexOf(task.benchmark()))
                        .thenComparingInt(Task::threads))
                .toList();
    }

    private static List<String> foundBy(String typed) {
        List<String> all = Catalogue.names(Catalogue.Suite.ALL);
        Predicate<String> pattern = NamePatterns.finding(typed);
        List<String> found = Catalogue.find(typed)
                .map(entry -> List.of(entry.method()))
                .orElseGet(() -> all.stream()
                        .filter(name ->
                                pattern.test(name) || pattern.test(ClockBenchmarks.class.getName() + "." + name))
                        .toList());
        if (found.isEmpty()) {
            throw new BadInputException(
                    "there is no benchmark named '" + typed + "'; choose from " + String.join(", ", all));
        }
        return found;
    }

    private Map<String, List<String>> parameterValues() {
        Map<String, List<String>> values = new TreeMap<>();
        for (String typed : parameters) {
            String[] parts = typed.split("=", 2);
            if (parts.length < 2) {
                throw new BadInputException("-p takes a name and its values, as in -p size=8,64, not '" + typed + "'");
            }
            values.computeIfAbsent(parts[0].strip(), name -> new ArrayList<>())
                    .addAll(List.of(parts[1].split(",", -1)));
        }
        return values;
    }

    private static List<Integer> threadCounts(List<String> typed) {
        return typed.stream().map(Choices::threadCount).distinct().sorted().toList();
    }

    private static int threadCount(String typed) {
        String count = typed.strip();
        if (count.equalsIgnoreCase("max")) {
            return Runtime.getRuntime().availableProcessors();
        }
        if (!count.matches("[1-9]\\d{0,3}") || Integer.parseInt(count) > MAX_THREADS) {
            throw new BadInputException(
                    "--threads takes max or counts from 1 to " + MAX_THREADS + ", not '" + typed + "'");
        }
        return Integer.parseInt(count);
    }

    /** The default is the same on every machine of a kind. */
    private String labelOf(Host host) {
        if (label == null) {
            String cpu = host.get(Fact.CPU)
                    .replaceAll("\\((R|TM)\\)| CPU\\b| Processor\\b| @.*", "")
                    .strip();
            return host.get(Fact.INSTANCE_TYPE).isEmpty()
                    ? (cpu.isEmpty() ? host.get(Fact.ARCH) : cpu) + " x" + host.cpus()
                    : host.get(Fact.INSTANCE_TYPE);
        }
        return oneLine("--label", label);
    }

    private static String oneLine(String option, String typed) {
        if (typed.isBlank() || typed.length() > MAX_LABEL || !typed.equals(Markup.oneLine(typed))) {
            throw new BadInputException(option + " must be one line of 1 to " + MAX_LABEL + " characters");
        }
        return typed.strip();
    }
}

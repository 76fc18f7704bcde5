package clockbench.cli;

import clockbench.bench.Catalogue;
import clockbench.error.BadInputException;
import clockbench.files.AtomicFile;
import clockbench.files.RunFolder;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.host.HostFiles;
import clockbench.host.HostReader;
import clockbench.measure.JmhLock;
import clockbench.measure.Jvm;
import clockbench.report.Markup;
import clockbench.result.Plan;
import clockbench.result.Task;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What to measure: the options that {@code run} and the sweep share. */
final class RunOptions {
    private static final int MAX_ROUNDS = 1_000;
    private static final int MAX_THREADS = 4_096;
    private static final int MAX_LABEL = 200;

    @Option(names = "--out", paramLabel = "DIR", description = "The run folder. Default: results/<label>-<UTC time>.")
    private @Nullable Path out;

    @Option(
            names = "--label",
            paramLabel = "TEXT",
            description = "This machine's name in reports. Default: its instance type or CPU.")
    private @Nullable String label;

    @Option(names = "--rounds", paramLabel = "N", description = "Forks of each benchmark. Default: 6.")
    private int rounds = 6;

    @Option(names = "--suite", paramLabel = "core|all", description = "Which benchmarks. Default: core.")
    private Catalogue.Suite suite = Catalogue.Suite.CORE;

    @Option(
            names = "--benchmarks",
            paramLabel = "NAME",
            split = ",",
            description = "These benchmarks, instead of a suite.")
    private @Nullable List<String> benchmarks;

    @Option(
            names = "--threads",
            paramLabel = "N|max",
            split = ",",
            description = "Thread counts for every benchmark. Default: 1, and max for nanoTime.")
    private @Nullable List<String> threads;

    @Option(names = "--jvm", paramLabel = "PATH", description = "The java executable to measure. Default: this one.")
    private @Nullable String jvm;

    @Option(names = "--jvm-arg", paramLabel = "ARG", description = "An option for the measured JVM. May be repeated.")
    private List<String> jvmArguments = new ArrayList<>();

    Jvm jvm() {
        return jvm == null ? Jvm.current().with(jvmArguments) : Jvm.at(jvm, jvmArguments);
    }

    /** Checks every option, so that nothing is refused once the work has begun. The active clocksource comes first. */
    Plan plan(List<String> clocksources) {
        if (rounds < 1 || rounds > MAX_ROUNDS) {
            throw new BadInputException("--rounds must be from 1 to " + MAX_ROUNDS + ", not " + rounds);
        }
        List<Task> tasks = tasks();
        Jvm measured = jvm();
        measured.requireStarts();
        Host host = HostReader.live(HostFiles.live()).with(Fact.JDK, measured.version());
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        String id = now.toString().replaceAll("[-:]", "") + "-"
                + UUID.randomUUID().toString().substring(0, 8);
        Plan plan = new Plan(id, label(host), now.toString(), host, clocksources, rounds, tasks);
        AtomicFile.requireFreshFolder(folder(plan).path(), "--out");
        JmhLock.check();
        return plan;
    }

    RunFolder folder(Plan plan) {
        return out != null ? new RunFolder(out) : folderUnder(Path.of("results"), plan);
    }

    static RunFolder folderUnder(Path parent, Plan plan) {
        String name = plan.label().replaceAll("[^A-Za-z0-9._]+", "-").replaceAll("^[-.]+|-$", "");
        return new RunFolder(parent.resolve(
                (name.isEmpty() ? "run" : name) + "-" + plan.started().replaceAll("[-:]", "")));
    }

    List<Task> tasks() {
        List<String> names = benchmarks != null
                ? benchmarks.stream().map(RunOptions::benchmark).toList()
                : Catalogue.names(suite);
        List<Task> tasks = Catalogue.names(Catalogue.Suite.ALL).stream()
                .filter(names::contains)
                .flatMap(name -> threadsFor(name).stream()
                        .map(RunOptions::threadCount)
                        .distinct()
                        .sorted()
                        .map(n -> new Task(name, n)))
                .toList();
        if (tasks.isEmpty()) {
            throw new BadInputException("--benchmarks and --threads each need at least one value");
        }
        return tasks;
    }

    private List<String> threadsFor(String benchmark) {
        return threads != null ? threads : benchmark.equals("nanoTime") ? List.of("1", "max") : List.of("1");
    }

    private static String benchmark(String typed) {
        return Catalogue.find(typed.strip())
                .map(Catalogue::method)
                .orElseThrow(() -> new BadInputException("there is no benchmark named '" + typed + "'; choose from "
                        + String.join(", ", Catalogue.names(Catalogue.Suite.ALL))));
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

    /** The default never holds the host's name: results get published. */
    private String label(Host host) {
        if (label == null) {
            String cpu = host.get(Fact.CPU)
                    .replaceAll("\\((R|TM)\\)| CPU\\b| Processor\\b| @.*", "")
                    .strip();
            return host.get(Fact.INSTANCE_TYPE).isEmpty()
                    ? (cpu.isEmpty() ? host.get(Fact.ARCH) : cpu) + " x" + host.cpus()
                    : host.get(Fact.INSTANCE_TYPE);
        }
        if (label.isBlank() || label.length() > MAX_LABEL || !label.equals(Markup.oneLine(label))) {
            throw new BadInputException("--label must be one line of 1 to " + MAX_LABEL + " characters");
        }
        return label.strip();
    }
}

package clockbench.cli;

import clockbench.compare.Check;
import clockbench.compare.ComparedMachine;
import clockbench.compare.Gate;
import clockbench.error.BadInputException;
import clockbench.files.AtomicFile;
import clockbench.files.RunFolder;
import clockbench.files.SummaryWriter;
import clockbench.host.Clocksources;
import clockbench.result.Plan;
import clockbench.result.Run;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** What {@code mvn verify -Pgate} runs: reads the rules from {@code clockbench.*} properties, measures, and checks. */
public final class MavenGate {
    private static final String PREFIX = "clockbench.";

    private static final Map<String, String> RULES = Map.of(
            "maxNs",
            "--max-ns",
            "requireVdso",
            "--require-vdso",
            "baseline",
            "--baseline",
            "benchmarks",
            "--benchmarks",
            "margin",
            "--margin",
            "floorNs",
            "--floor-ns");
    private static final Map<String, String> SETTINGS =
            Map.of("label", "--label", "rounds", "--rounds", "jvm", "--jvm");

    private MavenGate() {}

    /** Takes the folder for the results. */
    public static void main(String[] args) {
        Relaunch.ifUnsafeWouldWarn(MavenGate.class, args);
        Console console = Console.system();
        Path folder = Path.of(args[0]);
        System.exit(console.guard(() -> CheckCommand.report(
                () -> check(System.getProperties(), folder, console), folder.resolve("TEST-clockbench.xml"), console)));
    }

    static List<Check> check(Properties properties, Path folder, Console console) {
        requireKnown(properties);
        Gate gate = parse(new GateOptions(), arguments(properties, RULES)).gate();
        String benchmarks = Stream.of(Run.JDK_CLOCKS, gate.maxNanos().keySet(), gate.benchmarks())
                .flatMap(Collection::stream)
                .collect(Collectors.joining(","));
        RunOptions options = parse(
                new RunOptions(),
                Stream.concat(
                        arguments(properties, SETTINGS),
                        Stream.of(
                                "--benchmarks=" + benchmarks,
                                "--out=" + folder.resolve(UUID.randomUUID().toString()))));
        Plan plan = options.plan(List.of(Clocksources.current()));
        if (!gate.baseline().isEmpty() && plan.rounds() < Gate.MIN_FORKS) {
            throw new BadInputException("a baseline check needs -D" + PREFIX + "rounds=" + Gate.MIN_FORKS + " or more");
        }
        Run run = Measurement.run(plan, RunOptions.folderUnder(folder, plan), options.jvm(), console);
        // A fixed path to the latest run, for a CI job to keep or publish.
        AtomicFile.write(new RunFolder(folder).summary(), SummaryWriter.write(List.of(run)));
        return gate.check(List.of(ComparedMachine.of(List.of(run), null, "")));
    }

    /** A misspelt rule would otherwise be a rule that is never checked. */
    private static void requireKnown(Properties properties) {
        List<String> known = Stream.concat(RULES.keySet().stream(), SETTINGS.keySet().stream())
                .map(PREFIX::concat)
                .sorted()
                .toList();
        for (String name : properties.stringPropertyNames()) {
            if (name.startsWith(PREFIX) && !known.contains(name)) {
                throw new BadInputException(
                        "there is no property " + name + "; choose from " + String.join(", ", known));
            }
        }
    }

    private static Stream<String> arguments(Properties properties, Map<String, String> options) {
        return options.entrySet().stream()
                .filter(option -> properties.containsKey(PREFIX + option.getKey()))
                .map(option -> {
                    String value = properties.getProperty(PREFIX + option.getKey(), "");
                    if (value.isBlank()) {
                        throw new BadInputException(
                                PREFIX + option.getKey() + " is empty; give it a value, or leave it out");
                    }
                    return option.getValue() + "=" + value;
                });
    }

    private static <T> T parse(T options, Stream<String> arguments) {
        try {
            return CommandLine.populateCommand(options, arguments.toArray(String[]::new));
        } catch (ParameterException e) {
            throw new BadInputException(e.getMessage() + "; correct that " + PREFIX + "* property");
        }
    }
}

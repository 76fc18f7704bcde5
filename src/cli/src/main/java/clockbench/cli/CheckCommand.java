package clockbench.cli;

import clockbench.error.BadInputException;
import clockbench.gate.Check;
import clockbench.gate.GateResult;
import clockbench.result.JarComparison;
import clockbench.result.store.JarComparisonJson;
import clockbench.result.store.ResultFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(description = "Check runs against limits or a baseline. Time that goes back always fails.")
final class CheckCommand implements Callable<Integer> {
    enum Format {
        TEXT,
        MARKDOWN
    }

    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "RUN",
            arity = "1..*",
            description = Runs.DESCRIPTION + " Every node among them is checked.")
    private List<Path> paths;

    @Mixin
    private GateOptions rules;

    @Option(
            names = "--benchmarks",
            paramLabel = "NAME",
            split = RunOptions.BETWEEN_ROWS,
            splitSynopsisLabel = ",",
            description =
                    "The rows compared with the baseline. Default: the JDK's three clocks, or all of your own benchmarks.")
    private List<String> benchmarks = new ArrayList<>();

    @Option(names = "--junit", paramLabel = "FILE", description = "Also write the checks as JUnit XML.")
    private @Nullable Path junit;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text, or markdown for a job's summary. Default: text.")
    private Format format = Format.TEXT;

    @Override
    public Integer call() throws Exception {
        if (junit != null) {
            OutputFile.requireNotAnInput(
                    "--junit",
                    junit,
                    Stream.concat(paths.stream(), rules.inputs().stream()).toList());
        }
        Console console = Console.of(spec);
        GateResult result =
                Checking.begin(junit, null).record(() -> GateResult.ofStoredRuns(check(console), rules.leniency()));
        return Checking.print(result, format == Format.MARKDOWN, console);
    }

    /** A stored comparison of two jars brings its own rule. A gate's folder may hold a run for the other rules as well. */
    private List<Check> check(Console console) {
        List<Check> checks = new ArrayList<>();
        List<Path> ofMachines = new ArrayList<>();
        for (Path path : paths) {
            Optional<JarComparison> stored = JarComparisonJson.find(path).map(JarComparisonJson::read);
            stored.ifPresent(comparison ->
                    checks.addAll(rules.against(comparison.margin()).check(comparison)));
            if (stored.isEmpty() || (rules.hasAny() && Files.isDirectory(path))) {
                ofMachines.add(path);
            }
        }
        if (!ofMachines.isEmpty()) {
            ResultFiles.Found found = rules.candidates(ofMachines);
            checks.addAll(rules.gate(benchmarks, ofMachines, found.runs(), false, console)
                    .checkFiles(found));
        } else if (rules.hasAny() || !benchmarks.isEmpty()) {
            throw new BadInputException(
                    paths.get(0) + " compares two jars, and is checked whole; give no option but --margin");
        }
        return checks;
    }
}

package clockbench.cli;

import clockbench.gate.Check;
import clockbench.gate.GateResult;
import clockbench.result.store.ResultFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
        GateResult result = Checking.begin(junit, null).record(() -> {
            ResultFiles.Found found = rules.candidates(paths);
            List<Check> checks =
                    rules.gate(benchmarks, paths, found.runs(), false, console).checkFiles(found);
            return GateResult.ofStoredRuns(checks, rules.leniency());
        });
        return Checking.print(result, format == Format.MARKDOWN, console);
    }
}

package clockbench.cli;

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

    @Override
    public Integer call() throws Exception {
        if (junit != null) {
            OutputFile.requireNotAnInput(
                    "--junit",
                    junit,
                    Stream.concat(paths.stream(), rules.inputs().stream()).toList());
        }
        Console console = Console.of(spec);
        Checking checking = Checking.begin(junit, false, console);
        int status = checking.recording(
                () -> checking.end(rules.gate(benchmarks, console).checkFiles(ResultFiles.find(paths))));
        if (status == Main.PROBLEM_FOUND) {
            console.print("For a slow clock, clockbench doctor on that machine names the cause and the remedy.\n");
        }
        return status;
    }
}

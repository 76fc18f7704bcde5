package clockbench.cli;

import clockbench.gate.Check;
import clockbench.gate.Gate;
import clockbench.result.DistinctRuns;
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

@Command(description = "Hold runs to limits, a read path or a baseline. Backward steps always fail.")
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
                    "The rows held to the baseline. Default: the JDK's three clocks, or all of your own benchmarks.")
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
        return checking.recording(() -> checking.end(check(console)));
    }

    /** A run that measured nothing may be the very one that would have failed. */
    private List<Check> check(Console console) {
        Gate gate = rules.gate(benchmarks, console);
        ResultFiles.Found found = ResultFiles.find(paths);
        List<Check> checks = new ArrayList<>(gate.check(DistinctRuns.of(found.runs().stream())));
        found.unfinished()
                .forEach(why -> checks.add(
                        new Check("run", "unfinished", Check.Outcome.OPEN, why + "; measure it again, or delete it")));
        found.passedOver().forEach(why -> checks.add(new Check("run", "other files", Check.Outcome.NOTE, why)));
        return checks;
    }
}

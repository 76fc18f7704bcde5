package clockbench.cli;

import clockbench.error.BadInputException;
import clockbench.gate.AgainstRule;
import clockbench.gate.BaselineRule;
import clockbench.gate.Gate;
import clockbench.gate.Leniency;
import clockbench.judge.Margins;
import clockbench.result.Run;
import clockbench.result.store.ResultFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The gate's rules. */
final class GateOptions {
    @Option(names = "--baseline", paramLabel = "BASE", description = "Fail where a row is slower than in this run.")
    private @Nullable Path baseline;

    @Option(
            names = "--max-ns",
            paramLabel = "NAME=N",
            split = RunOptions.BETWEEN_ROWS,
            splitSynopsisLabel = ",",
            description = "Fail if the benchmark costs more than N ns. May be repeated.")
    private List<String> limits = new ArrayList<>();

    @Option(names = "--require-vdso", description = "Fail if reading the time enters the kernel.")
    private boolean requireVdso;

    @Option(
            names = "--warn-if-undecided",
            description = "Exit with 0 where a rule could not be checked. A failure still exits with 1.")
    private boolean warnIfUndecided;

    @Mixin
    private BaselineOptions baselineOptions;

    @Mixin
    private ToleranceOptions tolerance;

    List<Path> inputs() {
        return Stream.ofNullable(baseline).toList();
    }

    boolean hasAny() {
        return baseline != null || !limits.isEmpty() || requireVdso;
    }

    /** Returns the rule for two jars, with the margin of {@code --margin} or else the one given. */
    AgainstRule against(double defaultMargin) {
        return new AgainstRule(tolerance.given().margin().orElse(defaultMargin));
    }

    Leniency leniency() {
        return warnIfUndecided ? Leniency.WARN_IF_UNDECIDED : Leniency.NONE;
    }

    /** Reads the runs to check. Plain JMH files that share no benchmark are the modules of one build. */
    ResultFiles.Found candidates(List<Path> paths) {

        return ResultFiles.find(paths, baselineOptions.joining(ResultFiles.Joining.ACROSS_PATHS));
    }

    /**
     * @param benchmarks the rows to compare with the baseline
     * @param candidates the runs that will be checked, where they exist already, and {@code paths} their files
     */
    Gate gate(List<String> benchmarks, List<Path> paths, List<Run> candidates, boolean preload, Console console) {
        if (baseline == null && (baselineOptions.hasLabel() || !benchmarks.isEmpty())) {
            throw new BadInputException((baselineOptions.hasLabel()
                            ? "--base-label picks a machine out of the baseline"
                            : "--benchmarks picks the rows to compare with a baseline")
                    + "; add --baseline BASE");
        }
        Margins allowed = tolerance.given();
        Map<String, Double> maxNanos = new LinkedHashMap<>();
        for (String limit : limits) {
            int equals = limit.lastIndexOf('=');
            if (equals < 1) {
                throw new BadInputException("--max-ns takes NAME=N, as in nanoTime=100, not '" + limit + "'");
            }
            maxNanos.merge(
                    limit.substring(0, equals).strip(),
                    ToleranceOptions.number("--max-ns", limit.substring(equals + 1), "ns"),
                    Math::min);
        }
        return new Gate(
                maxNanos,
                requireVdso,
                Optional.ofNullable(baseline)
                        .map(path -> new BaselineRule(
                                baselineOptions.open(path, paths, candidates, console),
                                benchmarks.stream().map(String::strip).toList(),
                                allowed)),
                preload);
    }
}

package clockbench.cli;

import clockbench.error.BadInputException;
import clockbench.fleet.BaseMachines;
import clockbench.gate.BaselineRule;
import clockbench.gate.Gate;
import clockbench.judge.Tolerance;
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

    @Mixin
    private BaseLabelOption baseLabel;

    @Mixin
    private ToleranceOptions tolerance;

    List<Path> inputs() {
        return Stream.ofNullable(baseline).toList();
    }

    boolean hasAny() {
        return baseline != null || !limits.isEmpty() || requireVdso;
    }

    /** Takes the rows to compare with the baseline. */
    Gate gate(List<String> benchmarks, Console console) {
        if (baseline == null && (baseLabel.isGiven() || !benchmarks.isEmpty())) {
            throw new BadInputException((baseLabel.isGiven()
                            ? "--base-label picks a machine out of the baseline"
                            : "--benchmarks picks the rows to compare with a baseline")
                    + "; add --baseline BASE");
        }
        Tolerance allowed = tolerance.given().toCheck();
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
                                BaseMachines.of(baseLabel.open(path, console), console::say),
                                benchmarks.stream().map(String::strip).toList(),
                                allowed)));
    }
}

package clockbench.cli;

import clockbench.analysis.Comparison;
import clockbench.analysis.Side;
import clockbench.analysis.Tolerance;
import clockbench.error.BadInputException;
import clockbench.report.ComparisonReport;
import clockbench.report.Markup;
import clockbench.result.Run;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(description = "Tell whether candidate machines read the time more slowly than a base.")
final class CompareCommand implements Callable<Integer> {
    enum Format {
        TEXT,
        MARKDOWN,
        CSV,
        JSON
    }

    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "BASE", description = Runs.DESCRIPTION)
    private Path basePath;

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "CANDIDATE",
            description = "Likewise. Runs with one label are pooled.")
    private List<Path> candidatePaths;

    @Option(
            names = "--base-source",
            paramLabel = "NAME",
            description = "The base's clocksource. Default: its active one.")
    private @Nullable String baseSource;

    @Option(
            names = "--candidate-source",
            paramLabel = "NAME",
            description = "The candidates' clocksource. Default: their active ones.")
    private @Nullable String candidateSource;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text, markdown, csv or json. Default: text.")
    private Format format = Format.TEXT;

    @Mixin
    private ToleranceOptions toleranceOptions;

    @Override
    public Integer call() {
        Tolerance tolerance = toleranceOptions.orElse(Tolerance.COMPARE);
        Side base = Runs.oneMachine(basePath, baseSource, "--base-source");
        List<Comparison> comparisons = new ArrayList<>();
        // A one-line fix may beat a migration.
        base.onRecommendedSource().ifPresent(fixed -> comparisons.add(Comparison.of(base, fixed, tolerance)));
        List<Comparison> candidates = candidates(base).stream()
                .map(candidate -> Comparison.of(base, candidate, tolerance))
                .toList();
        comparisons.addAll(0, candidates);
        if (comparisons.stream().allMatch(comparison -> comparison.rows().isEmpty())) {
            throw new BadInputException(
                    "neither side has a measured row; clockbench report RUN says why each was skipped");
        }
        Console console = Console.of(spec);
        console.print(
                switch (format) {
                    case TEXT -> Markup.text().render(ComparisonReport.document(comparisons));
                    case MARKDOWN -> Markup.markdown().render(ComparisonReport.document(comparisons));
                    case CSV -> ComparisonReport.csv(comparisons);
                    case JSON -> ComparisonReport.json(comparisons);
                });
        if (format == Format.CSV) {
            Stream.concat(
                            Stream.of(Tolerance.DRIFT),
                            comparisons.stream().flatMap(comparison -> comparison.warnings().stream()))
                    .distinct()
                    .forEach(console::say);
        }
        return 0;
    }

    /** A fleet's file holds the base too, and a run beside itself says nothing; unless that is all that was asked. */
    private List<Side> candidates(Side base) {
        List<Run> all = Runs.read(candidatePaths);
        List<Run> others =
                all.stream().filter(run -> !base.runs().contains(run)).toList();
        Map<String, Integer> uses = new HashMap<>();
        List<Side> sides = new ArrayList<>();
        for (List<Run> runs : Side.machines(others.isEmpty() ? all : others)) {
            Side side = Side.of(runs, candidateSource, "--candidate-source");
            int use = uses.merge(side.label(), 1, Integer::sum);
            sides.add(use == 1 ? side : side.named(side.label() + " (" + use + ")"));
        }
        return sides;
    }
}

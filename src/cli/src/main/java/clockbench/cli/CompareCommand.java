package clockbench.cli;

import clockbench.document.Html;
import clockbench.document.Markup;
import clockbench.error.BadInputException;
import clockbench.fleet.ComparisonData;
import clockbench.fleet.ComparisonReport;
import clockbench.fleet.RowComparison;
import clockbench.fleet.Sides;
import clockbench.fleet.Standings;
import clockbench.judge.Margins;
import clockbench.result.Run;
import clockbench.result.store.ResultFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        description =
                "Tell whether candidate machines read the time more slowly than a baseline, the machine that you are leaving.")
final class CompareCommand implements Callable<Integer> {
    enum Format {
        TEXT,
        MARKDOWN,
        HTML,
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
            description = "Likewise. Each row of a node is judged by its latest measurement.")
    private List<Path> candidatePaths;

    @Option(
            names = "--base-source",
            paramLabel = "NAME",
            description = "The baseline's clocksource. Default: its active one.")
    private @Nullable String baseClocksource;

    @Option(
            names = "--candidate-source",
            paramLabel = "NAME",
            description = "The candidates' clocksource. Default: their active ones.")
    private @Nullable String candidateClocksource;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text, markdown, html, csv or json. Default: text.")
    private Format format = Format.TEXT;

    @Mixin
    private BaselineOptions baselineOptions;

    @Mixin
    private ToleranceOptions toleranceOptions;

    @Override
    public Integer call() {
        Margins margins = toleranceOptions.given();
        Console console = Console.of(spec);

        List<Run> candidates =
                Runs.read(candidatePaths, baselineOptions.joining(ResultFiles.Joining.ACROSS_PATHS), console);
        Standings standings = Standings.of(
                        Sides.of(baselineOptions.open(basePath, candidatePaths, candidates, console), candidates),
                        new Standings.Options(margins, List.of(), baseClocksource, candidateClocksource))
                .withTheBaselineFixed();
        if (standings.nodes().stream().flatMap(node -> node.rows().stream()).noneMatch(RowComparison::hasAnyCost)) {
            throw new BadInputException(
                    "neither side has a measured row; clockbench report RUN says why each was skipped");
        }
        console.print(
                switch (format) {
                    case TEXT -> Markup.terminal().render(ComparisonReport.document(standings));
                    case MARKDOWN -> Markup.markdown().render(ComparisonReport.document(standings));
                    case HTML -> Html.render(ComparisonReport.document(standings));
                    case CSV -> ComparisonData.csv(standings);
                    case JSON -> ComparisonData.json(standings);
                });
        if (format == Format.CSV) {
            ComparisonData.warnings(standings).forEach(console::say);
        }
        return 0;
    }
}

package clockbench.cli;

import clockbench.document.Html;
import clockbench.document.Markup;
import clockbench.fleet.BaseMachines;
import clockbench.fleet.Candidates;
import clockbench.fleet.ComparisonData;
import clockbench.fleet.ComparisonReport;
import clockbench.fleet.KindStanding;
import clockbench.judge.ComparedMachine;
import clockbench.judge.Margins;
import clockbench.result.Run;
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
            description = "Likewise. Each node is judged by its latest run.")
    private List<Path> candidatePaths;

    @Option(
            names = "--base-source",
            paramLabel = "NAME",
            description = "The baseline's clocksource. Default: its active one.")
    private @Nullable String baseSource;

    @Option(
            names = "--candidate-source",
            paramLabel = "NAME",
            description = "The candidates' clocksource. Default: their active ones.")
    private @Nullable String candidateSource;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text, markdown, html, csv or json. Default: text.")
    private Format format = Format.TEXT;

    @Mixin
    private BaseLabelOption baseLabel;

    @Mixin
    private ToleranceOptions toleranceOptions;

    @Override
    public Integer call() {
        Margins margins = toleranceOptions.given();
        Console console = Console.of(spec);
        List<Run> base = baseLabel.open(basePath, console);
        List<ComparedMachine> bases = BaseMachines.of(base, console::say).stream()
                .map(side -> side.under(baseSource, "--base-source"))
                .toList();
        List<KindStanding> kinds = Candidates.compared(
                Candidates.among(Runs.read(candidatePaths, console), base),
                side -> side.under(candidateSource, "--candidate-source"),
                bases,
                margins);
        console.print(
                switch (format) {
                    case TEXT -> Markup.terminal().render(ComparisonReport.document(kinds));
                    case MARKDOWN -> Markup.markdown().render(ComparisonReport.document(kinds));
                    case HTML -> Html.render(ComparisonReport.document(kinds));
                    case CSV -> ComparisonData.csv(kinds);
                    case JSON -> ComparisonData.json(kinds);
                });
        if (format == Format.CSV) {
            ComparisonData.warnings(kinds).forEach(console::say);
        }
        return 0;
    }
}

package clockbench.cli;

import clockbench.document.Html;
import clockbench.document.Markup;
import clockbench.error.BadInputException;
import clockbench.fleet.ComparisonReport;
import clockbench.fleet.KindStanding;
import clockbench.fleet.MachineKind;
import clockbench.judge.ComparedMachine;
import clockbench.judge.Margins;
import clockbench.judge.Tolerance;
import clockbench.result.Run;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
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
            description = "The base's clocksource. Default: its active one.")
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
        List<ComparedMachine> bases = Runs.medians(base, console).stream()
                .map(side -> side.under(baseSource, "--base-source"))
                .toList();
        List<KindStanding> kinds = new ArrayList<>();
        for (MachineKind kind : MachineKind.allOf(candidates(base))) {
            kinds.add(KindStanding.of(
                    kind,
                    side -> side.under(candidateSource, "--candidate-source"),
                    side -> side.counterpartAmong(bases),
                    margins));
        }
        // A one-line fix may beat a migration.
        ComparedMachine first = kinds.get(0).worst().comparison().base();
        first.onRecommendedSource()
                .ifPresent(fixed -> kinds.add(KindStanding.of(
                        MachineKind.allOf(List.of(first.run())).get(0), side -> fixed, side -> first, margins)));
        if (kinds.stream().allMatch(kind -> kind.worst().comparison().rows().isEmpty())) {
            throw new BadInputException(
                    "neither side has a measured row; clockbench report RUN says why each was skipped");
        }
        console.print(
                switch (format) {
                    case TEXT -> Markup.text().render(ComparisonReport.document(kinds));
                    case MARKDOWN -> Markup.markdown().render(ComparisonReport.document(kinds));
                    case HTML -> Html.render(ComparisonReport.document(kinds));
                    case CSV -> ComparisonReport.csv(kinds);
                    case JSON -> ComparisonReport.json(kinds);
                });
        if (format == Format.CSV) {
            console.say(Tolerance.DRIFT);
            kinds.stream()
                    .flatMap(kind -> kind.nodes().stream())
                    .flatMap(node -> ComparisonReport.warnings(node).stream())
                    .distinct()
                    .forEach(console::say);
        }
        return 0;
    }

    /** A fleet's file holds the base too, and a run beside itself says nothing; unless that is all that was asked. */
    private List<Run> candidates(List<Run> base) {
        Set<Run> ofTheBase = Set.copyOf(base);
        List<Run> all = Runs.read(candidatePaths, Console.of(spec));
        List<Run> others = all.stream().filter(run -> !ofTheBase.contains(run)).toList();
        return others.isEmpty() ? all : others;
    }
}

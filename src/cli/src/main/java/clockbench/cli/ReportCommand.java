package clockbench.cli;

import clockbench.document.Html;
import clockbench.document.Markup;
import clockbench.error.BadInputException;
import clockbench.fleet.BaseLabel;
import clockbench.fleet.page.Page;
import clockbench.fleet.page.PageOptions;
import clockbench.io.AtomicFile;
import clockbench.result.Run;
import clockbench.result.store.SummaryWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(description = "Make one document from any number of runs.")
final class ReportCommand implements Callable<Integer> {
    enum Format {
        TEXT,
        MARKDOWN,
        HTML,
        MEDIAWIKI,
        CONFLUENCE,
        CSV,
        COSTS,
        JSON
    }

    private static final Map<String, Format> BY_ENDING = Map.of(
            "md", Format.MARKDOWN,
            "markdown", Format.MARKDOWN,
            "html", Format.HTML,
            "htm", Format.HTML,
            "csv", Format.CSV,
            "json", Format.JSON,
            "txt", Format.TEXT,
            "text", Format.TEXT,
            "log", Format.TEXT,
            "out", Format.TEXT);

    /** What follows the dot in report-1.2 or report.2026-03-16 names no format. */
    private static final Pattern ENDING = Pattern.compile("[^/]\\.([a-z][a-z0-9]*)$");

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "RUN", arity = "1..*", description = Runs.DESCRIPTION)
    private List<Path> paths;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description =
                    "text, markdown, html, mediawiki, confluence, json, costs (the figures as shown, for a spreadsheet) or csv (every figure; it reads back). Default: by --out's ending, else text.")
    private @Nullable Format format;

    @Option(names = "--out", paramLabel = "FILE", description = "Write here instead of to standard output.")
    private @Nullable Path out;

    @Option(
            names = "--baseline",
            paramLabel = "LABEL",
            description = "The machine being replaced. Default: compare every machine with the fastest.")
    private @Nullable String baseline;

    @Mixin
    private ToleranceOptions tolerance;

    @Mixin
    private ProfileOption profileOption;

    @Override
    public Integer call() throws IOException {
        Format chosen = format != null ? format : formatByEnding();
        List<Run> runs = Runs.read(paths, Console.of(spec));
        PageOptions options =
                new PageOptions(BaseLabel.among(runs, baseline), tolerance.given(), profileOption.summary());
        String text =
                switch (chosen) {
                    case TEXT -> Markup.text().render(Page.of(runs, options));
                    case MARKDOWN -> Markup.markdown().render(Page.of(runs, options));
                    case HTML -> Html.render(Page.of(runs, options));
                    case MEDIAWIKI -> Markup.mediaWiki().render(Page.of(runs, options));
                    case CONFLUENCE -> Markup.confluence().render(Page.of(runs, options));
                    case CSV -> SummaryWriter.write(runs);
                    case COSTS -> Page.costs(runs, options);
                    case JSON -> Page.json(runs, options);
                };
        if (out == null) {
            Console.of(spec).print(text);
        } else {
            OutputFile.requireNotAnInput(
                    "--out",
                    out,
                    Stream.concat(paths.stream(), profileOption.inputs()).toList());
            AtomicFile.write(out, text);
        }
        return 0;
    }

    private Format formatByEnding() {
        Matcher ending = ENDING.matcher(String.valueOf(out).toLowerCase(Locale.ROOT));
        if (!ending.find()) {
            return Format.TEXT;
        }
        return Optional.ofNullable(BY_ENDING.get(ending.group(1)))
                .orElseThrow(
                        () -> new BadInputException(
                                "--out " + out + ": clockbench writes no ." + ending.group(1)
                                        + " files; end the name in .html (which a browser prints as PDF), .md, .txt, .csv or .json, or give --format"));
    }
}

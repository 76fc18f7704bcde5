package clockbench.cli;

import clockbench.files.AtomicFile;
import clockbench.files.SummaryWriter;
import clockbench.report.Html;
import clockbench.report.Markup;
import clockbench.report.RunReport;
import clockbench.result.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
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
        CSV
    }

    private static final Map<String, Format> BY_EXTENSION =
            Map.of("md", Format.MARKDOWN, "html", Format.HTML, "csv", Format.CSV);

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "RUN", arity = "1..*", description = Runs.DESCRIPTION)
    private List<Path> paths;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text, markdown, html, mediawiki, confluence or csv. Default: by --out's ending, else text.")
    private @Nullable Format format;

    @Option(names = "--out", paramLabel = "FILE", description = "Write here instead of to standard output.")
    private @Nullable Path out;

    @Override
    public Integer call() throws IOException {
        List<Run> runs = Runs.read(paths);
        String extension = String.valueOf(out).replaceFirst(".*\\.", "").toLowerCase(Locale.ROOT);
        Format chosen = format != null ? format : BY_EXTENSION.getOrDefault(extension, Format.TEXT);
        String text =
                switch (chosen) {
                    case TEXT -> Markup.text().render(RunReport.of(runs));
                    case MARKDOWN -> Markup.markdown().render(RunReport.of(runs));
                    case HTML -> Html.render(RunReport.of(runs));
                    case MEDIAWIKI -> Markup.mediaWiki().render(RunReport.of(runs));
                    case CONFLUENCE -> Markup.confluence().render(RunReport.of(runs));
                    case CSV -> SummaryWriter.write(runs);
                };
        if (out == null) {
            Console.of(spec).print(text);
        } else {
            OutputFile.requireNotAnInput("--out", out, paths);
            AtomicFile.write(out, text);
        }
        return 0;
    }
}

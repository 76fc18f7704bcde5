package clockbench.cli;

import clockbench.document.Markup;
import clockbench.error.BadInputException;
import clockbench.fleet.page.PageOptions;
import clockbench.publish.Confluence;
import clockbench.publish.Credentials;
import clockbench.publish.GitWiki;
import clockbench.publish.MediaWiki;
import clockbench.publish.Publisher;
import clockbench.publish.Wiki;
import clockbench.publish.merge.PageSettings;
import clockbench.publish.merge.Publication;
import clockbench.result.Run;
import clockbench.stats.Figures;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        description = "Put the runs on a wiki page, beside those already there, with their CSV.",
        footer = {
            "",
            "The page remembers --baseline, --profile, --margin and --floor-ns; give one as '' to forget it.",
            "Credentials come from CLOCKBENCH_WIKI_USER and CLOCKBENCH_WIKI_TOKEN."
        })
final class PublishCommand implements Callable<Integer> {
    enum WikiKind {
        GIT,
        MEDIAWIKI,
        CONFLUENCE
    }

    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "git|mediawiki|confluence", description = "The kind of wiki.")
    private WikiKind kind;

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "RUN", description = Runs.DESCRIPTION)
    private List<Path> paths;

    @Option(
            names = "--url",
            required = true,
            paramLabel = "URL",
            description = "The wiki's repository, its api.php, or its Confluence space.")
    private String url = "";

    @Option(
            names = "--page",
            required = true,
            paramLabel = "TITLE",
            description = "The page, which is made if it is missing.")
    private String page = "";

    @Option(names = "--space", paramLabel = "KEY", description = "The Confluence space, where --url does not name it.")
    private @Nullable String space;

    @Option(names = "--baseline", paramLabel = "LABEL", description = "The machine being replaced.")
    private @Nullable String baseline;

    @Option(
            names = "--replace",
            description = "Overrule the page's copies of these runs, as when a label was corrected.")
    private boolean replace;

    @Option(names = "--dry-run", description = "Read the wiki, and show what would be sent.")
    private boolean dryRun;

    @Mixin
    private ProfileOption profile;

    @Mixin
    private ToleranceOptions tolerance;

    @Override
    public Integer call() {
        if (page.isBlank() || !page.equals(Markup.oneLine(page))) {
            throw new BadInputException("--page must be a title of one line");
        }
        Console console = Console.of(spec);
        List<Run> runs = Runs.read(paths, console);
        Set<String> warnings = new LinkedHashSet<>();
        Publication publication = new Publication(runs, settings(), replace, warnings::add);
        try (Wiki wiki = open(page.strip(), new Credentials(System.getenv()))) {
            if (dryRun) {
                Map<String, String> contents = Publisher.preview(wiki, publication);
                contents.forEach((name, text) -> console.print("--- would send " + name + "\n" + text + "\n"));
                console.say(contents.isEmpty() ? page + " is already up to date." : "Dry run: nothing was sent.");
            } else {
                console.print(
                        Publisher.publish(wiki, publication)
                                ? "Published " + Figures.count(runs.size(), "run") + " to " + page + ".\n"
                                : page + " is already up to date.\n");
            }
        }
        warnings.forEach(warning -> console.say("Warning: " + warning));
        return 0;
    }

    private PageSettings settings() {
        PageSettings settings = PageSettings.of(new PageOptions(baseline, tolerance.given(), profile.summary()));
        for (PageSettings.Setting setting : PageSettings.Setting.values()) {
            Object typed = spec.findOption(setting.option()).getValue();
            settings = settings.with(setting, String.valueOf(typed).isBlank() ? "" : null);
        }
        return settings;
    }

    private Wiki open(String title, Credentials credentials) {
        return switch (kind) {
            case GIT -> new GitWiki(url, title, credentials);
            case MEDIAWIKI -> new MediaWiki(url, title, credentials);
            case CONFLUENCE -> new Confluence(url, space, title, credentials);
        };
    }
}

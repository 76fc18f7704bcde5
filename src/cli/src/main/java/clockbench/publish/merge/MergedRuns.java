package clockbench.publish.merge;

import static java.nio.charset.StandardCharsets.UTF_8;

import clockbench.document.Document;
import clockbench.document.Markup;
import clockbench.error.BadInputException;
import clockbench.fleet.BaseLabel;
import clockbench.fleet.page.Page;
import clockbench.io.TextFile;
import clockbench.publish.merge.PageSettings.Setting;
import clockbench.result.Labels;
import clockbench.result.Run;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The runs already on a page together with the new ones. The page's CSV is the only record of the former.
 *
 * @param summary what changed, in one line for the wiki's history
 */
public record MergedRuns(List<Run> runs, String csv, boolean changed, PageSettings settings, String summary) {
    public static final String CSV_TITLE = "The data as CSV, which clockbench compare reads";

    public static final String UNREADABLE = "clockbench could not read it again; publish to a new page";

    private static final int MOST_NAMED = 12;

    /** The heading of the application's section, in each wiki's markup, on a page that did not remember its profile. */
    private static final Pattern APPLICATION =
            Pattern.compile("(?m)(^## |^=+ ?|<h\\d[^>]*>)What it means for the application\\b");

    /**
     * What a wiki holds.
     *
     * @param origin names the CSV in messages
     * @param section our part of the page; where it is not empty, the CSV must have runs
     */
    public record Stored(String origin, String csv, String section, PageSettings settings) {}

    /** An unchanged CSV is kept as the wiki has it, since a wiki may normalise what it stores. */
    public static MergedRuns of(Stored stored, Publication publication) {
        requireNothingLost(stored, publication.settings());
        PageCsv page = new PageCsv(stored.origin(), stored.csv());
        Map<String, Run> before = page.runs();
        if (page.hideSecrets()) {
            publication
                    .warn()
                    .accept(stored.origin() + " held values of JVM options, which publishing takes out of jvm_args."
                            + " The wiki's history keeps them, so change any that is a secret.");
        }
        List<String> written = page.add(publication.runs(), publication.replace());
        Map<String, Run> after = page.runs();
        String csv = page.changed() ? page.text() : stored.csv();
        requireAtMost(TextFile.MAX_BYTES, stored.origin(), csv, UNREADABLE);
        List<Run> runs = after.values().stream()
                .sorted(Comparator.comparing(Run::label).thenComparing(Run::id))
                .toList();
        PageSettings settings = publication
                .settings()
                .over(stored.settings()
                        .with(Setting.BASELINE, followed(stored.settings().get(Setting.BASELINE), before, after)));
        return new MergedRuns(
                runs,
                csv,
                page.changed(),
                settings.with(Setting.BASELINE, baseline(runs, settings.get(Setting.BASELINE), publication)),
                summary(written.stream().map(after::get).toList(), before));
    }

    private static void requireNothingLost(Stored stored, PageSettings given) {
        if (stored.csv().isBlank() && !stored.section().isEmpty()) {
            throw new BadInputException(
                    stored.origin() + " is empty or gone, and it is the record of the page's runs;"
                            + " restore it from the wiki's history, or to start afresh, delete clockbench's section from the page");
        }
        if (given.get(Setting.PROFILE) == null
                && stored.settings().get(Setting.PROFILE) == null
                && APPLICATION.matcher(stored.section()).find()) {
            throw new BadInputException(
                    "the page has a section on your application, from a profile that it did not keep;"
                            + " publish once with --profile FILE, which it then remembers, or with --profile '' to drop the section");
        }
    }

    /** A candidate's job may come before the baseline's, so a label that no run has yet is kept as it was typed. */
    private static @Nullable String baseline(List<Run> runs, @Nullable String label, Publication publication) {
        if (label == null || !Labels.matching(runs, label).isEmpty()) {
            return BaseLabel.among(runs, label);
        }
        String awaited = Labels.printable(label);
        publication
                .warn()
                .accept("The page waits for its baseline, a run labelled '" + awaited + "'. It has " + Labels.of(runs)
                        + "; if the label is mistyped, publish again with another --baseline.");
        return awaited;
    }

    /** The page's baseline stays the same machine when its label is corrected. */
    private static @Nullable String followed(@Nullable String label, Map<String, Run> before, Map<String, Run> after) {
        if (label == null || after.values().stream().anyMatch(run -> run.label().equals(label))) {
            return label;
        }
        return before.values().stream()
                .filter(run -> run.label().equals(label))
                .findFirst()
                .map(run -> after.getOrDefault(run.id(), run).label())
                .orElse(label);
    }

    private static String summary(List<Run> written, Map<String, Run> before) {
        Map<Boolean, List<String>> labels = written.stream()
                .collect(Collectors.partitioningBy(
                        run -> before.containsKey(run.id()), Collectors.mapping(Run::label, Collectors.toList())));
        String added = listed(labels.getOrDefault(false, List.of()));
        String updated = listed(labels.getOrDefault(true, List.of()));
        if (added.isEmpty()) {
            return "Update clockbench results" + (updated.isEmpty() ? "" : " for " + updated);
        }
        return "Add clockbench results for " + added + (updated.isEmpty() ? "" : "; update " + updated);
    }

    private static String listed(List<String> labels) {
        return Markup.oneLine(Labels.listed(labels.stream().distinct().toList(), MOST_NAMED));
    }

    /**
     * Refuses a text that is too large to store.
     *
     * @param consequence continues a sentence, and ends in the remedy
     */
    public static void requireAtMost(long maxBytes, String name, String text, String consequence) {
        if (3L * text.length() <= maxBytes) {
            return; // UTF-8 takes at most three bytes for a char, so there is no need to encode a copy.
        }
        int bytes = text.getBytes(UTF_8).length;
        if (bytes > maxBytes) {
            throw new BadInputException(name + " would grow to " + (bytes + 1023) / 1024 + " KB, past the limit of "
                    + maxBytes / 1024 + " KB, so nothing was written: " + consequence);
        }
    }

    public Document report() {
        return Page.of(runs, settings.options());
    }
}

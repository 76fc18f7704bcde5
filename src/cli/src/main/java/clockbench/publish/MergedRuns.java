package clockbench.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import clockbench.document.Document;
import clockbench.document.Markup;
import clockbench.error.BadInputException;
import clockbench.fleet.BaseLabel;
import clockbench.fleet.page.Page;
import clockbench.impact.ClockShare;
import clockbench.result.DistinctRuns;
import clockbench.result.Labels;
import clockbench.result.Run;
import clockbench.result.store.SummaryReader;
import clockbench.result.store.SummaryWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The runs already on a page together with the new ones. The page's CSV is the only record of the former.
 *
 * @param summary what changed, in one line for the wiki's history
 */
record MergedRuns(
        List<Run> runs,
        String csv,
        boolean changed,
        @Nullable String baseline,
        String summary,
        @Nullable ClockShare profile) {
    static final String CSV_TITLE = "The data as CSV, which clockbench compare reads";

    private static final int MOST_NAMED = 12;

    /**
     * What a wiki holds.
     *
     * @param origin names the CSV in messages
     * @param published whether the page has our section, so that the CSV must have runs
     */
    record Stored(
            String origin,
            String csv,
            boolean published,
            @Nullable String baseline) {}

    /** An unchanged CSV is kept as the wiki has it, since a wiki may normalise what it stores. */
    static MergedRuns of(Stored stored, Publication publication) {
        Map<String, Run> before = read(stored);
        NewRows fresh = new NewRows(publication);
        SummaryText text = new SummaryText(before.isEmpty() ? SummaryWriter.write(List.of()) : stored.csv());
        Map<String, String> headings = fresh.headings();
        List<Run> written = new ArrayList<>();
        for (Run given : publication.runs()) {
            NewRows.Added added = fresh.of(given, text);
            Run run = added.run();
            Run known = before.get(run.id());
            Merge merge = known == null ? Merge.FILL : Merge.of(known, run, publication.replace(), stored.origin());
            List<Map<String, String>> had = text.rowsOf(run.id());
            List<Map<String, String>> rows = had.isEmpty() ? added.rows() : merge.rows(had, added.rows());
            if (!rows.equals(had)) {
                text.put(run.id(), rows, headings);
                written.add(run);
            }
        }
        String csv = written.isEmpty() ? stored.csv() : text.text();
        requireAtMost(
                SummaryText.MAX_BYTES,
                stored.origin(),
                csv,
                "clockbench could not read it again; publish to a new page");
        Map<String, Run> after = written.isEmpty() ? before : readBack(stored.origin(), csv, before, written);
        List<Run> runs = after.values().stream()
                .sorted(Comparator.comparing(Run::label).thenComparing(Run::id))
                .toList();
        String baseline =
                publication.baseline() != null ? publication.baseline() : followed(stored.baseline(), before, after);
        return new MergedRuns(
                runs,
                csv,
                !written.isEmpty(),
                BaseLabel.among(runs, baseline),
                summary(written, before),
                publication.profile());
    }

    private static Map<String, Run> read(Stored stored) {
        if (!stored.csv().isBlank()) {
            return byId(SummaryReader.read(stored.origin(), stored.csv()));
        }
        if (stored.published()) {
            throw new BadInputException(
                    stored.origin() + " is empty or gone, and it is the record of the page's runs;"
                            + " restore it from the wiki's history, or to start afresh, delete clockbench's section from the page");
        }
        return Map.of();
    }

    /** Somebody's layout could give our cells another meaning, or ours theirs. Only reading it all back shows that. */
    private static Map<String, Run> readBack(String origin, String csv, Map<String, Run> before, List<Run> written) {
        Map<String, Run> after = byId(SummaryReader.read(origin + " with the new runs added", csv));
        Map<String, Run> untouched = new HashMap<>(before);
        written.forEach(run -> untouched.remove(run.id()));
        boolean kept = after.entrySet().containsAll(untouched.entrySet())
                && written.stream()
                        .allMatch(run -> after.containsKey(run.id())
                                && !(DistinctRuns.relation(after.get(run.id()), run) instanceof DistinctRuns.Clash));
        if (!kept) {
            throw new BadInputException("adding to " + origin + " would change how its runs read;"
                    + " save it as one table, with commas between cells and dots in numbers");
        }
        return after;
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

    private static Map<String, Run> byId(List<Run> runs) {
        return runs.stream().collect(Collectors.toMap(Run::id, run -> run));
    }

    /**
     * Refuses a text that is too large to store.
     *
     * @param consequence continues a sentence, and ends in the remedy
     */
    static void requireAtMost(long maxBytes, String name, String text, String consequence) {
        int bytes = text.getBytes(UTF_8).length;
        if (bytes > maxBytes) {
            throw new BadInputException(name + " would grow to " + (bytes + 1023) / 1024 + " KB, past the limit of "
                    + maxBytes / 1024 + " KB, so nothing was written: " + consequence);
        }
    }

    Document report() {
        return Page.of(runs, baseline, profile);
    }
}

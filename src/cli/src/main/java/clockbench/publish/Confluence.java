package clockbench.publish;

import clockbench.document.Block;
import clockbench.document.Markup;
import clockbench.error.BadInputException;
import clockbench.io.TextFile;
import clockbench.publish.merge.MergedRuns;
import clockbench.publish.merge.Publication;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A Confluence page with a CSV attachment.
 *
 * <p>An upload cannot name the version that it replaces, so two jobs could overwrite each other's. The page, which can,
 * therefore holds the CSV too, folded away, and the attachment is kept a copy of that.
 */
public final class Confluence implements Wiki {
    private static final String ATTACHMENT = "summary.csv";

    /** Begins the comment of each version of the attachment that we upload. */
    private static final String SEAL = "clockbench ";

    private final ConfluenceApi api;
    private final String title;

    public Confluence(String url, @Nullable String space, String title, Credentials credentials) {
        this.api = new ConfluenceApi(url, space, credentials);
        this.title = title;
    }

    @Override
    public Update prepare(Publication publication) {
        ConfluenceApi.Page page = api.page(title).orElse(null);
        ConfluencePage content =
                page == null ? new ConfluencePage(title, "") : new ConfluencePage(page.title(), page.body());
        MergedRuns.Stored stored = content.stored();
        ConfluenceApi.Attachment attached =
                page == null ? null : api.attachment(page, ATTACHMENT).orElse(null);
        boolean published = !stored.section().isEmpty();
        if (attached != null && !published && !api.page(title).equals(Optional.ofNullable(page))) {
            throw new ConflictException("another job is publishing the page's first runs");
        }
        if (attached != null && !(published && attached.comment().matches(SEAL + "\\p{XDigit}+"))) {
            throw new BadInputException("the attachment " + ATTACHMENT + " on " + title
                    + " may hold what the page does not, and would be replaced; download it, delete it from the page,"
                    + " and if it holds runs, publish it with --replace");
        }
        MergedRuns merged = MergedRuns.of(stored, publication);
        String csv = merged.csv().stripTrailing() + "\n";
        String body = Markup.confluence()
                .render(merged.report()
                        .withOpening(List.of(new Block.Attachment(MergedRuns.CSV_TITLE, ATTACHMENT, false))));
        Optional<String> text = content.rewritten(body, csv, merged.settings());
        if (text.isPresent()) {
            if (page != null) {
                requireNoDraft(page, content);
            }
            // The attachment follows on the next pass, from whatever the page then holds.
            return new Update(
                    new TreeMap<>(Map.of("page " + title, text.get(), ATTACHMENT, csv)),
                    () -> api.savePage(title, page, text.get(), merged.summary()));
        }
        String comment = SEAL + TextFile.digest(csv);
        return new Update(
                attached != null && attached.comment().equals(comment) ? Map.of() : Map.of(ATTACHMENT, csv),
                () -> api.saveAttachment(Objects.requireNonNull(page), attached, ATTACHMENT, csv, comment));
    }

    /** An update may overwrite a draft. One outlasts its own publishing, so only one that differs from the page counts. */
    private void requireNoDraft(ConfluenceApi.Page page, ConfluencePage content) {
        Optional<ConfluenceApi.Draft> draft =
                api.draft(page).filter(found -> !found.content().peoplesPart().equals(content.peoplesPart()));
        if (draft.isEmpty()) {
            return;
        }
        if (!api.page(title).equals(Optional.of(page))) {
            throw new ConflictException("the page keeps changing");
        }
        throw new BadInputException(
                title + " has an unpublished draft by " + draft.get().author()
                        + ", which an update could overwrite; open the page's editor, publish or discard those changes, and publish again");
    }
}

package clockbench.publish;

import clockbench.error.BadInputException;
import clockbench.files.TextFile;
import clockbench.report.Block;
import clockbench.report.Markup;
import clockbench.result.Run;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A Confluence page with a CSV attachment.
 *
 * <p>An upload cannot name the version that it replaces, so two jobs could overwrite each other's. The page, which can,
 * therefore holds the CSV too, folded away, and the attachment is kept a copy of that. Confluence drops comments and
 * rewrites markup, so the markers are anchors, and a digest in the first tells whether the section is up to date.
 */
public final class Confluence implements Wiki {
    private static final String ATTACHMENT = "summary.csv";
    private static final Pattern BEGIN = anchorPattern("clockbench-begin-\\w+");
    private static final Pattern END = anchorPattern("clockbench-end");
    private static final Pattern CDATA = Pattern.compile("<!\\[CDATA\\[(.*?)]]>", Pattern.DOTALL);

    private final ConfluenceApi api;
    private final String title;

    public Confluence(String url, @Nullable String space, String title, Credentials credentials) {
        this.api = new ConfluenceApi(url, space, credentials);
        this.title = title;
    }

    @Override
    public Update prepare(List<Run> runs) {
        ConfluenceApi.Page page = api.page(title).orElse(null);
        String stored = page == null ? "" : page.body();
        Optional<Section> section = Section.find(title, stored, BEGIN, END);
        MergedRuns joined = MergedRuns.of(
                "the data on " + title, section.map(this::embeddedCsv).orElse(""), runs);
        String csv = joined.csv()
                        .replaceAll("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\uFFFE\\uFFFF]", " ")
                        .strip() + "\n";
        String body = Markup.confluence()
                .render(joined.report()
                        .withOpening(List.of(new Block.Attachment(MergedRuns.CSV_TITLE, ATTACHMENT, false))));
        String marker = "clockbench-begin-" + TextFile.digest(body + csv);
        if (page == null
                || section.filter(found -> found.ours().contains(marker)).isEmpty()) {
            // Each anchor's paragraph is left open towards the outside, where people may have typed in it.
            String ours = anchor(marker) + "</p>\n" + body + embed(csv) + "\n<p>" + anchor("clockbench-end");
            String text = section.map(found -> found.with(ours)).orElse(stored + "<p>" + ours + "</p>");
            // The attachment follows on the next pass, from whatever the page then holds.
            return new Update(
                    new TreeMap<>(Map.of("page " + title, text, ATTACHMENT, csv)),
                    () -> api.savePage(title, page, text));
        }
        ConfluenceApi.Attachment attached = api.attachment(page, ATTACHMENT).orElse(null);
        String comment = "clockbench " + TextFile.digest(csv);
        return new Update(
                attached != null && attached.comment().equals(comment) ? Map.of() : Map.of(ATTACHMENT, csv),
                () -> api.saveAttachment(page, attached, ATTACHMENT, csv, comment));
    }

    private String embeddedCsv(Section section) {
        String ours = section.ours();
        int start = ours.indexOf(">clockbench-data<");
        if (start < 0) {
            throw new BadInputException(
                    "the folded CSV on " + title + " was removed, and it is the record of the page's runs;"
                            + " restore it from the page's history, or delete the section and publish " + ATTACHMENT
                            + " with the new runs");
        }
        return CDATA.matcher(ours.substring(start))
                .results()
                .map(piece -> piece.group(1))
                .collect(Collectors.joining());
    }

    private static String embed(String csv) {
        return "<ac:structured-macro ac:name=\"expand\"><ac:parameter ac:name=\"title\">clockbench-data</ac:parameter>"
                + "<ac:rich-text-body><ac:structured-macro ac:name=\"code\"><ac:plain-text-body><![CDATA["
                + csv.replace("]]>", "]]]]><![CDATA[>")
                + "]]></ac:plain-text-body></ac:structured-macro></ac:rich-text-body></ac:structured-macro>";
    }

    private static String anchor(String name) {
        return "<ac:structured-macro ac:name=\"anchor\"><ac:parameter ac:name=\"\">" + name
                + "</ac:parameter></ac:structured-macro>";
    }

    private static Pattern anchorPattern(String name) {
        return Pattern.compile("<ac:structured-macro[^>]* ac:name=\"anchor\"[^>]*>\\s*<ac:parameter[^>]*>" + name
                + "</ac:parameter>\\s*</ac:structured-macro>");
    }
}

package clockbench.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import clockbench.error.BadInputException;
import clockbench.io.TextFile;
import clockbench.publish.merge.MergedRuns;
import clockbench.publish.merge.PageSettings;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A page in Confluence's storage format. Confluence drops comments and rewrites markup, so the markers are anchors, and a
 * digest in the first tells whether the section is up to date.
 */
record ConfluencePage(String title, String text) {
    private static final String FOLD = ">clockbench-data<";
    private static final Pattern BEGIN = anchorPattern("clockbench-begin-\\w+");
    private static final Pattern END = anchorPattern("clockbench-end");
    private static final Pattern SETTING = anchorPattern("clockbench-" + PageSettings.NAME + "-((?:\\p{XDigit}{2})++)");
    private static final Pattern EDITORS_OWN =
            Pattern.compile("\\s|(ac:)?(local-id|macro-id|schema-version)=\"[^\"]*\"");
    private static final Pattern CDATA = Pattern.compile("<!\\[CDATA\\[(.*?)]]>", Pattern.DOTALL);

    MergedRuns.Stored stored() {
        Optional<Section> section = section(text);
        if (section.isEmpty() && text.contains(FOLD)) {
            throw new BadInputException(
                    title + " has clockbench's folded CSV but not its markers;"
                            + " restore them from the page's history, or to start afresh, delete the fold named clockbench-data");
        }
        return new MergedRuns.Stored(
                "the folded CSV on " + title,
                section.map(ConfluencePage::foldedCsv).orElse(""),
                section.map(Section::ours).orElse(""),
                PageSettings.in(
                        text, SETTING, value -> new String(HexFormat.of().parseHex(value), UTF_8)));
    }

    /** Returns what people may edit: all but the report, less the ids and spaces that the editor adds when it opens a page. */
    String peoplesPart() {
        String part;
        try {
            part = section(text).map(found -> found.with(foldedCsv(found))).orElse(text);
        } catch (BadInputException markerLost) {
            part = text;
        }
        return title + EDITORS_OWN.matcher(part).replaceAll("");
    }

    /** Returns the page with this section, or nothing if it has it already. */
    Optional<String> rewritten(String body, String csv, PageSettings settings) {
        String remembered = settings.markers((key, value) ->
                anchor("clockbench-" + key + "-" + HexFormat.of().formatHex(value.getBytes(UTF_8))));
        String marker = "clockbench-begin-" + TextFile.digest(body + csv + remembered);
        if (section(text).filter(found -> found.ours().contains(marker)).isPresent()) {
            return Optional.empty();
        }
        // Each anchor's paragraph is left open towards the outside, where people may have typed in it.
        String ours = anchor(marker) + "</p>\n" + body + fold(csv) + "\n<p>" + anchor("clockbench-end") + remembered;
        String rest = SETTING.matcher(text).replaceAll("");
        if (Stream.of(BEGIN, END, SETTING)
                .anyMatch(anchor -> anchor.matcher(csv).find())) {
            throw new BadInputException("a cell of the runs holds one of clockbench's own markers; take it out");
        }
        return Optional.of(section(rest).map(found -> found.with(ours)).orElse(rest + "<p>" + ours + "</p>"));
    }

    private Optional<Section> section(String page) {
        return Section.find(title, page, BEGIN, END);
    }

    private static String foldedCsv(Section section) {
        int start = section.ours().indexOf(FOLD);
        return start < 0
                ? ""
                : CDATA.matcher(section.ours().substring(start))
                        .results()
                        .map(piece -> piece.group(1))
                        .collect(Collectors.joining());
    }

    private static String fold(String csv) {
        return "<ac:structured-macro ac:name=\"expand\"><ac:parameter ac:name=\"title\">clockbench-data</ac:parameter>"
                + "<ac:rich-text-body><ac:structured-macro ac:name=\"code\"><ac:plain-text-body><![CDATA["
                + csv.replace("]]>", "]]]]><![CDATA[>")
                + "]]></ac:plain-text-body></ac:structured-macro></ac:rich-text-body></ac:structured-macro>";
    }

    private static String anchor(String name) {
        return "<ac:structured-macro ac:name=\"anchor\"><ac:parameter ac:name=\"\">" + name
                + "</ac:parameter></ac:structured-macro>";
    }

    /** Confluence adds attributes and parameters of its own, such as {@code legacyAnchorId}, before ours or after. */
    private static Pattern anchorPattern(String name) {
        String other = "(?:\\s*<ac:parameter[^>]*(?:/>|>[^<]*</ac:parameter>))*";
        return Pattern.compile("<ac:structured-macro[^>]*\\sac:name=\"anchor\"[^>]*>" + other
                + "\\s*<ac:parameter[^>]*>\\s*" + name + "\\s*</ac:parameter>" + other + "\\s*</ac:structured-macro>");
    }
}

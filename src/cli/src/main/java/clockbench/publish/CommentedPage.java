package clockbench.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import clockbench.publish.merge.MergedRuns;
import clockbench.publish.merge.PageSettings;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Optional;
import java.util.regex.Pattern;

/** A page of Markdown or wikitext, which both hide comments, so that those can be our markers. */
record CommentedPage(String name, String text) {
    private static final String BEGIN = "<!-- clockbench:begin (publishing replaces all up to the end marker) -->";
    private static final String END = "<!-- clockbench:end -->";
    private static final Pattern SETTING =
            Pattern.compile("\n?<!-- clockbench:" + PageSettings.NAME + " ((?:[\\w.*+-]|%\\p{XDigit}{2})++) -->");

    /** Returns what the wiki holds, given this page's CSV. */
    MergedRuns.Stored with(String origin, String csv) {
        return new MergedRuns.Stored(
                origin,
                csv,
                section(text).map(Section::ours).orElse(""),
                PageSettings.in(text, SETTING, value -> URLDecoder.decode(value, UTF_8)));
    }

    String rewritten(String body, PageSettings settings) {
        String rest = SETTING.matcher(text).replaceAll("");
        String ours = BEGIN + "\n\n" + body + "\n" + END
                + settings.markers(
                        (key, value) -> "\n<!-- clockbench:" + key + " " + URLEncoder.encode(value, UTF_8) + " -->");
        return section(rest)
                .map(found -> found.with(ours))
                .orElse((rest.isBlank() ? "" : rest + (rest.endsWith("\n") ? "\n" : "\n\n")) + ours + "\n");
    }

    private Optional<Section> section(String page) {
        return Section.find(name, page, Pattern.compile("<!-- clockbench:begin[^>]*-->"), Pattern.compile(END));
    }
}

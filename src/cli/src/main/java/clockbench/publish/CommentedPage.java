package clockbench.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A page of Markdown or wikitext, which both hide comments, so that those can be our markers. The baseline's stands
 * after the section, where a release that knows of no baseline leaves it alone.
 */
record CommentedPage(String name, String text) {
    private static final String BEGIN = "<!-- clockbench:begin (publishing replaces all up to the end marker) -->";
    private static final String END = "<!-- clockbench:end -->";
    private static final Pattern BASELINE =
            Pattern.compile("\n?<!-- clockbench:baseline ((?:[\\w.*+-]|%\\p{XDigit}{2})++) -->");

    /** Returns what the wiki holds, given this page's CSV. */
    MergedRuns.Stored with(String origin, String csv) {
        Matcher baseline = BASELINE.matcher(text);
        return new MergedRuns.Stored(
                origin,
                csv,
                section(text).isPresent(),
                baseline.find() ? URLDecoder.decode(baseline.group(1), UTF_8) : null);
    }

    String rewritten(String body, @Nullable String baseline) {
        String rest = BASELINE.matcher(text).replaceAll("");
        String ours = BEGIN + "\n\n" + body + "\n" + END
                + (baseline == null ? "" : "\n<!-- clockbench:baseline " + URLEncoder.encode(baseline, UTF_8) + " -->");
        return section(rest)
                .map(found -> found.with(ours))
                .orElse((rest.isBlank() ? "" : rest + (rest.endsWith("\n") ? "\n" : "\n\n")) + ours + "\n");
    }

    private Optional<Section> section(String page) {
        return Section.find(name, page, Pattern.compile("<!-- clockbench:begin[^>]*-->"), Pattern.compile(END));
    }
}

package clockbench.publish;

import clockbench.document.Block;
import clockbench.document.Markup;
import clockbench.error.BadInputException;
import clockbench.error.WorkFailedException;
import clockbench.publish.merge.MergedRuns;
import clockbench.publish.merge.Publication;
import com.fasterxml.jackson.databind.JsonNode;
import java.text.Normalizer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A MediaWiki page. Uploads are usually off, so the CSV is a subpage, of plain text so that nothing in it is markup. */
public final class MediaWiki implements Wiki {
    private final MediaWikiApi api;
    private final String title;
    private final Credentials credentials;

    /** A page as it was read. Its revision is 0 if it does not exist. */
    private record Page(String title, String url, String text, long revision, String readAt) {}

    /** Logs in where there are credentials. Without them it can only read, which is enough for a dry run. */
    public MediaWiki(String url, String title, Credentials credentials) {
        if (!title.matches("[^#<>\\[\\]|{}]+")) {
            throw new BadInputException("a MediaWiki title cannot hold any of # < > [ ] | { }; choose another --page");
        }
        this.api = new MediaWikiApi(url, credentials);
        this.title = title;
        this.credentials = credentials;
        if (!credentials.token().isEmpty()) {
            api.logIn();
        }
    }

    @Override
    public Update prepare(Publication publication) {
        // The page is read first: if another job's CSV comes after our read of it, so does that job's page.
        Page page = read(title);
        Page data = read(title + "/summary.csv");
        CommentedPage commented = new CommentedPage(title, page.text());
        MergedRuns merged = MergedRuns.of(commented.with("the wiki's " + data.title(), data.text()), publication);
        String download = data.url() + (data.url().contains("?") ? "&" : "?") + "action=raw";
        String body = Markup.mediaWiki()
                .render(merged.report()
                        .withOpening(List.of(new Block.Attachment(MergedRuns.CSV_TITLE, download, false))));
        // MediaWiki stores text composed and without trailing space.
        String text = Normalizer.normalize(commented.rewritten(body, merged.settings()), Normalizer.Form.NFC)
                .stripTrailing();
        Map<String, String> contents = new LinkedHashMap<>();
        if (merged.changed()) {
            contents.put(data.title(), merged.csv());
        }
        if (!text.equals(page.text())) {
            contents.put(page.title(), text);
        }
        if (!contents.isEmpty()) {
            // Both are checked first, so that the CSV never takes runs that the page cannot show.
            long limit = api.maxPageBytes();
            contents.forEach((name, content) -> MergedRuns.requireAtMost(limit, name, content, MediaWikiApi.TOO_BIG));
        }
        // A summary knows no escapes, but only these pairs are markup in it.
        String summary = merged.summary().replaceAll("(?<=\\[)(?=\\[)|(?<=/)(?=\\*)", " ");
        return new Update(
                contents,
                () -> contents.forEach((name, content) ->
                        edit(name.equals(data.title()) ? data : page, content, name.equals(data.title()), summary)));
    }

    private Page read(String name) {
        JsonNode reply = api.call(
                "query",
                Map.of(
                        "titles",
                        name,
                        "prop",
                        "revisions|info",
                        "inprop",
                        "url",
                        "rvprop",
                        "ids|content",
                        "rvslots",
                        "main",
                        "curtimestamp",
                        "1"));
        JsonNode page = reply.at("/query/pages/0");
        if (!page.has("canonicalurl") || page.has("special")) {
            throw new BadInputException("the wiki does not accept the title " + name + "; choose another --page");
        }
        if (page.has("redirect")) {
            throw new BadInputException(name + " is a redirect; give --page the title that it was moved to");
        }
        return new Page(
                page.path("title").asText(),
                page.path("canonicalurl").asText(),
                page.at("/revisions/0/slots/main/content").asText(),
                page.at("/revisions/0/revid").asLong(),
                reply.path("curtimestamp").asText());
    }

    private void edit(Page page, String text, boolean plainText, String summary) {
        if (credentials.token().isEmpty()) {
            throw new BadInputException("set " + Credentials.USER + " to User@botname and " + Credentials.TOKEN
                    + " to its password from Special:BotPasswords");
        }
        Map<String, String> fields = new LinkedHashMap<>(
                Map.of("title", page.title(), "summary", summary, "assert", "user", "starttimestamp", page.readAt()));
        // Not basetimestamp: it ignores conflicts with the same user, and jobs share a bot.
        fields.putAll(
                page.revision() == 0 ? Map.of("createonly", "1") : Map.of("baserevid", Long.toString(page.revision())));
        if (plainText) {
            fields.put("contentmodel", "text");
        }
        fields.put("text", text);
        fields.put("token", api.token("csrf")); // Last, so that a request cut short is refused.
        JsonNode edit = api.call("edit", fields).path("edit");
        if (!edit.path("result").asText().equals("Success")) {
            throw new WorkFailedException("the wiki refused the edit: " + credentials.quote(edit.toString())
                    + "; ask its administrator to exempt the bot from that filter or captcha");
        }
    }
}

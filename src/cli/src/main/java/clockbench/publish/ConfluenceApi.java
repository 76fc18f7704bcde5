package clockbench.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import clockbench.error.BadInputException;
import clockbench.error.WorkFailedException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.net.URLDecoder;
import java.net.http.HttpRequest;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Confluence's REST API for one space: Cloud's where a user is set, and Data Center's where there is only a token. */
final class ConfluenceApi {
    private static final Pattern SPACE_IN_URL = Pattern.compile("/(?:spaces|display)/([^/?#]+).*");

    /** A site itself, or its place on the gateway that scoped tokens must go through. */
    private static final Pattern CLOUD_ROOT = Pattern.compile("(/ex/confluence/[^/]+)?");

    private final String base;
    private final String space;
    private final boolean cloud;
    private final Credentials credentials;
    private final Http http;

    record Page(String id, String title, int version, String body) {}

    record Draft(ConfluencePage content, String author) {}

    record Attachment(String id, String comment) {}

    ConfluenceApi(String url, @Nullable String spaceKey, Credentials credentials) {
        URI uri = Http.parse(url);
        Matcher inUrl = SPACE_IN_URL.matcher(uri.getRawPath());
        boolean named = inUrl.find();
        if (spaceKey == null && !named) {
            throw new BadInputException(
                    "name the space with --space KEY, or give --url as .../spaces/KEY or .../display/KEY");
        }
        if (credentials.token().isEmpty()) {
            throw new BadInputException("set " + Credentials.TOKEN + ", and for Confluence Cloud also "
                    + Credentials.USER + " to the account's e-mail address");
        }
        String context = inUrl.reset().replaceFirst("").replaceFirst("/+$", "");
        this.space = spaceKey != null
                ? spaceKey
                : URLDecoder.decode(
                        inUrl.reset().results().findFirst().orElseThrow().group(1), UTF_8);
        this.cloud = !credentials.user().isEmpty();
        this.base = uri.getScheme() + "://" + uri.getRawAuthority() + context
                + (cloud && CLOUD_ROOT.matcher(context).matches() ? "/wiki" : "");
        this.credentials = credentials;
        this.http = new Http(credentials);
    }

    Optional<Page> page(String title) {
        JsonNode found = cloud
                ? first(
                        "/api/v2/pages",
                        Map.of("space-id", spaceId(), "title", title, "status", "current", "body-format", "storage"))
                : first(
                        "/rest/api/content",
                        Map.of("spaceKey", space, "title", title, "expand", "version,body.storage"));
        return found.isMissingNode()
                ? Optional.empty()
                : Optional.of(new Page(
                        found.path("id").asText(),
                        found.path("title").asText(title),
                        found.at("/version/number").asInt(),
                        found.at("/body/storage/value").asText()));
    }

    /** Where there is none, Confluence answers 404, or with the page itself. Cloud names an author only by account. */
    Optional<Draft> draft(Page page) {
        Http.Reply reply = http.send(
                request(
                        cloud
                                ? "/api/v2/pages/" + page.id() + "?get-draft=true&body-format=storage"
                                : "/rest/api/content/" + page.id() + "?status=draft&expand=version,body.storage"),
                busy -> false);
        if (reply.status() == 404 || accepted(reply).path("status").asText().equals("current")) {
            return Optional.empty();
        }
        JsonNode draft = reply.json();
        String author = draft.at(cloud ? "/version/authorId" : "/version/by/displayName")
                .asText("somebody");
        return Optional.of(new Draft(
                new ConfluencePage(
                        draft.path("title").asText(),
                        draft.at("/body/storage/value").asText()),
                (cloud ? "the account " : "") + credentials.quote(author)));
    }

    /** Creates the page if {@code replaced} is null. */
    void savePage(String title, @Nullable Page replaced, String body, String summary) {
        ObjectNode json =
                new ObjectMapper().createObjectNode().put("title", title).put("status", "current");
        ObjectNode content = json.putObject("body");
        (cloud ? content : content.putObject("storage"))
                .put("representation", "storage")
                .put("value", body);
        if (cloud) {
            json.put("spaceId", spaceId());
        } else {
            json.put("type", "page").putObject("space").put("key", space);
        }
        if (replaced != null) {
            json.put("id", replaced.id())
                    .putObject("version")
                    .put("number", replaced.version() + 1)
                    .put("message", summary.replaceFirst("(?<=^.{250}).+", "..."));
        }
        String path = (cloud ? "/api/v2/pages" : "/rest/api/content") + (replaced == null ? "" : "/" + replaced.id());
        send(request(path)
                .header("Content-Type", "application/json")
                .method(replaced == null ? "POST" : "PUT", HttpRequest.BodyPublishers.ofString(json.toString())));
    }

    Optional<Attachment> attachment(Page page, String name) {
        JsonNode found = cloud
                ? first("/api/v2/pages/" + page.id() + "/attachments", Map.of("filename", name))
                : first(attachments(page), Map.of("filename", name, "expand", "metadata"));
        return found.isMissingNode()
                ? Optional.empty()
                : Optional.of(new Attachment(
                        found.path("id").asText(),
                        found.at(cloud ? "/comment" : "/metadata/comment").asText()));
    }

    /** Cloud's second API cannot upload, so both use the first. */
    void saveAttachment(Page page, @Nullable Attachment replaced, String name, String csv, String comment) {
        String boundary = UUID.randomUUID().toString();
        String part = "--" + boundary + "\r\nContent-Disposition: form-data; name=";
        String body = part + "\"file\"; filename=\"" + name + "\"\r\nContent-Type: text/csv; charset=utf-8\r\n\r\n"
                + csv + "\r\n"
                + part + "\"comment\"\r\nContent-Type: text/plain; charset=utf-8\r\n\r\n" + comment + "\r\n"
                + part + "\"minorEdit\"\r\n\r\ntrue\r\n--" + boundary + "--\r\n";
        send(request(attachments(page) + (cloud || replaced == null ? "" : "/" + replaced.id() + "/data"))
                .header("Content-Type", "multipart/form-data; boundary=" + boundary)
                .header("X-Atlassian-Token", "no-check")
                .method(cloud ? "PUT" : "POST", HttpRequest.BodyPublishers.ofString(body)));
    }

    private static String attachments(Page page) {
        return "/rest/api/content/" + page.id() + "/child/attachment";
    }

    private String spaceId() {
        JsonNode found = first("/api/v2/spaces", Map.of("keys", space));
        if (found.isMissingNode()) {
            throw new BadInputException(
                    "Confluence shows this user no space with the key " + space + "; check --space");
        }
        return found.path("id").asText();
    }

    private JsonNode first(String path, Map<String, String> query) {
        return send(request(path + "?" + Http.form(query).replace("+", "%20"))).at("/results/0");
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(base + path))
                .header("Authorization", cloud ? "Basic " + credentials.basic() : "Bearer " + credentials.token());
    }

    private JsonNode send(HttpRequest.Builder request) {
        return accepted(http.send(request, busy -> false));
    }

    private JsonNode accepted(Http.Reply reply) {
        if (reply.status() / 100 == 2 && reply.json().isObject()) {
            return reply.json();
        }
        // Of two jobs that create the same page or attachment, the second gets 400.
        if (reply.status() == 409
                || (reply.status() == 400 && reply.text().matches("(?is).*(already exists|same file name).*"))) {
            throw new ConflictException("Confluence kept reporting a conflict: " + credentials.quote(reply.text()));
        }
        String remedy =
                switch (reply.status()) {
                    case 401, 403 ->
                        "check " + Credentials.TOKEN + ", and that it may add pages and attachments in the space"
                                + (cloud
                                        ? "; a token with scopes works only with --url https://api.atlassian.com/ex/confluence/CLOUDID/wiki and --space"
                                        : "");
                    case 413 -> "the page has grown too large, so publish to a new one";
                    default ->
                        "check --url and the space; set " + Credentials.USER
                                + " for Cloud, and leave it unset for Data Center";
                };
        throw new WorkFailedException(
                "Confluence " + (cloud ? "Cloud" : "Data Center") + " answered HTTP " + reply.status()
                        + (reply.json().isObject() ? " " + credentials.quote(reply.text()) : "") + "; " + remedy);
    }
}

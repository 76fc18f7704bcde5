package clockbench.publish;

import clockbench.error.WorkFailedException;
import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** MediaWiki's action API, as one user. */
final class MediaWikiApi {
    static final String TOO_BIG = "publish to a new page, or raise $wgMaxArticleSize";

    private static final Set<String> CONFLICTS = Set.of("editconflict", "articleexists", "pagedeleted", "missingtitle");
    private static final Map<String, String> REMEDIES = Map.of(
            "contenttoobig", TOO_BIG,
            "cantchangecontentmodel",
                    "the CSV's page must be plain text, so give the bot's account the right editcontentmodel, or from MediaWiki 1.46 createwithcontentmodel",
            "ratelimited", "publish again in a minute",
            "invalidtitle", "choose another --page");

    private final URI endpoint;
    private final Credentials credentials;
    private final Http http;

    MediaWikiApi(String url, Credentials credentials) {
        String path =
                Http.parse(url).toString().replaceFirst("[?#].*", "").replaceFirst("/(api\\.php|index\\.php.*)?$", "");
        this.endpoint = URI.create(path + "/api.php");
        this.credentials = credentials;
        this.http = new Http(credentials);
    }

    void logIn() {
        JsonNode login = call(
                        "login",
                        Map.of(
                                "lgname",
                                credentials.user(),
                                "lgpassword",
                                credentials.token(),
                                "lgtoken",
                                token("login")))
                .path("login");
        if (!login.path("result").asText().equals("Success")) {
            throw new WorkFailedException("the wiki refused the login: "
                    + credentials.quote(login.path("reason").asText(login.toString()))
                    + " Set " + Credentials.USER + " to User@botname and " + Credentials.TOKEN
                    + " to its password from Special:BotPasswords");
        }
    }

    long maxPageBytes() {
        return call("query", Map.of("meta", "siteinfo"))
                .at("/query/general/maxarticlesize")
                .asLong(Long.MAX_VALUE);
    }

    String token(String type) {
        return call("query", Map.of("meta", "tokens", "type", type))
                .at("/query/tokens/" + type + "token")
                .asText();
    }

    /** Everything is posted, so that no secret is in a URL. Errors come with status 200, in the body. */
    JsonNode call(String action, Map<String, String> parameters) {
        Map<String, String> fields =
                new LinkedHashMap<>(Map.of("action", action, "format", "json", "formatversion", "2", "maxlag", "5"));
        fields.putAll(parameters);
        Http.Reply reply = http.send(
                HttpRequest.newBuilder(endpoint)
                        .header("Content-Type", "application/x-www-form-urlencoded")
                        .POST(HttpRequest.BodyPublishers.ofString(Http.form(fields))),
                busy -> busy.json().at("/error/code").asText().equals("maxlag"));
        if (reply.status() == 413) {
            throw new WorkFailedException("the wiki's web server refused the page as too large (HTTP 413);"
                    + " publish to a new page, or have its limit on a request's size raised");
        }
        if (reply.status() != 200 || !reply.json().isObject()) {
            throw new WorkFailedException(endpoint + " did not answer as MediaWiki's API (HTTP " + reply.status()
                    + "); give --url the api.php that the wiki's Special:Version page lists");
        }
        String code = reply.json().at("/error/code").asText();
        // Two edits at the same instant can also meet in the database.
        if (CONFLICTS.contains(code) || (action.equals("edit") && code.startsWith("internal_api_error_DB"))) {
            throw new ConflictException(code);
        }
        if (!code.isEmpty()) {
            throw new WorkFailedException("the wiki said "
                    + credentials.quote(
                            code + ": " + reply.json().at("/error/info").asText()) + "; "
                    + REMEDIES.getOrDefault(
                            code, "check that the bot password has the grants to edit and to create pages"));
        }
        return reply.json();
    }
}

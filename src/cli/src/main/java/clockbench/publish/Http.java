package clockbench.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import clockbench.error.BadInputException;
import clockbench.error.WorkFailedException;
import clockbench.io.Background;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.CookieManager;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** HTTP with cookies, bounded waits and bounded retries. Retrying a write is safe, since each names the version it replaces. */
final class Http {
    private static final int TRIES = 4;
    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final long LONGEST_WAIT_SECONDS = 30;
    private static final Set<Integer> TRY_LATER = Set.of(429, 502, 503, 504);

    private final Credentials credentials;

    /** Redirects are not followed: they would carry the credentials to a place that the user did not name. */
    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .cookieHandler(new CookieManager())
            .build();

    /** The body is a missing node where it was not JSON. */
    record Reply(int status, JsonNode json, String text) {}

    Http(Credentials credentials) {
        this.credentials = credentials;
    }

    static URI parse(String url) {
        Credentials.requireNoneIn(url);
        try {
            URI uri = new URI(url);
            if (uri.getHost() != null && url.matches("(?i)https?://.*")) {
                return uri;
            }
        } catch (URISyntaxException e) {
            throw new BadInputException("--url is not a valid address (" + e.getReason() + "); copy it from a browser");
        }
        throw new BadInputException("--url must be an address such as https://wiki.example.com/...");
    }

    static String form(Map<String, String> fields) {
        return fields.entrySet().stream()
                .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
    }

    /** {@code alsoBusy} recognises a refusal that comes with a good status. */
    Reply send(HttpRequest.Builder builder, Predicate<Reply> alsoBusy) {
        HttpRequest request = builder.header("User-Agent", "clockbench")
                .header("Accept", "application/json")
                .build();
        String problem = "";
        for (int attempt = 1; attempt <= TRIES; attempt++) {
            long waitSeconds = attempt;
            CompletableFuture<HttpResponse<String>> pending =
                    client.sendAsync(request, HttpResponse.BodyHandlers.ofString());
            try {
                HttpResponse<String> response = Background.await(pending, TIMEOUT);
                Reply reply = reply(response);
                if (!TRY_LATER.contains(reply.status()) && !alsoBusy.test(reply)) {
                    return reply;
                }
                problem = "it is busy (HTTP " + reply.status() + ")";
                waitSeconds = response.headers()
                        .firstValue("Retry-After")
                        .filter(seconds -> seconds.matches("\\d{1,9}"))
                        .map(Long::parseLong)
                        .orElse(waitSeconds);
            } catch (ExecutionException | TimeoutException e) {
                pending.cancel(true);
                problem = e instanceof TimeoutException
                        ? "no answer in " + TIMEOUT.toSeconds() + " s"
                        : credentials.quote(String.valueOf(e.getCause()));
            }
            if (waitSeconds > LONGEST_WAIT_SECONDS || attempt == TRIES) {
                break;
            }
            Background.pause(Duration.ofSeconds(waitSeconds));
        }
        throw new WorkFailedException("cannot use the wiki at " + request.uri().getHost() + ": " + problem
                + "; check --url and the network, or publish again later");
    }

    private Reply reply(HttpResponse<String> response) {
        if (response.statusCode() / 100 == 3) {
            throw new BadInputException("the wiki redirects to "
                    + credentials.quote(
                            response.headers().firstValue("Location").orElse(""))
                    + "; give --url the final address, or if that is a login page, check the credentials");
        }
        ObjectMapper mapper = new ObjectMapper();
        try {
            return new Reply(response.statusCode(), mapper.readTree(response.body()), response.body());
        } catch (JsonProcessingException e) {
            return new Reply(response.statusCode(), mapper.missingNode(), response.body());
        }
    }
}

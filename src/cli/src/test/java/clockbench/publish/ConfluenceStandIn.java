package clockbench.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;

/** One space of a Confluence, on loopback, that follows Atlassian's documented behaviour for Cloud or for Data Center. */
final class ConfluenceStandIn implements AutoCloseable {
    static final String TOKEN = "s3cret";

    private final ObjectMapper json = new ObjectMapper();
    private final HttpServer server;
    private final boolean cloud;
    volatile String title;
    volatile String comment;
    volatile String versionMessage;
    volatile String body;
    volatile String draft;
    volatile String attachment;
    volatile int version;
    volatile int uploads;

    /** How many of the next requests are told to come back later. */
    final AtomicInteger throttled = new AtomicInteger();

    private record Answer(int status, Object body) {}

    ConfluenceStandIn(boolean cloud) throws IOException {
        this.cloud = cloud;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            Answer answer =
                    answer(exchange, new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.sendResponseHeaders(answer.status(), 0);
            json.writeValue(exchange.getResponseBody(), answer.body());
        });
        server.start();
    }

    private String context() {
        return cloud ? "/wiki" : "/confluence";
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + context()
                + (cloud ? "/spaces/OPS/overview" : "/display/OPS");
    }

    private Answer answer(HttpExchange exchange, String request) throws IOException {
        String authorization = exchange.getRequestHeaders().getFirst("Authorization");
        if (!authorization.equals(
                cloud
                        ? "Basic " + Base64.getEncoder().encodeToString(("bot@example.com:" + TOKEN).getBytes(UTF_8))
                        : "Bearer " + TOKEN)) {
            return error(401, "not accepted: " + authorization);
        }
        if (throttled.getAndDecrement() > 0) {
            exchange.getResponseHeaders().set("Retry-After", "0");
            return error(429, "rate limited");
        }
        if (!exchange.getRequestURI().getPath().contains(context() + "/")) {
            return error(404, "outside " + context());
        }
        List<String> query = Stream.of(
                        String.valueOf(exchange.getRequestURI().getRawQuery()).split("&"))
                .map(field -> URLDecoder.decode(field, UTF_8))
                .toList();
        String route = (cloud ? "cloud " : "dc ") + exchange.getRequestMethod() + " "
                + exchange.getRequestURI().getPath().replaceFirst("^(/ex/confluence/cloud-1)?" + context() + "/", "/");
        return switch (route) {
            case "cloud GET /api/v2/spaces" -> results(query.contains("keys=OPS"), Map.of("id", "77"));
            case "cloud GET /api/v2/pages" -> find(query, "space-id=77", "body-format=storage");
            case "dc GET /rest/api/content" -> find(query, "spaceKey=OPS", "expand=version,body.storage");
            case "cloud GET /api/v2/pages/5" -> draft(query, "get-draft=true", "body-format=storage");
            case "dc GET /rest/api/content/5" -> draft(query, "status=draft", "expand=version,body.storage");
            case "cloud POST /api/v2/pages", "dc POST /rest/api/content" -> create(json.readTree(request));
            case "cloud PUT /api/v2/pages/5", "dc PUT /rest/api/content/5" -> update(json.readTree(request));
            case "cloud GET /api/v2/pages/5/attachments" ->
                results(attachment != null, Map.of("id", "att9", "comment", "" + comment));
            case "dc GET /rest/api/content/5/child/attachment" ->
                results(attachment != null, Map.of("id", "att9", "metadata", Map.of("comment", "" + comment)));
            case "dc POST /rest/api/content/5/child/attachment" ->
                attachment == null
                        ? upload(exchange, request)
                        : error(400, "Cannot add a new attachment with same file name as an existing attachment");
            case "cloud PUT /rest/api/content/5/child/attachment",
                    "dc POST /rest/api/content/5/child/attachment/att9/data" -> upload(exchange, request);
            default -> error(404, route);
        };
    }

    private Answer find(List<String> query, String space, String expansion) {
        return results(
                query.containsAll(List.of("title=" + title, space, expansion)),
                Map.of(
                        "id",
                        "5",
                        "version",
                        Map.of("number", version),
                        "body",
                        Map.of("storage", Map.of("value", "" + body))));
    }

    /** With no draft, Cloud gives the page itself. */
    private Answer draft(List<String> query, String... asked) {
        boolean drafted = draft != null && query.containsAll(List.of(asked));
        if (!drafted && !cloud) {
            return error(404, "No content found");
        }
        Object author = cloud ? Map.of("authorId", "712020:ops") : Map.of("by", Map.of("displayName", "ops"));
        Object storage = Map.of("storage", Map.of("value", drafted ? draft : body));
        return new Answer(
                200,
                Map.of("status", drafted ? "draft" : "current", "title", title, "version", author, "body", storage));
    }

    private Answer create(JsonNode page) {
        if (!page.at(cloud ? "/spaceId" : "/space/key").asText().equals(cloud ? "77" : "OPS")) {
            return error(400, "no such space");
        }
        return version > 0 ? error(400, "A page with this title already exists") : store(page);
    }

    private Answer update(JsonNode page) {
        return page.at("/version/number").asInt() == version + 1
                ? store(page)
                : error(409, "Version must be incremented on update");
    }

    /** Like the real one, it drops comments and adds attributes to macros. */
    private Answer store(JsonNode page) {
        JsonNode storage = page.at(cloud ? "/body" : "/body/storage");
        String value = storage.path("value").asText();
        try {
            DocumentBuilderFactory.newInstance()
                    .newDocumentBuilder()
                    .parse(new ByteArrayInputStream(("<p>" + value + "</p>").getBytes(UTF_8)));
        } catch (Exception e) {
            return error(400, "Error parsing xhtml");
        }
        if (!storage.path("representation").asText().equals("storage")) {
            return error(400, "unknown representation");
        }
        body = value.replaceAll("(?s)(<!\\[CDATA\\[.*?]]>)|<!--.*?-->", "$1")
                .replaceAll(
                        "(<ac:structured-macro ac:name=\"\\w+\")>",
                        "$1 ac:schema-version=\"1\" ac:macro-id=\"" + UUID.randomUUID() + "\">");
        title = page.path("title").asText();
        versionMessage = page.at("/version/message").asText();
        version++;
        draft = null;
        return new Answer(200, Map.of("id", "5"));
    }

    private Answer upload(HttpExchange exchange, String request) {
        if (!"no-check".equals(exchange.getRequestHeaders().getFirst("X-Atlassian-Token"))) {
            return error(403, "XSRF check failed");
        }
        String boundary =
                exchange.getRequestHeaders().getFirst("Content-Type").replace("multipart/form-data; boundary=", "");
        Map<String, String> parts = Pattern.compile("(?s)form-data; name=\"(\\w+)\".*?\r\n\r\n(.*?)\r\n--" + boundary)
                .matcher(request)
                .results()
                .collect(Collectors.toMap(part -> part.group(1), part -> part.group(2)));
        attachment = parts.get("file");
        comment = parts.get("comment");
        uploads++;
        return results(true, Map.of("id", "att9"));
    }

    private static Answer results(boolean found, Object result) {
        return new Answer(200, Map.of("results", found ? List.of(result) : List.of()));
    }

    private static Answer error(int status, String message) {
        return new Answer(status, Map.of("message", message));
    }

    @Override
    public void close() {
        server.stop(0);
    }
}

package clockbench.publish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clockbench.Ended;
import clockbench.Fixtures;
import clockbench.io.TextFile;
import clockbench.publish.merge.Publications;
import clockbench.result.store.ResultFiles;
import clockbench.result.store.SummaryWriter;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On Debian's MediaWiki, installed afresh and served on loopback. */
@Tag("slow")
class MediaWikiTest extends LosesNothingContract {
    private static final String HOME = "/usr/share/mediawiki";
    private static final String BOT_PASSWORD = "0123456789abcdef0123456789abcdef";
    private static Process server;
    private static String base;

    @BeforeAll
    static void start(@TempDir Path site) throws Exception {
        try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            base = "http://127.0.0.1:" + free.getLocalPort();
        }
        Path settings = site.resolve("LocalSettings.php");
        Ended.process(
                        Map.of(),
                        "php",
                        HOME + "/maintenance/install.php",
                        "--dbtype=sqlite",
                        "--dbpath=" + site,
                        "--confpath=" + site,
                        "--server=" + base,
                        "--scriptpath=",
                        "--pass=" + UUID.randomUUID(),
                        "Test",
                        "Admin")
                .ok();
        // On a fast machine these tests make more than the 90 edits a minute that a user is allowed.
        Files.write(
                settings,
                List.of(
                        "",
                        "$wgPingback = false;",
                        "$wgUseInstantCommons = false;",
                        "$wgMaxArticleSize = 200;",
                        "$wgRateLimitsExcludedIPs = ['127.0.0.1'];"),
                StandardOpenOption.APPEND);
        Map<String, String> environment = Map.of("MW_CONFIG_FILE", settings.toString(), "PHP_CLI_SERVER_WORKERS", "4");
        Ended.process(
                        environment,
                        "php",
                        HOME + "/maintenance/createBotPassword.php",
                        "--appid=ci",
                        "--grants=basic,editpage,createeditmovepage",
                        "Admin",
                        BOT_PASSWORD)
                .ok();
        ProcessBuilder php = new ProcessBuilder("php", "-S", base.substring("http://".length()), "-t", HOME)
                .redirectErrorStream(true)
                .redirectOutput(site.resolve("log").toFile());
        php.environment().putAll(environment);
        server = php.start();
        for (int i = 0; i < 100 && !Files.readString(site.resolve("log")).contains("started"); i++) {
            Thread.sleep(100);
        }
    }

    @AfterAll
    static void stop() {
        server.descendants().forEach(ProcessHandle::destroyForcibly);
        server.destroyForcibly();
    }

    private MediaWikiApi api() {
        return new MediaWikiApi(url(), new Credentials(environment()));
    }

    private static String get(String url) throws IOException {
        try (InputStream in = URI.create(url).toURL().openStream()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private org.jsoup.nodes.Document rendered() {
        return Jsoup.parse(
                api().call("parse", Map.of("page", title)).at("/parse/text").asText());
    }

    @Override
    String kind() {
        return "mediawiki";
    }

    @Override
    String url() {
        return base + "/api.php";
    }

    @Override
    Map<String, String> environment() {
        return Map.of(Credentials.USER, "Admin@ci", Credentials.TOKEN, BOT_PASSWORD);
    }

    @Override
    String page() throws IOException {
        return get(base + "/index.php?action=raw&title=" + URLEncoder.encode(title, UTF_8));
    }

    /** Follows the link on the page, as a reader would. */
    @Override
    String csv() throws IOException {
        return get(rendered().selectFirst("a.external").attr("href"));
    }

    @Override
    Object history() {
        return api().call("query", Map.of("prop", "revisions", "titles", title + "|" + title + "/summary.csv"))
                .at("/query/pages");
    }

    @Override
    void editByHand(String page) {
        store(title, page, "wikitext");
    }

    private void store(String name, String text, String model) {
        MediaWikiApi api = api();
        api.logIn();
        api.call("edit", Map.of("title", name, "text", text, "contentmodel", model, "token", api.token("csrf")));
    }

    @Override
    Wiki wiki() {
        return new MediaWiki(url(), title, new Credentials(environment()));
    }

    @Override
    void editCsvByHand(String csv) {
        store(title + "/summary.csv", csv, "text");
    }

    @Override
    void storePageOf(Path release) {
        editByHand(TextFile.read(release.resolve("mediawiki.txt")));
        editCsvByHand(TextFile.read(release.resolve("summary.csv")));
    }

    @Override
    String lastSummary() {
        return api().call("query", Map.of("prop", "revisions", "titles", title))
                .at("/query/pages/0/revisions/0/comment")
                .asText();
    }

    @Test
    void theSampleFleetsAnswerComesBeforeTheTableOfContents() {
        send(Publications.against("general-5", ResultFiles.read(Fixtures.RESOURCES.resolve("sample-fleet.csv"))));

        assertThat(rendered().text())
                .containsSubsequence(
                        "avoid legacy-xen and memory-7", "memory-7 got slower", "▃▃▃█", "vs baseline", "Contents");
    }

    @Test
    void aPageThatWouldBeTooLargeStopsItsCsvToo() throws Exception {
        editByHand("x".repeat(199 * 1024));

        assertRefused(Publications.of(OLD), "past the limit of 200 KB", "$wgMaxArticleSize");
    }

    @Test
    void aCsvThatWouldBeTooLargeIsRefused() throws Exception {
        String csv = SummaryWriter.write(List.of(OLD));
        // A title above the header leaves less room than another run needs.
        editCsvByHand("x".repeat(200 * 1024 - 100 - csv.length()) + "\n" + csv);

        assertRefused(Publications.of(FIRST), "summary.csv would grow");
    }

    @Test
    void aProxyThatFindsTheRequestTooLargeIsNotTakenForAWrongAddress() throws IOException {
        HttpServer proxy = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        proxy.createContext("/", exchange -> exchange.sendResponseHeaders(413, -1));
        proxy.start();
        try {
            assertThatThrownBy(() -> new MediaWikiApi(
                                    "http://127.0.0.1:" + proxy.getAddress().getPort(), new Credentials(Map.of()))
                            .token("csrf"))
                    .hasMessageContaining("too large");
        } finally {
            proxy.stop(0);
        }
    }

    @Test
    void theWikiRendersAHostileLabelAsText() {
        String label = FIRST.label() + " __TOC__ ''i'' [[a]] !! http://a.example ISBN 0123456789";
        send(Fixtures.run(label, 25));
        send(Fixtures.run("u\u0308 decomposed", 25));
        assertThat(rendered().select("td").eachText()).contains(label);
        assertThat(rendered().select("script, td a, td i")).isEmpty();
    }

    @Test
    void aWrongPasswordIsExplainedAndNotShown() {
        Ended ended = publish(Map.of(Credentials.USER, "Admin@ci", Credentials.TOKEN, "s3cret"), FIRST);
        assertThat(ended.status()).isEqualTo(3);
        assertThat(ended.err()).contains("Special:BotPasswords").doesNotContain("s3cret");
    }
}

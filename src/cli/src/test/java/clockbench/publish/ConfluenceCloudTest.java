package clockbench.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clockbench.Fixtures;
import clockbench.io.TextFile;
import clockbench.publish.merge.Publications;
import clockbench.result.store.SummaryReader;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ConfluenceCloudTest extends LosesNothingContract {
    private ConfluenceStandIn server;

    @BeforeEach
    void start() throws IOException {
        server = new ConfluenceStandIn(environment().containsKey(Credentials.USER));
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Override
    String kind() {
        return "confluence";
    }

    @Override
    String url() {
        return server.url();
    }

    @Override
    Map<String, String> environment() {
        return Map.of(Credentials.USER, "bot@example.com", Credentials.TOKEN, ConfluenceStandIn.TOKEN);
    }

    @Override
    String page() {
        return server.body;
    }

    @Override
    String csv() {
        return server.attachment;
    }

    @Override
    Object history() {
        return List.of(server.version, server.uploads);
    }

    @Override
    void editByHand(String page) {
        server.body = page;
        server.version++;
    }

    private Wiki wiki(Map<String, String> environment) {
        return new Confluence(url(), null, title, new Credentials(environment));
    }

    @Test
    void aLateUploadOfAnOlderCsvIsPutRight() {
        Wiki wiki = wiki(environment());
        wiki.prepare(Publications.of(FIRST)).send().run();
        Wiki.Update late = wiki.prepare(Publications.of(FIRST));
        Publisher.publish(wiki, Publications.of(Fixtures.run("rival", 30)));
        try {
            late.send().run();
        } catch (ConflictException e) {
            assertThat(e).hasMessageContaining("same file name");
        }
        Publisher.publish(wiki, Publications.of(FIRST));
        assertThat(SummaryReader.read("wiki", csv())).hasSize(2);
    }

    @Test
    void throttlingIsWaitedOutButNotForEver() {
        server.throttled.set(2);
        assertThat(Publisher.publish(wiki(environment()), Publications.of(FIRST)))
                .isTrue();
        server.throttled.set(100);
        assertThatThrownBy(() -> Publisher.publish(wiki(environment()), Publications.of(FIRST)))
                .hasMessageContainingAll("HTTP 429", "later");
        assertThat(server.throttled).hasValue(96);
    }

    @Test
    void aServerThatEchoesTheCredentialsDoesNotGetThemPrinted() {
        Map<String, String> wrong = new HashMap<>(environment());
        wrong.put(Credentials.TOKEN, "expired");
        assertThatThrownBy(() -> wiki(wrong).prepare(Publications.of(FIRST)))
                .hasMessageContainingAll("HTTP 401", " ***\"", Credentials.TOKEN);
    }

    @Override
    Wiki wiki() {
        return wiki(environment());
    }

    @Override
    void editCsvByHand(String csv) {
        editByHand(page().replaceFirst("(?s)(?<=CDATA\\[).*(?=]]>)", Matcher.quoteReplacement(csv)));
    }

    @Override
    void storePageOf(Path release) {
        server.title = title;
        editByHand(TextFile.read(release.resolve("confluence.txt")));
        server.attachment = TextFile.read(release.resolve("summary.csv"));
        server.comment = "clockbench " + TextFile.digest(server.attachment);
    }

    @Override
    String lastSummary() {
        return server.versionMessage;
    }

    @Test
    void anchorsAreKnownWhateverParametersConfluenceAddsToThem() {
        send(Publications.against("old", List.of(OLD)));
        String added = "<ac:parameter ac:name=\"legacyAnchorId\">Clocks-$1</ac:parameter>";
        String parameter = "<ac:parameter ac:name=\"\">(clockbench-%s[-\\w]*)</ac:parameter>";
        editByHand(page().replaceAll(parameter.formatted("b"), "$0" + added)
                .replaceAll(parameter.formatted("end"), added + "\n$0"));

        send(NEW);

        assertThat(page()).containsOnlyOnce("clockbench-data").contains("Stay on old, and avoid new");
        assertThat(SummaryReader.read("wiki", csv())).containsExactly(OLD, NEW);
    }

    @Test
    void anAttachmentIsNeverReplacedByOneThatMayHoldLess() throws Exception {
        send(OLD);
        String published = page();

        editByHand(published.replace("ac:name=\"anchor\"", "ac:name=\"bookmark\""));
        assertRefused(Publications.of(NEW), "not its markers");
        editByHand("<p>Somebody deleted the section.</p>");
        assertRefused(Publications.of(NEW), "attachment summary.csv", "download it");
        editByHand(published);
        server.comment = "added the owners";
        assertRefused(Publications.of(NEW), "attachment summary.csv", "download it");
    }

    @Test
    void theGatewayForScopedTokensIsReachedWithOrWithoutItsLastFolder() {
        boolean cloud = environment().containsKey(Credentials.USER);
        String gateway = URI.create(url()).resolve("/ex/confluence/cloud-1").toString();

        for (String address : cloud ? List.of(gateway, gateway + "/wiki") : List.of(gateway + "/confluence")) {
            Publisher.publish(
                    new Confluence(address, "OPS", title, new Credentials(environment())), Publications.of(OLD));
        }
        assertThat(csv()).contains(OLD.id());
    }

    @Test
    void aColleaguesDraftStopsThePublishAndOneThatHoldsNothingNewDoesNot() throws Exception {
        send(OLD);
        for (String draft : List.of(
                page() + "<p>Half a thought</p>",
                page().replace("Test CPU,", "Rack 4,"),
                page().replace("clockbench-end", ""))) {
            server.draft = draft;
            assertRefused(Publications.of(NEW), title, "unpublished draft by", "ops,", "publish or discard");
            assertThat(send(OLD)).isFalse();
        }

        server.draft = page().replace("<p>", "<p local-id=\"a1\">").replace("<table>", "<table><colgroup/>");
        assertThat(send(NEW)).isTrue();
    }
}

package clockbench.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clockbench.Fixtures;
import clockbench.files.SummaryReader;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ConfluenceCloudTest extends WikiContract {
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
        wiki.prepare(List.of(FIRST)).send().run();
        Wiki.Update late = wiki.prepare(List.of(FIRST));
        Publisher.publish(wiki, List.of(Fixtures.run("rival", 30)));
        try {
            late.send().run();
        } catch (ConflictException e) {
            assertThat(e).hasMessageContaining("same file name");
        }
        Publisher.publish(wiki, List.of(FIRST));
        assertThat(SummaryReader.read("wiki", csv())).hasSize(2);
    }

    @Test
    void throttlingIsWaitedOutButNotForEver() {
        server.throttled.set(2);
        assertThat(Publisher.publish(wiki(environment()), List.of(FIRST))).isTrue();
        server.throttled.set(100);
        assertThatThrownBy(() -> Publisher.publish(wiki(environment()), List.of(FIRST)))
                .hasMessageContainingAll("HTTP 429", "later");
        assertThat(server.throttled).hasValue(96);
    }

    @Test
    void aServerThatEchoesTheCredentialsDoesNotGetThemPrinted() {
        Map<String, String> wrong = new HashMap<>(environment());
        wrong.put(Credentials.TOKEN, "expired");
        assertThatThrownBy(() -> wiki(wrong).prepare(List.of(FIRST)))
                .hasMessageContainingAll("HTTP 401", " ***\"", Credentials.TOKEN);
    }
}

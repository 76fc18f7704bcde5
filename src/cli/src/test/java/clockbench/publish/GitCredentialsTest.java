package clockbench.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clockbench.Fixtures;
import clockbench.cli.Cli;
import clockbench.publish.merge.Publications;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GitCredentialsTest {
    @TempDir
    Path folder;

    @Test
    @Tag("process")
    void theTokenReachesAnHttpRemoteFromTheEnvironment() throws IOException {
        List<String> offered = new CopyOnWriteArrayList<>();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            offered.addAll(exchange.getRequestHeaders().getOrDefault("Authorization", List.of()));
            exchange.getResponseHeaders().set("WWW-Authenticate", "Basic realm=\"wiki\"");
            exchange.sendResponseHeaders(401, -1);
        });
        server.start();
        Credentials credentials = new Credentials(Map.of(Credentials.USER, "bot", Credentials.TOKEN, "a$b 'c"));
        try (Wiki wiki =
                new GitWiki("http://127.0.0.1:" + server.getAddress().getPort() + "/w.git", "P", credentials)) {
            assertThatThrownBy(() -> wiki.prepare(Publications.of(Fixtures.run("a", 25))))
                    .hasMessageContaining("cannot clone");
        } finally {
            server.stop(0);
        }
        assertThat(offered).contains("Basic " + credentials.basic());
    }

    @Test
    void credentialsInTheUrlAndPathsInTheTitleAreRefused() {
        Path run = Fixtures.save(folder, Fixtures.run("a", 25));
        assertThat(Cli.refused("publish", "git", "--url", "https://u:s3cret@127.0.0.1/w.git", "--page", "P", run))
                .contains("process list")
                .doesNotContain("s3cret");
        assertThat(Cli.refused("publish", "git", "--url", folder, "--page", "../P", run))
                .contains("file name");
    }
}

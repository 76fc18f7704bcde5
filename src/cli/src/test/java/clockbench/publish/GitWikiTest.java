package clockbench.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clockbench.Ended;
import clockbench.Fixtures;
import clockbench.cli.Cli;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** On a real bare repository, with no git identity configured and an unusual default branch. */
class GitWikiTest extends WikiContract {
    @BeforeEach
    void makeRemote() {
        git("init", "--quiet", "--bare", "--initial-branch=trunk", url());
    }

    private String git(Object... arguments) {
        return Ended.process(
                        environment(),
                        Stream.concat(
                                        Stream.of("git", "-c", "user.name=t", "-c", "user.email=t@localhost"),
                                        Stream.of(arguments))
                                .toArray())
                .ok();
    }

    /** Finds a file by its ending, since this JVM may be unable to spell its name. */
    private String file(String ending) {
        return git("-C", url(), "ls-tree", "trunk")
                .lines()
                .filter(line -> line.contains(ending))
                .map(line -> git("-C", url(), "cat-file", "blob", line.split("\\s")[2]))
                .findFirst()
                .orElseThrow();
    }

    private void hook(String script) throws IOException {
        assertThat(Files.writeString(Path.of(url(), "hooks/pre-receive"), "#!/bin/sh\n" + script)
                        .toFile()
                        .setExecutable(true))
                .isTrue();
    }

    @Test
    void aRepositoryMayBeNamedByARelativePath() throws Exception {
        Path inside = Files.createSymbolicLink(
                Path.of("../../target", folder.getFileName().toString()), Path.of(url()));
        try {
            Cli.run("publish", "git", "--url", inside, "--page", "Clocks", Fixtures.save(folder, FIRST))
                    .ok();
        } finally {
            Files.delete(inside);
        }
        assertThat(csv()).contains(FIRST.id());
    }

    @Override
    String kind() {
        return "git";
    }

    @Override
    String url() {
        return folder.resolve("wiki.git").toString();
    }

    @Override
    Map<String, String> environment() {
        return Map.of("GIT_CONFIG_GLOBAL", "/dev/null", "GIT_CONFIG_NOSYSTEM", "1");
    }

    @Override
    String page() {
        return file(".md");
    }

    @Override
    String csv() {
        return file(".csv");
    }

    @Override
    Object history() {
        return git("-C", url(), "for-each-ref");
    }

    @Override
    void editByHand(String page) throws IOException {
        Path clone = folder.resolve("by-hand");
        git("clone", "--quiet", url(), clone);
        Ended.process(
                        Map.of(),
                        "sh",
                        "-c",
                        "cp \"$0\" \"$1\"/*.md",
                        Files.writeString(folder.resolve("edited"), page),
                        clone)
                .ok();
        git("-C", clone, "commit", "--quiet", "-am", "Edit");
        git("-C", clone, "push", "--quiet");
    }

    @Test
    void aPushThatLosesARaceIsMadeAgainOnTopOfTheWinner() throws IOException {
        publish(FIRST).ok();
        hook("""
                rm hooks/pre-receive
                unset GIT_QUARANTINE_PATH GIT_OBJECT_DIRECTORY GIT_ALTERNATE_OBJECT_DIRECTORIES
                git update-ref refs/heads/trunk $(git -c user.name=t -c user.email=t@localhost commit-tree -p trunk -m Rival 'trunk^{tree}')
                """);
        publish(Fixtures.run("second", 30)).ok();
        assertThat(git("-C", url(), "log", "--format=%s").lines())
                .containsExactly("Update clockbench results", "Rival", "Update clockbench results");
        assertThat(page()).containsPattern("!\\[.*]\\(Clocks-%26-%C3%BC-.*\\.svg\\)");
        assertThat(file(".svg")).contains("<circle", "second");
    }

    @Test
    void aRejectedPushSaysWhatToDoAndHidesTheToken() throws IOException {
        hook("echo \"no writes with $CLOCKBENCH_WIKI_TOKEN\"; exit 1");
        Ended ended = publish(Map.of(Credentials.TOKEN, "s3cret"), FIRST);
        assertThat(ended.status()).isEqualTo(3);
        assertThat(ended.err()).contains("no writes with ***", "may write").doesNotContain("s3cret");
    }

    @Test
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
            assertThatThrownBy(() -> wiki.prepare(List.of(FIRST))).hasMessageContaining("cannot clone");
        } finally {
            server.stop(0);
        }
        assertThat(offered).contains("Basic " + credentials.basic());
    }

    @Test
    void credentialsInTheUrlAndPathsInTheTitleAreRefused() {
        Path run = Fixtures.save(folder, FIRST);
        assertThat(Cli.refused("publish", "git", "--url", "https://u:s3cret@127.0.0.1/w.git", "--page", "P", run))
                .contains("process list")
                .doesNotContain("s3cret");
        assertThat(Cli.refused("publish", "git", "--url", url(), "--page", "../P", run))
                .contains("file name");
    }
}

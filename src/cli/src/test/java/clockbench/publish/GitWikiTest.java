package clockbench.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clockbench.Ended;
import clockbench.Fixtures;
import clockbench.cli.Cli;
import clockbench.cli.Main;
import clockbench.io.AtomicFile;
import clockbench.io.TextFile;
import clockbench.publish.merge.Publications;
import clockbench.result.store.SummaryWriter;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** On a real bare repository, with no git identity configured and an unusual default branch. */
class GitWikiTest extends LosesNothingContract {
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
    void aPushThatLosesARaceBehindABannerIsMadeAgainOnTopOfTheWinner() throws IOException {
        title = "Clocks & ü 1";
        publish(FIRST).ok();
        hook("""
                rm hooks/pre-receive
                yes 'Authorised use only.' | head -50
                unset GIT_QUARANTINE_PATH GIT_OBJECT_DIRECTORY GIT_ALTERNATE_OBJECT_DIRECTORIES
                git update-ref refs/heads/trunk $(git -c user.name=t -c user.email=t@localhost commit-tree -p trunk -m Rival 'trunk^{tree}')
                """);
        publish(Fixtures.run("second", 30)).ok();
        assertThat(git("-C", url(), "log", "--format=%s").lines())
                .containsExactly(
                        "Add clockbench results for second", "Rival", "Add clockbench results for " + FIRST.label());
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

    @Override
    Wiki wiki() {
        return new GitWiki(url(), title, new Credentials(Map.of()));
    }

    @Override
    void editCsvByHand(String csv) throws IOException {
        commit(Map.of(title + ".csv", csv));
    }

    @Override
    void storePageOf(Path release) throws IOException {
        commit(Map.of(
                title + ".md", TextFile.read(release.resolve("git.txt")),
                title + ".csv", TextFile.read(release.resolve("summary.csv")),
                title + ".svg", TextFile.read(release.resolve("chart.svg"))));
    }

    @Override
    String lastSummary() {
        return git("-C", url(), "log", "-1", "--format=%s").strip();
    }

    private void commit(Map<String, String> files) throws IOException {
        Path clone = Files.createTempDirectory(folder, "clone");
        git("clone", "--quiet", url(), clone);
        files.forEach((name, text) -> AtomicFile.write(clone.resolve(name), text));
        git("-C", clone, "add", "--all");
        git("-C", clone, "commit", "--quiet", "-m", "Edit");
        git("-C", clone, "push", "--quiet", "origin", "HEAD:trunk");
    }

    private String show(String file) {
        return git("-C", url(), "show", "trunk:" + file);
    }

    @Test
    void somebodysOwnPictureIsLeftAloneAndTheFirstReleasesChartIsNot() throws IOException {
        storePageOf(FIRST_RELEASE);
        send(OLD);
        String drawnOn = show(title + ".svg").replace("<rect", "<text>look here</text><rect");
        assertThat(drawnOn).contains(">old<");
        commit(Map.of(title + ".svg", drawnOn));

        send(NEW);

        assertThat(show(title + ".svg")).isEqualTo(drawnOn);
        assertThat(show(title + "-chart.svg")).contains(">new<");
        assertThat(page()).contains("-chart.svg)");
    }

    @Test
    void withNoNameLeftForTheChartNothingIsWritten() throws Exception {
        commit(Map.of(title + ".svg", "<svg/>", title + "-chart.svg", "<svg/>"));

        assertRefused(Publications.of(OLD, NEW), "somebody's own pictures");
    }

    @Test
    void aWikiThatChecksOutCrlfIsUpToDateAfterOnePush() throws IOException {
        commit(Map.of(".gitattributes", "* text eol=crlf\n"));

        assertThat(List.of(send(OLD), send(NEW), send(NEW))).containsExactly(true, true, false);
        assertThat(git("-C", url(), "rev-list", "trunk")).hasLineCount(3);
    }

    @Test
    void aCsvKeepsTheMarkAndTheLineEndsOfItsSpreadsheet() throws IOException {
        String saved = "\uFEFF" + SummaryWriter.write(List.of(OLD)).replace("\n", "\r\n");
        editCsvByHand(saved);

        send(NEW);

        assertThat(csv()).startsWith(saved).contains(NEW.id()).doesNotContainPattern("[^\r]\n");
    }

    @Test
    @Tag("slow")
    void aCsvThatWouldOutgrowWhatCanBeReadIsNotPushed() throws Exception {
        String rows = SummaryWriter.write(List.of(OLD));
        editCsvByHand(("x".repeat(99) + "\n").repeat((TextFile.MAX_BYTES - rows.length()) / 100) + rows);

        assertRefused(Publications.of(NEW), "past the limit of 65536 KB", "new page");
    }

    @Test
    void aTitleWithSlashesPutsThePageAndItsFilesInAFolder() throws Exception {
        title = "Platform team/Clocks";

        assertThat(List.of(send(OLD), send(NEW), send(NEW))).containsExactly(true, true, false);

        assertThat(show("Platform-team/Clocks.md")).contains("(Clocks.svg)", "(Clocks.csv)");
        assertThat(show("Platform-team/Clocks.csv")).contains(OLD.id(), NEW.id());
        assertThat(GitWiki.link("git@github.com:o/r.wiki.git", "A&B/C.svg")).isEqualTo("A%26B/C.svg");
        title = "Platform-team/Clocks.md/More";
        assertRefused(Publications.of(OLD), "is a file");
        for (String bad : List.of("/P", "P/", "a//P", "a/../P", ".git/P")) {
            title = bad;
            assertRefused(Publications.of(OLD), "file name");
        }
    }

    @Test
    void aBannerIsNoReasonToPushAgainAndDoesNotHideTheRealOne() throws IOException {
        hook("echo >>tries; yes 'Always fetch first.' | head -50; echo 'The wiki is frozen.'; exit 1");

        assertThatThrownBy(() -> send(OLD)).hasMessageContaining("The wiki is frozen.");
        assertThat(Path.of(url(), "tries")).hasSize(1);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void afterTermThePushDoesNotLandAndTheCloneIsGone() throws IOException {
        Path temporary = Files.createDirectory(folder.resolve("tmp"));
        // The hook ends the JVM above it, and would then accept the push.
        hook("""
                echo $$ >hook.pid
                pid=$$
                until [ "$(cat /proc/$pid/comm)" = java ]; do pid=$(cut -d' ' -f4 /proc/$pid/stat); done
                kill -TERM $pid
                sleep 20
                """);

        Ended ended = Ended.java(environment(), publishInAJvm(temporary, Fixtures.save(folder, OLD)));

        assertThat(ended).isEqualTo(new Ended(143, "", ""));
        assertThat(temporary).isEmptyDirectory();
        Path command =
                Path.of("/proc", Files.readString(Path.of(url(), "hook.pid")).strip(), "exe");
        assertThat(Files.exists(command)).as("the hook still runs").isFalse();
        assertThat(history()).isEqualTo("");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aKilledPublishsFolderIsRemovedByTheNextButNotALiveOnes() throws Exception {
        Path temporary = Files.createDirectory(folder.resolve("tmp"));
        Object[] publish = publishInAJvm(temporary, Fixtures.save(folder, OLD));
        hook("""
                rm hooks/pre-receive
                pid=$$
                until [ "$(cat /proc/$pid/comm)" = java ]; do pid=$(cut -d' ' -f4 /proc/$pid/stat); done
                kill -KILL $pid
                exit 1
                """);
        assertThat(Ended.java(environment(), publish).status()).isEqualTo(137);
        assertThat(temporary.toFile().list()).hasSize(1);

        Path live = Files.createDirectory(temporary.resolve("clockbench-scratch1"));
        try (FileChannel lock = FileChannel.open(Files.createFile(live.resolve("lock")), StandardOpenOption.WRITE)) {
            lock.lock();
            Ended.java(environment(), publish).ok();
        }

        assertThat(temporary.toFile().list()).containsExactly("clockbench-scratch1");
    }

    @Test
    void thePageRemembersItsMarginsAndForgetsOneThatIsBlank() {
        Path runs = Fixtures.save(folder, OLD, NEW);
        Function<List<String>, String> pageAfter = options -> {
            Cli.run(Stream.concat(Stream.of("publish", "git", "--url", url(), "--page", title, runs), options.stream())
                            .toArray())
                    .ok();
            return page();
        };

        assertThat(pageAfter.apply(List.of("--baseline", "old", "--margin", "400%", "--floor-ns", "100")))
                .doesNotContain("avoid new");
        assertThat(pageAfter.apply(List.of("--margin", "", "--profile", "")))
                .doesNotContain("avoid new", "clockbench:margin");
        assertThat(pageAfter.apply(List.of("--floor-ns", ""))).contains("avoid new");
    }

    @Test
    void aPipedCsvKeepsItsOwnColumns() {
        String csv = "run,clocksource,benchmark,threads,ns_per_op,Owner\nr1,tsc,nanoTime,1,25,ops\n";

        Stream<Object> piping = Stream.of(
                "sh",
                "-c",
                "printf %s \"$0\" | \"$@\"",
                csv,
                Path.of(System.getProperty("java.home"), "bin/java"),
                "-cp",
                System.getProperty("java.class.path"));
        Ended.process(
                        environment(),
                        Stream.concat(piping, Stream.of(publishInAJvm(folder, "-")))
                                .toArray())
                .ok();

        assertThat(csv()).contains(",Owner\n").endsWith(",ops\n");
    }

    @Test
    void aChartThatThePageNoLongerShowsIsRemoved() {
        send(OLD, NEW);
        assertThat(file(".svg")).contains(">new<");

        send(Publications.replacing(withIdOf(NEW, Fixtures.run("new", 31))));

        assertThat(git("-C", url(), "ls-tree", "trunk")).doesNotContain(".svg");
    }

    private Object[] publishInAJvm(Path temporary, Object input) {
        return new Object[] {
            "-Djava.io.tmpdir=" + temporary,
            "-XX:TieredStopAtLevel=1",
            Main.class.getName(),
            "publish",
            "git",
            "--url",
            url(),
            "--page",
            title,
            input
        };
    }
}

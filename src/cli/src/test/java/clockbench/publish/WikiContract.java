package clockbench.publish;

import static clockbench.Fixtures.HOSTILE;
import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Ended;
import clockbench.Fixtures;
import clockbench.cli.Cli;
import clockbench.cli.Main;
import clockbench.io.AtomicFile;
import clockbench.result.Run;
import clockbench.result.store.SummaryReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every kind of wiki must do. Each subclass brings a server. */
@Tag("process")
abstract class WikiContract {
    static final Run FIRST = Fixtures.sweep(HOSTILE + " ~~~~ ]]> <!-- clockbench:end -->", 600, 25);

    @TempDir
    Path folder;

    String title = "Clocks & ü " + UUID.randomUUID();

    abstract String kind();

    abstract String url();

    abstract Map<String, String> environment();

    abstract String page() throws Exception;

    abstract String csv() throws Exception;

    /** Returns something that changes with every write. */
    abstract Object history() throws Exception;

    abstract void editByHand(String page) throws Exception;

    Ended publish(Map<String, String> environment, Run run, String... more) {
        Map<String, String> all = new HashMap<>(environment);
        all.put("LC_ALL", "C.UTF-8");
        // The arguments go through a file: under the C locale, this JVM could not pass a title that is not ASCII.
        Path arguments = folder.resolve(UUID.randomUUID().toString());
        AtomicFile.write(
                arguments,
                Stream.concat(
                                Stream.of(
                                        Main.class.getName(),
                                        "publish",
                                        kind(),
                                        "--url",
                                        url(),
                                        "--page",
                                        title,
                                        Fixtures.save(folder, run)),
                                Stream.of(more))
                        .map(argument -> "\"" + argument + "\"\n")
                        .collect(Collectors.joining()));
        return Ended.java(all, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "@" + arguments);
    }

    Ended publish(Run run, String... more) {
        return publish(environment(), run, more);
    }

    @Test
    void publishingAgainChangesNothingAndANewRunJoinsAroundPeoplesText() throws Exception {
        Object untouched = history();
        assertThat(publish(FIRST, "--dry-run").ok()).contains("would send", "Switch to tsc", "ns_per_op");
        assertThat(history()).isEqualTo(untouched);

        assertThat(publish(FIRST).ok()).startsWith("Published 1 run");
        Object published = history();
        assertThat(publish(FIRST).ok()).contains("already up to date");
        assertThat(history()).isEqualTo(published).isNotEqualTo(untouched);

        editByHand("<p>Why we migrate.</p>\n" + page() + "\n<p>Ask the platform team.</p>");
        Run second = Fixtures.run("second", 35);
        publish(second).ok();
        assertThat(page())
                .startsWith("<p>Why we migrate.</p>")
                .endsWith("<p>Ask the platform team.</p>")
                .containsOnlyOnce("2 machines, 2 runs");
        assertThat(SummaryReader.read("wiki", csv())).containsExactlyInAnyOrder(FIRST, second);
    }

    @Test
    void jobsPublishingAtOnceLoseNothingAndTheCsvComparesWhenFetchedBack() throws Exception {
        List<Run> runs = IntStream.range(0, 3)
                .mapToObj(i -> Fixtures.run("job" + i, 30 + 30 * i))
                .toList();
        runs.stream()
                .map(run -> CompletableFuture.supplyAsync(() -> publish(run), task -> new Thread(task).start()))
                .toList()
                .forEach(job -> job.join().ok());
        assertThat(page()).contains("job0", "job1", "job2");
        assertThat(SummaryReader.read("wiki", csv())).containsExactlyInAnyOrderElementsOf(runs);
        assertThat(Cli.run(
                                "compare",
                                Fixtures.save(folder, runs.get(0)),
                                Files.writeString(folder.resolve("fetched.csv"), csv()))
                        .ok())
                .contains("job2 is slower than job0");
    }
}

package clockbench.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clockbench.Fixtures;
import clockbench.error.BadInputException;
import clockbench.io.TextFile;
import clockbench.result.QuietCost;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.store.SummaryReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What people and other releases put on a wiki outlasts a publish, or stops it. These run in this JVM, to be quick. */
abstract class LosesNothingContract extends WikiContract {
    static final Path FIRST_RELEASE = Fixtures.RESOURCES.resolve("first-release-pages");
    static final Path SECOND_RELEASE = Fixtures.RESOURCES.resolve("second-release-pages");
    static final Run OLD = Fixtures.run("old", 30);
    static final Run NEW = Fixtures.run("new", 90);

    abstract Wiki wiki();

    abstract void editCsvByHand(String csv) throws Exception;

    /** Stores the page that an earlier release published, with its CSV. */
    abstract void storePageOf(Path release) throws Exception;

    abstract String lastSummary() throws Exception;

    /** This JVM may be unable to name a file with the usual title. */
    @BeforeEach
    void usePlainTitle(TestInfo test) {
        if (test.getTestMethod().orElseThrow().getDeclaringClass() != WikiContract.class) {
            title = "Clocks" + UUID.randomUUID();
        }
    }

    boolean send(Publication publication) {
        try (Wiki wiki = wiki()) {
            return Publisher.publish(wiki, publication);
        }
    }

    boolean send(Run... runs) {
        return send(Publication.of(runs));
    }

    void assertRefused(Publication publication, String... words) throws Exception {
        Object before = history();
        assertThatThrownBy(() -> send(publication))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(words);
        assertThat(history()).isEqualTo(before);
    }

    static Run withIdOf(Run known, Run run) {
        return new Run(known.id(), run.label(), run.started(), true, run.host(), run.sources(), List.of());
    }

    @Test
    void aTitleAColumnAndAnEditedCellOutlastThePublishingOfNewRunsAndOfTheSameOnes() throws Exception {
        send(OLD);
        String edited = "Reviewed in March\n"
                + csv().strip()
                        .replace("Test CPU", "Rack 4")
                        .replace("\n", ",ticket\n")
                        .replaceFirst(",ticket", ",Owner")
                + ",\"ops, dev\"";
        editCsvByHand(edited + "\n");

        send(OLD, NEW);

        assertThat(csv()).startsWith(edited + "\n");
        assertThat(SummaryReader.read("wiki", csv())).extracting(Run::label).containsExactly("old", "new");
        assertThat(lastSummary()).isEqualTo("Add clockbench results for new");
        assertThat(send(OLD, NEW)).isFalse();
    }

    @Test
    void anEmptiedCsvStopsThePublish() throws Exception {
        send(OLD);
        editCsvByHand("");

        assertRefused(Publication.of(NEW), "is empty or gone", "restore it");
    }

    @Test
    void anotherRunWithAKnownIdIsRefusedAndSoIsACorrectedLabelUntilItIsMeant() throws Exception {
        send(new Publication(List.of(OLD, NEW), List.of(), "old", false));
        Run corrected = withIdOf(OLD, Fixtures.run("m5", 30));

        assertRefused(Publication.of(withIdOf(OLD, Fixtures.run("old", 600))), OLD.id(), "30.0 ns in one and 600.0");
        assertRefused(Publication.of(corrected), "'old'", "'m5'", "--replace");
        send(new Publication(List.of(corrected), List.of(), null, true));

        assertThat(SummaryReader.read("wiki", csv())).containsExactly(corrected, NEW);
        assertThat(page()).contains("new (3.00x) is worse than m5.");
    }

    @Test
    void thePageRemembersItsBaselineUntilItIsToldToForget() throws Exception {
        Run odd = Fixtures.run("z --> ü", 60);
        send(new Publication(List.of(OLD, odd), List.of(), odd.label(), false));

        send(NEW);
        assertThat(page()).contains("new (1.50x) is worse than z");
        assertRefused(new Publication(List.of(NEW), List.of(), "typo", false), "'typo'", "new, old and z");

        send(new Publication(List.of(NEW), List.of(), "", false));
        assertThat(page()).contains("worse than old (the best)").doesNotContainPattern("clockbench.baseline");
    }

    @Test
    void aPageOfTheFirstReleaseTakesANewRunAndKeepsItsOwn() throws Exception {
        storePageOf(FIRST_RELEASE);
        String stored = TextFile.read(FIRST_RELEASE.resolve("summary.csv"));
        Run quiet = Fixtures.run(
                "new",
                new Row(
                        "nanoTime",
                        1,
                        Fixtures.around(40),
                        OptionalInt.of(6),
                        null,
                        "",
                        new QuietCost(31, 0.01),
                        null,
                        null));

        send(quiet);

        assertThat(SummaryReader.read("wiki", csv()))
                .startsWith(SummaryReader.read("old", stored).toArray(Run[]::new))
                .endsWith(quiet)
                .hasSize(3);
        assertThat(csv()).containsSubsequence(stored.split("\n"));
        assertThat(page())
                .containsOnlyOnce("The cost of reading the time")
                .contains("3 machines, 3 runs", "old-b (20.0x)");
    }

    /** The pages are as commits 2292227 and eca0588 published them. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anEarlierReleasesCsvTakesTheNewColumnsAndKeepsEveryCell(boolean first) throws Exception {
        Path release = first ? FIRST_RELEASE : SECOND_RELEASE;
        storePageOf(release);
        String stored = TextFile.read(release.resolve("summary.csv"));
        List<Run> all = new ArrayList<>(SummaryReader.read("old", stored));
        all.addAll(SummaryReader.read("new", """
                run,label,clocksource,benchmark,threads,ns_per_op,forks,node,mean_ns,mean_error_low,mean_error_high,throttled_percent
                r3,new,tsc,nanoTime,1,40,4,n1,44,0.01,0.02,12
                """));

        assertThat(List.of(send(all.get(2)), send(all.toArray(Run[]::new)))).containsExactly(true, false);

        assertThat(SummaryReader.read("wiki", csv())).isEqualTo(all);
        assertThat(csv()).containsSubsequence(stored.split("\n"));
        assertThat(page()).containsOnlyOnce("The cost of reading the time").contains("old-a", "old-b");
        assertThat(Pattern.compile("clockbench.baseline").matcher(page()).find())
                .isEqualTo(!first);
    }
}

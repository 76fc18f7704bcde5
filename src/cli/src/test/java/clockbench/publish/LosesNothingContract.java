package clockbench.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clockbench.Fixtures;
import clockbench.error.BadInputException;
import clockbench.impact.formats.ProfileFile;
import clockbench.io.TextFile;
import clockbench.publish.merge.PageSettings;
import clockbench.publish.merge.PageSettings.Setting;
import clockbench.publish.merge.Publication;
import clockbench.publish.merge.Publications;
import clockbench.result.FastestIteration;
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
    static final Path THIRD_RELEASE = Fixtures.RESOURCES.resolve("third-release-pages");
    static final String APPLICATION = "What it means for the application";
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
        return send(Publications.of(runs));
    }

    void assertRefused(Publication publication, String... words) throws Exception {
        Object before = history();
        assertThatThrownBy(() -> send(publication))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(words);
        assertThat(history()).isEqualTo(before);
    }

    static Run withIdOf(Run known, Run run) {
        return new Run(
                known.id(), run.label(), run.started(), true, run.host(), run.clocksources(), List.of(), "", List.of());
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
    void aDamagedMarkerStopsThePublish() throws Exception {
        send(OLD);
        editByHand(page().replaceAll("clockbench[:-]end", "gone"));

        assertRefused(Publications.of(NEW), "one end marker");
    }

    @Test
    void anEmptiedCsvStopsThePublish() throws Exception {
        send(OLD);
        editCsvByHand("");

        assertRefused(Publications.of(NEW), "is empty or gone", "restore it");
    }

    @Test
    void anotherRunWithAKnownIdIsRefusedAndSoIsACorrectedLabelUntilItIsMeant() throws Exception {
        send(Publications.against("old", List.of(OLD, NEW)));
        Run corrected = withIdOf(OLD, Fixtures.run("m5", 30));

        assertRefused(Publications.of(withIdOf(OLD, Fixtures.run("old", 600))), OLD.id(), "30.0 ns in one and 600.0");
        assertRefused(Publications.of(corrected), "'old'", "'m5'", "--replace");
        send(Publications.replacing(corrected));

        assertThat(SummaryReader.read("wiki", csv())).containsExactly(corrected, NEW);
        assertThat(page()).contains("Stay on m5, and avoid new");
    }

    @Test
    void thePageRemembersItsBaselineUntilItIsToldToForget() throws Exception {
        Run odd = Fixtures.run("z --> ü", 60);
        send(Publications.against(odd.label(), List.of(OLD, odd)));

        send(NEW);
        assertThat(page()).contains("90.0 ns on new, against 60.0 ns on z");

        send(Publications.against("", List.of(NEW)));
        assertThat(page()).contains("against 30.0 ns on old").doesNotContainPattern("clockbench.baseline");
    }

    @Test
    void aPageOfTheFirstReleaseTakesANewRunAndKeepsItsOwn() throws Exception {
        storePageOf(FIRST_RELEASE);
        String stored = TextFile.read(FIRST_RELEASE.resolve("summary.csv"));
        Run fastest = Fixtures.run(
                "new",
                new Row(
                        "nanoTime",
                        1,
                        Fixtures.around(40),
                        OptionalInt.of(6),
                        null,
                        "",
                        new FastestIteration(31, 0.01, 31),
                        null,
                        null));

        send(fastest);

        assertThat(SummaryReader.read("wiki", csv()))
                .startsWith(SummaryReader.read("old", stored).toArray(Run[]::new))
                .endsWith(fastest)
                .hasSize(3);
        assertThat(csv()).containsSubsequence(stored.split("\n"));
        assertThat(page())
                .containsOnlyOnce("The cost of reading the time")
                .contains("3 machines, 3 runs", "600 ns on old-b");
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

    @Test
    void aCandidateMayComeBeforeItsBaseline() throws Exception {
        List<String> warnings = new ArrayList<>();
        send(new Publication(List.of(NEW), PageSettings.NONE.with(Setting.BASELINE, "Old"), false, warnings::add));
        assertThat(page()).contains("waiting for a run of the baseline, Old");
        assertThat(warnings.get(0)).contains("'Old'", "It has new");

        send(OLD);

        assertThat(page()).contains("Stay on old, and avoid new").doesNotContain("waiting");
    }

    /** The page is as commit 7bca5e2 published it, with a profile, and with a password among one run's options. */
    @Test
    void aPageOfTheThirdReleaseKeepsItsRunsAndItsApplicationButNotItsSecret() throws Exception {
        storePageOf(THIRD_RELEASE);
        String stored = TextFile.read(THIRD_RELEASE.resolve("summary.csv"));
        String profile = ProfileFile.summary(Fixtures.RESOURCES.resolve("profiles/library-prefixes.collapsed"))
                .line();
        assertThat(List.of(page(), stored)).allMatch(text -> text.contains("made-up-secret"));

        assertRefused(Publications.of(OLD), "section on your application", "--profile FILE", "--profile ''");
        send(Publications.with(Setting.PROFILE, profile, List.of(OLD)));
        send(NEW);

        assertThat(page()).contains("old-a", "old-b", APPLICATION).doesNotContain("made-up-secret");
        assertThat(csv())
                .containsSubsequence(stored.replace("made-up-secret", "HIDDEN").split("\n"));
        send(Publications.with(Setting.PROFILE, "", List.of(NEW)));
        assertThat(page()).doesNotContain(APPLICATION).doesNotContainPattern("clockbench.profile");
    }
}

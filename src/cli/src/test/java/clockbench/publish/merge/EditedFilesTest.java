package clockbench.publish.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clockbench.Fixtures;
import clockbench.document.Markup;
import clockbench.io.TextFile;
import clockbench.probe.Probe;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.store.FactsAndOwnTimeTest;
import clockbench.result.store.SummaryReader;
import clockbench.result.store.SummaryWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Summaries that people, spreadsheets and release 1.2 left in an odd state are read, and published, whole. */
class EditedFilesTest {
    private static final Run NEW = Fixtures.run("new", 25);

    private static String file(String name) {
        return TextFile.read(Fixtures.RESOURCES.resolve("edited").resolve(name));
    }

    private static List<Run> read(String text) {
        return SummaryReader.read("the file", text);
    }

    private static MergedRuns merge(String stored, Publication publication) {
        return MergedRuns.of(new MergedRuns.Stored("the CSV", stored, "", PageSettings.NONE), publication);
    }

    @ParameterizedTest
    @CsvSource({"WAHR, FALSCH", "VRAI, FAUX", "ИСТИНА, ЛОЖЬ", "PRAWDA, FAŁSZ", "DOĞRU, YANLIŞ", "TRUE, FALSE"})
    void aSpreadsheetsWordsForTrueAndFalseAreReadInEveryColumn(String yes, String no) {
        Run german = read(file("german-booleans.csv").replace("WAHR", yes).replace("FALSCH", no))
                .get(0);
        String ours = SummaryWriter.write(List.of(FactsAndOwnTimeTest.RUN));

        assertThat(german.active().probes().word(Probe.SYNCHRONIZED)).isEqualTo("false");
        assertThat(german.complete()).isTrue();
        assertThat(read(ours.replace("true", yes).replace("false", no))).containsExactly(FactsAndOwnTimeTest.RUN);
    }

    @Test
    void anUnknownWordForFalseIsRefusedWithItsCause() {
        assertThatThrownBy(() -> read(file("german-booleans.csv").replace("FALSCH", "GEZURRA")))
                .hasMessageContainingAll("line 2: synchronized is 'GEZURRA'", "true or false", "spreadsheet");
    }

    @ParameterizedTest
    @ValueSource(strings = {"# new rack\"", "# new rack", "# a,\"b\" c", ""})
    void aQuoteInACommentHidesNoRow(String lastLine) {
        for (String lineEnd : List.of("\n", "\r\n")) {
            String text = file("quote-in-a-comment.csv")
                    .replace("# new rack\"", lastLine)
                    .replace("\n", lineEnd);

            assertThat(read(text)).extracting(run -> run.active().rows().size()).containsExactly(4, 4);
            assertThat(merge(text, Publications.of(NEW)).csv()).contains("\n# moved,\"these are from the" + lineEnd);
        }
    }

    @Test
    void quotesThatTakeInRowsOutsideACommentAreRefused() {
        assertThatThrownBy(() -> read(file("quote-in-a-comment.csv").replace("# ", "")))
                .hasMessageContaining("line 6: a quoted cell is not closed properly");
    }

    @Test
    void anUnevenGroupOfTheEarlierReleaseHasNoCostAndPublishingKeepsItsFigures() {
        List<Run> runs = read(file("uneven-group.csv"));
        Row group = runs.get(0).active().row("cache", 2).orElseThrow();

        assertThat(group.cost()).isNull();
        assertThat(group.forks()).hasValue(3);
        assertThat(group.note()).contains("@Group", "measure it again", "steady state");
        assertThat(runs.get(0).active().row("add", 1).orElseThrow().median().value())
                .isEqualTo(504.2359);

        MergedRuns page = merge("", Publications.of(runs));
        assertThat(page.runs()).isEqualTo(runs);
        assertThat(page.csv()).contains("unused_mean_ns", "9576.3760,8674.0804,10572.5302", "319.3166,0.5650,0.1941");
        assertThat(merge(page.csv(), Publications.of(runs)).changed()).isFalse();
    }

    @Test
    void aMeanThatIsTooLowOnOneThreadIsStillRefused() {
        assertThatThrownBy(() -> read(file("uneven-group.csv").replace(",cache,2,", ",cache,1,")))
                .hasMessageContaining("line 4: mean_ns");
    }

    @Test
    void spoiltOwnTimeIsPublishedAsUnused() {
        String spoilt = SummaryWriter.write(List.of(FactsAndOwnTimeTest.RUN)).replace(",290.0000,", ",2900000,");

        MergedRuns page = merge("", Publications.of(read(spoilt)));

        assertThat(page.csv()).contains("unused_wait_ns", ",2900000,");
        assertThat(page.runs().get(0).active().rows().get(0).own()).isNull();
    }

    /** Release 1.2.0 published a run of its own to this page, and then one with columns that it does not know. */
    @Test
    void aPageThatTwoReleasesShareKeepsTheRunsOfBoth() {
        String stored = file("page-published-by-1.2.csv");
        List<Run> runs = read(stored);

        assertThat(runs).extracting(Run::wasBusy).containsExactly(false, true);
        assertThat(runs.get(0).active().rows())
                .allMatch(row -> row.own() == null && row.facts().builtIn());
        assertThat(runs.get(1).active().rows())
                .allMatch(row -> row.own() != null && row.facts().mode().equals("avgt"));
        assertThat(merge(stored, Publications.of(runs)).changed()).isFalse();

        MergedRuns page = merge(stored, Publications.of(FactsAndOwnTimeTest.RUN));
        assertThat(page.csv()).containsSubsequence(stored.lines().toList());
        assertThat(page.runs()).containsAll(runs).contains(FactsAndOwnTimeTest.RUN);
    }

    static Stream<UnaryOperator<String>> waysToCommentOut() {
        return Stream.of(
                row -> row,
                row -> row.replace("#", "# old: "),
                row -> row.replace("#", "#,"),
                row -> row.replace("\"'-Dconn=S3cretB\"", "-Dconn=S3cretB"),
                row -> row.replace("-Dconn=S3cretB", "-Xmx1g -agentlib:db=a,S3cretB -Dx=\"\"a S3cretB\"\" -ea"),
                row -> row.substring(0, row.indexOf("B\",") + 1),
                row -> '"' + row.replace("\"", "\"\"") + '"');
    }

    @ParameterizedTest
    @MethodSource("waysToCommentOut")
    void aCommentedRowStaysWithoutItsSecret(UnaryOperator<String> way) {
        List<String> lines = file("secret-in-a-comment.csv").lines().toList();
        String comment = way.apply(lines.get(1));
        // A row that a spreadsheet quoted whole counts as a comment only above the header.
        List<String> layouts = new ArrayList<>(List.of(String.join("\n", comment, lines.get(0), lines.get(2), "")));
        if (comment.startsWith("#") && !comment.startsWith("#,")) {
            layouts.add(String.join("\n", lines.get(0), comment, lines.get(2), ""));
        }
        for (String stored : layouts) {
            List<String> warnings = new ArrayList<>();
            Publication publication = new Publication(List.of(NEW), PageSettings.NONE, false, warnings::add);

            String csv = merge(stored, publication).csv();

            assertThat(csv)
                    .contains(comment.substring(0, comment.indexOf("0.1511")), "=HIDDEN")
                    .doesNotContain("S3cretB");
            assertThat(merge(csv, publication).changed()).isFalse();
            assertThat(warnings).singleElement().asString().contains("history");
        }
    }

    @Test
    void aCommentWithoutSecretsKeepsItsText() {
        String stored = file("secret-in-a-comment.csv").replace("S3cretB", "HIDDEN") + "# a,@bob,-ish,-4.5,b=c,d,e\n";

        assertThat(merge(stored, Publications.of(NEW)).csv())
                .contains("\"'-Dconn=HIDDEN\",compiler", "# a,@bob,-ish,-4.5,b=c,d,e\n");
    }

    @Test
    void noControlCharacterOfALabelReachesAPage() {
        String label = "m5\u001b[2J\u0007\u009b\u202e\u2028\t.large";
        Run run = read("run,label,clocksource,benchmark,threads,ns_per_op\nr1,\"" + label + "\",tsc,nanoTime,1,25\n")
                .get(0);

        MergedRuns page = merge("", Publications.against("old" + label, List.of(run)));

        assertThat(run.label()).isEqualTo("m5 [2J .large");
        assertThat(List.of(
                        page.csv(),
                        page.summary(),
                        page.settings().toString(),
                        Markup.markdown().render(page.report())))
                .allSatisfy(sent -> assertThat(sent).doesNotContainPattern("[\\p{Cc}\\p{Cf}\\p{Zl}&&[^\\n]]"));
    }
}

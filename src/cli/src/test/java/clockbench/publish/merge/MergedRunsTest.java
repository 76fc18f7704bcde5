package clockbench.publish.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clockbench.Fixtures;
import clockbench.csv.CsvWriter;
import clockbench.document.Markup;
import clockbench.host.Fact;
import clockbench.result.DistinctRuns;
import clockbench.result.Run;
import clockbench.result.store.ResultFiles;
import clockbench.result.store.SummaryReader;
import clockbench.result.store.SummaryWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** New runs in a CSV as spreadsheets and people leave it. */
class MergedRunsTest {
    private static final Run NEW = Fixtures.sweep(Fixtures.HOSTILE, 600.5, 25.25);
    private static final String HEADER = "Run,Label,Clocksource,Benchmark,Threads,ns per op,Owner";
    private static final String ROW = "r1,old,tsc,nanoTime,1,30.5,ops";

    private static MergedRuns merge(String stored, Publication publication) {
        return MergedRuns.of(new MergedRuns.Stored("the CSV", stored, "", PageSettings.NONE), publication);
    }

    static Stream<String> layouts() {
        String plain = HEADER + "\n" + ROW + "\n";
        return Stream.of(
                plain,
                plain.strip(),
                plain.replace("\n", "\r\n"),
                plain.replace(',', '\t'),
                plain.replace(',', ';').replace('.', ','),
                "Costs,,\n\n" + HEADER + "\n,,,,,,\n" + ROW + ",,\n\n",
                HEADER + ",,More\n" + ROW + ",beside\n",
                plain + "Later\n" + HEADER + "\n" + ROW.replace("r1", "r2") + "\n",
                plain + "# Checked by ops, in March, on rack 4, twice, by hand\n",
                HEADER + "\nThe old fleet\n" + ROW + "\nTotal,,,,1,=SUM(F2:F3),\n,,,Average,,30.5,\nAsk ops",
                "```\n" + plain + "```\n",
                ("|" + HEADER + "|\n|---,---,---,---,---,---,---|\n|" + ROW + "|\n").replace(",", " | "));
    }

    @ParameterizedTest
    @MethodSource("layouts")
    void everyStoredCellStaysAndTheNewRunReadsBack(String stored) {
        MergedRuns merged = merge(stored, Publications.of(NEW));

        assertThat(merged.csv()).containsSubsequence(stored.strip().split(",*\r?\n"));
        assertThat(merged.runs())
                .containsAll(SummaryReader.read("stored", stored))
                .contains(NEW);
        assertThat(merge(merged.csv().stripTrailing(), Publications.of(NEW)).changed())
                .isFalse();
    }

    @Test
    void newNumbersFollowAFilesDecimalCommas() {
        assertThat(merge((HEADER + "\n" + ROW).replace(',', ';').replace('.', ','), Publications.of(NEW))
                        .csv())
                .contains("600,5000")
                .doesNotContain("600.5");
    }

    @Test
    void aLaterReleasesColumnsComeWithItsRunsAndAFormulaStaysText() {
        String later = HEADER + ",Watts\n" + ROW.replace("ops", "=1+1") + ",-4.5\n";
        Publication publication = Publications.of(SummaryReader.read("later", later));

        assertThat(merge(SummaryWriter.write(List.of(NEW)), publication).csv())
                .contains("format_version,Owner,Watts\n")
                .endsWith(",1,\"'=1+1\",-4.5\n");
    }

    @Test
    void aFinishedRunTakesThePlaceOfItsEarlierCopyAndKeepsWhatPeopleTyped() {
        String header = HEADER + ",forks,complete,warnings,note,cpu\n";
        String stored = header + ROW + ",2,false,Incomplete.,checked,Rack 4\n";
        Run finished = SummaryReader.read("finished", header + "r1,old,tsc,nanoTime,1,28,,6,true,,,EPYC\n")
                .get(0);

        MergedRuns merged = merge(stored, Publications.of(finished));

        assertThat(merged.csv()).contains("r1,old,tsc,nanoTime,1,28.0000,ops,6,true,,checked,Rack 4");
        assertThat(merged.summary()).isEqualTo("Update clockbench results for old");
        assertThat(merge(
                                merged.csv(),
                                Publications.of(
                                        SummaryReader.read("stored", stored).get(0)))
                        .changed())
                .isFalse();
    }

    @Test
    void aLabelThatNoWikiStoresAsItIsCanBePublishedTwice() {
        Run odd = Fixtures.run("u\u0308\u0001\r\nx", 25);

        assertThat(merge(merge("", Publications.of(odd)).csv(), Publications.of(odd))
                        .changed())
                .isFalse();
        assertThat(merge(SummaryWriter.write(List.of(odd)), Publications.of(odd))
                        .changed())
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"\u0001", "\u001b \u0000", " ", "\u00a0", "\u200b", "\ufeff", "\uffff"})
    void nothingUnseenBeforeAnEqualsSignMakesAFormula(String unseen) {
        String other = HEADER + "\n" + ROW.replace("ops", '"' + unseen + "=2+2\"") + "\n";
        Run labelled = Fixtures.run(unseen + "=1+1", 25);
        Publication publication = Publications.of(
                List.of(labelled, SummaryReader.read("other", other).get(0)));

        String csv = merge("", publication).csv();

        assertThat(csv).containsPattern(",\"'[^,]*=1\\+1\",").containsPattern(",\"'[^,]*=2\\+2\"");
        assertThat(merge(csv, publication).changed()).isFalse();
        assertThat(SummaryWriter.write(List.of(labelled))).containsPattern(",\"'[^,]*=1\\+1\",");
    }

    @Test
    void aFinishedRunKeepsACorrectedNodeButNotTheThrottlingOfItsEarlierCopy() {
        String header = HEADER + ",forks,complete,node,throttled_percent\n";
        Run finished =
                SummaryReader.read("finished", header + ROW + ",6,true,n1,35\n").get(0);

        Run merged = merge(header + ROW + ",2,false,N1,0\n", Publications.of(finished))
                .runs()
                .get(0);

        assertThat(merged.host().facts()).containsEntry(Fact.NODE, "N1").containsEntry(Fact.THROTTLED_PERCENT, "35");
    }

    @Test
    void podsLogsAreMergedWithTheColumnsOfALaterRelease(@TempDir Path folder) throws IOException {
        String log = Stream.of(
                        "Start of run r1 on n1.",
                        "run,label,clocksource,benchmark,threads,ns_per_op,watts",
                        ROW,
                        "End of run r1: 1 row.")
                .map(line -> "[pod/a/clockbench] " + line + "\n")
                .collect(Collectors.joining());
        List<Run> runs = ResultFiles.read(Files.writeString(folder.resolve("pods.log"), log));

        assertThat(merge(SummaryWriter.write(List.of(NEW)), Publications.of(runs))
                        .csv())
                .contains("format_version,watts\n")
                .endsWith(",1,ops\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"n2,31", "n1,62"})
    void oneIdWithAnotherNodeOrMeanIsAnotherRun(String cells) {
        String start = HEADER + ",node,mean_ns\n" + ROW + ",";
        Publication other = Publications.of(
                SummaryReader.read("other", start + cells + "\n").get(0));

        assertThatThrownBy(() -> merge(start + "n1,31\n", other))
                .hasMessageContaining("already has a run with the id r1");
        assertThat(merge(HEADER + "\n" + ROW + "\n", other).runs()).isEqualTo(other.runs());
    }

    @Test
    void newRunsGoAboveTheTotalsAndACommentStaysAmongItsRunsRows() {
        String rows = ROW + "\n# noisy\n" + ROW.replace("nanoTime", "instantNow") + "\n";
        Run corrected = SummaryReader.read("new", HEADER + "\n" + rows.replace("old", "m5"))
                .get(0);

        String csv = merge(HEADER + "\n" + rows + "Total,,,,2,61,\n", Publications.replacing(corrected))
                .csv();

        assertThat(merge(csv, Publications.of(NEW)).csv())
                .containsSubsequence(
                        "r1,m5,tsc,nanoTime", "\n# noisy\n", "r1,m5,tsc,instantNow", NEW.id(), "\nTotal,,,,2,61,");
    }

    @Test
    void twoCopiesOfARunBringTheColumnsOfBoth() {
        List<Run> copies = DistinctRuns.of(Stream.of(HEADER, HEADER.replace("Owner", "Team"))
                .flatMap(header -> SummaryReader.read("copy", header + "\n" + ROW + "\n").stream()));

        assertThat(merge("", Publications.of(copies)).csv())
                .contains(",Owner,Team\n")
                .endsWith(",ops,ops\n");
    }

    @Test
    void noValueOfAnOptionIsSentFromANewRunOrAStoredOne() {
        Random random = new Random(1);
        List<String> forms = List.of(
                "-Ddb.pw=%s",
                "-Dx=a %s", "-XX:OnError=%s", "-Xlog:gc:file=%s", "-javaagent:a.jar=%s", "--%s", "@%s", "-Da=1 -Db=%s");
        for (String form : forms) {
            String secret = "s" + Long.toHexString(random.nextLong());
            String options = "-Xmx1g " + form.formatted(secret);
            Run added = Fixtures.run(
                    "new",
                    Fixtures.INVARIANT_GUEST.with(Fact.JVM_ARGS, options),
                    Fixtures.clocksource("tsc", 25, Double.NaN));
            String stored = HEADER + ",JVM args\n" + ROW + "," + CsvWriter.quoted(CsvWriter.cell(options)) + "\n";
            List<String> warnings = new ArrayList<>();
            Publication publication = new Publication(List.of(added), PageSettings.NONE, false, warnings::add);

            MergedRuns merged = merge(stored, publication);

            assertThat(List.of(merged.csv(), Markup.markdown().render(merged.report())))
                    .allSatisfy(sent -> assertThat(sent).contains("-Xmx1g").doesNotContain(secret));
            assertThat(merged.csv()).contains(ROW);
            assertThat(merge(merged.csv(), publication).changed()).isFalse();
            assertThat(warnings).singleElement().asString().contains("history");
        }
    }
}

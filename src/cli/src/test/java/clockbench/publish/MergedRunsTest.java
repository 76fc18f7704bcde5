package clockbench.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clockbench.Fixtures;
import clockbench.host.Fact;
import clockbench.result.Run;
import clockbench.result.store.PodLog;
import clockbench.result.store.SummaryReader;
import clockbench.result.store.SummaryWriter;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** New runs in a CSV as spreadsheets and people leave it. */
class MergedRunsTest {
    private static final Run NEW = Fixtures.sweep(Fixtures.HOSTILE, 600.5, 25.25);
    private static final String HEADER = "Run,Label,Clocksource,Benchmark,Threads,ns per op,Owner";
    private static final String ROW = "r1,old,tsc,nanoTime,1,30.5,ops";

    private static MergedRuns merge(String stored, Publication publication) {
        return MergedRuns.of(new MergedRuns.Stored("the CSV", stored, false, null), publication);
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
                "```\n" + plain + "```\n",
                ("|" + HEADER + "|\n|---,---,---,---,---,---,---|\n|" + ROW + "|\n").replace(",", " | "));
    }

    @ParameterizedTest
    @MethodSource("layouts")
    void everyStoredCellStaysAndTheNewRunReadsBack(String stored) {
        MergedRuns merged = merge(stored, Publication.of(NEW));

        assertThat(merged.csv()).containsSubsequence(stored.strip().split(",*\r?\n"));
        assertThat(merged.runs())
                .containsAll(SummaryReader.read("stored", stored))
                .contains(NEW);
        assertThat(merge(merged.csv().stripTrailing(), Publication.of(NEW)).changed())
                .isFalse();
    }

    @Test
    void newNumbersFollowAFilesDecimalCommas() {
        assertThat(merge((HEADER + "\n" + ROW).replace(',', ';').replace('.', ','), Publication.of(NEW))
                        .csv())
                .contains("600,5000")
                .doesNotContain("600.5");
    }

    @Test
    void aLaterReleasesColumnsComeWithItsRunsAndAFormulaStaysText() {
        String later = HEADER + ",Watts\n" + ROW.replace("ops", "=1+1") + ",-4.5\n";
        Publication publication = new Publication(SummaryReader.read("later", later), List.of(later), null, false);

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

        MergedRuns merged = merge(stored, Publication.of(finished));

        assertThat(merged.csv()).contains("r1,old,tsc,nanoTime,1,28.0000,ops,6,true,,checked,Rack 4");
        assertThat(merged.summary()).isEqualTo("Update clockbench results for old");
        assertThat(merge(
                                merged.csv(),
                                Publication.of(
                                        SummaryReader.read("stored", stored).get(0)))
                        .changed())
                .isFalse();
    }

    @Test
    void aLabelThatNoWikiStoresAsItIsCanBePublishedTwice() {
        Run odd = Fixtures.run("u\u0308\u0001\r\nx", 25);

        assertThat(merge(merge("", Publication.of(odd)).csv(), Publication.of(odd))
                        .changed())
                .isFalse();
        assertThat(merge(SummaryWriter.write(List.of(odd)), Publication.of(odd)).changed())
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"\u0001", "\u001b \u0000", " ", "\u00a0", "\u200b", "\ufeff", "\uffff"})
    void nothingUnseenBeforeAnEqualsSignMakesAFormula(String unseen) {
        String other = HEADER + "\n" + ROW.replace("ops", '"' + unseen + "=2+2\"") + "\n";
        Run labelled = Fixtures.run(unseen + "=1+1", 25);
        Publication publication = new Publication(
                List.of(labelled, SummaryReader.read("other", other).get(0)), List.of(other), null, false);

        String csv = merge("", publication).csv();

        assertThat(csv).containsPattern(",\"'[^,]*=1\\+1\",").containsPattern(",\"'[^,]*=2\\+2\"");
        assertThat(merge(csv, publication).changed()).isFalse();
        assertThat(SummaryWriter.write(List.of(labelled))).contains(",\"'" + unseen + "=1+1\",");
    }

    @Test
    void aFinishedRunKeepsACorrectedNodeButNotTheThrottlingOfItsEarlierCopy() {
        String header = HEADER + ",forks,complete,node,throttled_percent\n";
        Run finished =
                SummaryReader.read("finished", header + ROW + ",6,true,n1,35\n").get(0);

        Run merged = merge(header + ROW + ",2,false,N1,0\n", Publication.of(finished))
                .runs()
                .get(0);

        assertThat(merged.host().facts()).containsEntry(Fact.NODE, "N1").containsEntry(Fact.THROTTLED_PERCENT, "35");
    }

    @Test
    void podsLogsAreMergedWithTheColumnsOfALaterRelease() {
        String log = Stream.of(
                        "Round 1 of 4: about 9 s left", "run,label,clocksource,benchmark,threads,ns_per_op,watts", ROW)
                .map(line -> "[pod/a/clockbench] " + line + "\n")
                .collect(Collectors.joining());
        List<Run> runs = SummaryReader.read("log", PodLog.tablesIn(log));

        assertThat(merge(SummaryWriter.write(List.of(NEW)), new Publication(runs, List.of(log), null, false))
                        .csv())
                .contains("format_version,watts\n")
                .endsWith(",1,ops\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"n2,31", "n1,62"})
    void oneIdWithAnotherNodeOrMeanIsAnotherRun(String cells) {
        String start = HEADER + ",node,mean_ns\n" + ROW + ",";
        Publication other =
                Publication.of(SummaryReader.read("other", start + cells + "\n").get(0));

        assertThatThrownBy(() -> merge(start + "n1,31\n", other))
                .hasMessageContaining("already has a run with the id r1");
        assertThat(merge(HEADER + "\n" + ROW + "\n", other).runs()).isEqualTo(other.runs());
    }
}

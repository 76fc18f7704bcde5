package clockbench.result.store;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.host.Host;
import clockbench.probe.Probes;
import clockbench.result.Clocksource;
import clockbench.result.FastestIteration;
import clockbench.result.OwnTime;
import clockbench.result.Row;
import clockbench.result.RowFacts;
import clockbench.result.RowNotes;
import clockbench.result.Run;
import clockbench.result.Warning;
import clockbench.stats.Estimate;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a verdict rests on is stored in columns, and worked out from names and sentences only for older rows. */
public class FactsAndOwnTimeTest {
    private static final String OLD_HEADER = "run,clocksource,benchmark,threads,ns_per_op,note,warnings";

    private static final Row ROW = new Row(
            "queue:put[size=8,workdir=/a,b]",
            2,
            new Estimate(300, 280, 320),
            OptionalInt.of(4),
            null,
            "a note",
            new FastestIteration(95, 0.1, 97),
            null,
            Estimate.ofShares(400, 0.25, 0.5),
            new OwnTime(90, 92, 101, Estimate.ofShares(110, 0.0625, 0.125), 290, 7, 3),
            new RowFacts(
                    false,
                    "shop.Cart.queue:put",
                    "thrpt",
                    50,
                    false,
                    true,
                    List.of("size", "workDir"),
                    List.of("gc.count", "hits")));

    /** Has a value in every column that release 1.2 does not know, and no sentence that would give the same. */
    public static final Run RUN = new Run(
            "20270101T000000Z-1",
            "new",
            "2027-01-01T00:00:00Z",
            true,
            Host.UNKNOWN,
            List.of(new Clocksource("tsc", true, Probes.NONE, List.of(ROW))),
            List.of(new Warning.Recorded("A warning.")),
            "",
            List.of(),
            true,
            true);

    private static final String CSV = SummaryWriter.write(List.of(RUN));

    private static Run read(String text) {
        return SummaryReader.read("summary.csv", text).get(0);
    }

    private static Row firstRow(String text) {
        return read(text).active().rows().get(0);
    }

    @Test
    void everyFactAndOwnTimeReadsBack() {
        assertThat(read(CSV)).isEqualTo(RUN);
    }

    @Test
    void aRowGivesItsParameters() {
        assertThat(ROW.parameters()).isEqualTo(Map.of("size", "8", "workdir", "/a,b"));
        assertThat(ROW.declaredName("workdir")).isEqualTo("workDir");
    }

    @Test
    void editingASentenceChangesNoFactOfANewRun() {
        Run run =
                read(OLD_HEADER + ",was_busy,plain_jmh,built_in,steady_state,timed_per_call\njmh-1,tsc,nanoTime,1,25,\""
                        + RowNotes.UNSTEADY + RowNotes.TIMED_PER_CALL
                        + "\",The machine was busy,false,false,false,true,false\n");

        assertThat(run.wasBusy()).isFalse();
        assertThat(run.isPlainJmh()).isFalse();
        assertThat(run.isOfClocks()).isFalse();
        assertThat(run.active().rows().get(0).facts()).isEqualTo(new RowFacts(false, "", "", 0, true, false));
    }

    @ParameterizedTest
    @CsvSource({"'', ''", "',was_busy,plain_jmh,built_in,jmh_name,steady_state,timed_per_call', ',,,,,,'"})
    void anOlderRowGetsItsFactsFromItsNameAndSentences(String columns, String emptyCells) {
        Run run = read(OLD_HEADER + columns + "\njmh-1,tsc,nanoTime,1,25,\"" + RowNotes.UNSTEADY
                + RowNotes.TIMED_PER_CALL + "\",The machine was busy" + emptyCells + "\n");

        assertThat(run.wasBusy()).isTrue();
        assertThat(run.isPlainJmh()).isTrue();
        assertThat(run.active().rows().get(0).facts())
                .isEqualTo(new RowFacts(true, "clockbench.bench.ClockBenchmarks.nanoTime", "", 0, false, true));
    }

    @ParameterizedTest
    @CsvSource({
        "-Xms16m -Xmx16m -Xmn11m -XX:+UseSerialGC, '', ''",
        "-Xms16m -Xmx16m -Xmn11m -XX:+UseZGC -Dclockbench.preload, '', -XX:+UseZGC",
        "-XX:+UseSerialGC -Xmx1g, '', -Xmx1g",
        "none, '', ''",
        "-Xmx1g, none, ''",
        "-XX:+UseSerialGC, -XX:+UseSerialGC -Da=secret, -XX:+UseSerialGC -Da=HIDDEN"
    })
    void theGivenOptionsAreStoredOrElseWhatIsNotOurs(String all, String given, String expected) {
        assertThat(read(OLD_HEADER + ",jvm_args,given_jvm_args\na,tsc,nanoTime,1,25,,," + all + "," + given + "\n")
                        .givenOptions())
                .isEqualTo(expected);
    }

    @Test
    void anOlderPlainJmhRowAmongATeamsBenchmarksIsTheTeams() {
        Run run = read(OLD_HEADER + "\njmh-1,tsc,localDateTimeNow,1,25,,\njmh-1,tsc,parse (ss),1,25,,\n");

        assertThat(run.isOfClocks()).isFalse();
        assertThat(run.active().rows()).extracting(row -> row.facts().mode()).containsExactly("", "ss");
    }

    @ParameterizedTest
    @CsvSource({
        "110.0000, 11", "110.0000, 1100000", "110.0000, ''", "290.0000, 2900000", "290.0000, -290", "290.0000, ''",
        "90.0000, 0", "90.0000, 900000", "90.0000, ''", "92.0000, 9", "101.0000, 1", "101.0000, 1010000",
        "101.0000, ''", "0.0625, -1", "0.1250, ''", "7.0000, 70000", "3.0000, -3", "400.0000, 4000"
    })
    void spoiltOwnTimeIsNoMeasurementAndTheMeasuredCostsStand(String cell, String spoilt) {
        Row row = firstRow(CSV.replace("," + cell + ",", "," + spoilt + ","));

        assertThat(row.own()).isNull();
        assertThat(row.cost()).isEqualTo(ROW.cost());
    }
}

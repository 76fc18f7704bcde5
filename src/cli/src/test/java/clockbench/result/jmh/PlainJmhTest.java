package clockbench.result.jmh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import clockbench.Fixtures;
import clockbench.cli.Cli;
import clockbench.error.BadInputException;
import clockbench.result.Clocksource;
import clockbench.result.Row;
import clockbench.result.store.ResultFiles;
import clockbench.stats.Estimate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlainJmhTest {
    private static final Path SAMPLES = Fixtures.RESOURCES.resolve("jmh");
    private static final String HEADER = "Benchmark,Mode,Threads,Samples,Score,Score Error (99.9%),Unit\n";

    @TempDir
    Path folder;

    private static Clocksource read(Path file) {
        return ResultFiles.read(file).get(0).active();
    }

    private Clocksource read(String text) throws IOException {
        return read(Files.writeString(folder.resolve("result.txt"), text));
    }

    @ParameterizedTest
    @CsvSource({
        "german.csv, clockInstant[zone=Europe/Berlin], 1, 55.3266, 0",
        "german.csv, TimeBench.nanoTime, 1, 31.5136, 0",
        "german.scsv, clockInstant[zone=UTC], 1, 54.4668, 0",
        "throughput-two-threads.csv, TimeBench.nanoTime, 2, 31.7054, 0", // 2 threads * 1000 ns / 63.08076
        "two-iterations-gc-profiler.json, clockInstant[zone=UTC], 1, 47.2641, 1"
    })
    void scoresBecomeNanosecondsPerRead(String file, String benchmark, int threads, double nanos, int forks) {
        Row row = read(SAMPLES.resolve(file)).row(benchmark, threads).orElseThrow();
        assertThat(row.cost().value()).isEqualTo(nanos);
        assertThat(row.forks().orElse(0)).isEqualTo(forks);
        assertThat(row.note().contains("weaker")).isEqualTo(forks == 0);
    }

    @Test
    void theForkIsTheSampleAndItsValueIsItsMedian() throws IOException {
        Row row = read("""
                [{"benchmark":"a.B.c","mode":"avgt","threads":1,"primaryMetric":
                  {"score":9,"scoreError":"NaN","scoreUnit":"us/op","rawData":[[1,2,90],[8,8,7]]}}]""").rows().get(0);
        assertThat(List.of(row.cost().value(), row.forks().orElseThrow())).isEqualTo(List.of(4000.0, 2));
    }

    @ParameterizedTest
    @CsvSource({"avgt, ns/op, 25", "thrpt, ops/ns, 0.04"})
    void theMeanIsJmhsOwnScore(String mode, String unit, double nanos) throws IOException {
        assertThat(read("""
                [{"benchmark":"a.B.c","mode":"%s","threads":1,"primaryMetric":
                  {"score":25,"scoreUnit":"%s","rawData":[[10,10,55],[5,5,65]]}}]""".formatted(mode, unit)).rows().get(0).mean().value()).isEqualTo(nanos);
    }

    @Test
    void rowsHaveTheNamesThatARunOfTheirJarGives() throws IOException {
        assertThat(read(HEADER + """
                a.B.baseline,avgt,1,3,20,1,ns/op
                a.B.c,thrpt,1,3,20,1,ops/ns
                a.B.c,sample,1,3,20,1,ns/op
                """).rows())
                .extracting(Row::benchmark)
                .containsExactly("B.baseline", "c", "c (sample)");
        assertThat(read(HEADER + "clockbench.bench.ClockBenchmarks.baseline,avgt,1,3,20,1,ns/op\n")
                        .row("baseline", 1)
                        .map(Row::cost))
                .isPresent();
    }

    @Test
    void sampleModeIsReadFromItsHistograms() throws IOException {
        assertThat(read("""
                [{"benchmark":"a.B.c","mode":"sample","threads":1,"primaryMetric":
                  {"score":25,"scoreUnit":"ns/op","rawDataHistogram":[[[[20,3],[40,1]]]]}}]""").row("c", 1).map(Row::cost).orElseThrow().value()).isEqualTo(25);
    }

    @Test
    void secondaryRowsAreLeftOutAndNamesStayApart() throws IOException {
        assertThat(read(HEADER + """
                a.B.c,avgt,1,3,2.5,NaN,ms/op
                a.B.c:gc.alloc.rate,avgt,1,3,0.000000,NaN,MB/sec
                a.B.c,thrpt,4,3,8.0,0.1,ops/s
                a.D.c,avgt,1,3,\u0663\u066B\u0665,0.1,ns/op
                """).rows())
                .extracting(Row::benchmark, row -> row.cost().value())
                .containsExactly(tuple("B.c", 2.5e6), tuple("B.c (thrpt)", 5e8), tuple("D.c", 3.5));
    }

    @Test
    void aParameterListedTwiceIsPooled() throws IOException {
        Row json = read(SAMPLES.resolve("jmh-repeated-parameter.json"))
                .row("book[clients=100]", 10)
                .orElseThrow();
        assertThat(json.forks()).hasValue(2);
        assertThat(json.cost().value()).isCloseTo(10 * 1e6 / Math.sqrt(28.9 * 28.4), within(0.01));
        String csv = HEADER.strip() + ",Param: n\na.B.c,avgt,1,3,20,1,ns/op,7\n";
        assertThat(read(csv + "a.B.c,avgt,1,3,30,1,ns/op,7\n")
                        .row("c[n=7]", 1)
                        .map(Row::cost)
                        .orElseThrow()
                        .value())
                .isEqualTo(25);
        assertThatThrownBy(() -> read(csv + csv.replace(",20,", ",30,"))).hasMessageContaining("appears twice");
    }

    @Test
    void aSpoiltModeMakesNoSecondRow() {
        assertThatThrownBy(() -> read(HEADER + "a.B.c,avgt,1,3,20,1,ns/op\na.B.c,avgt.,1,3,30,1,ns/op\n"))
                .hasMessageContaining("line 3: the mode 'avgt.'");
    }

    @Test
    void aScoreRoundedToZeroIsRefused() {
        assertThat(Cli.refused("report", SAMPLES.resolve("seconds-rounded-to-zero.csv")))
                .contains("seconds-rounded-to-zero.csv, line 2", "rounded to zero", "-tu ns");
    }

    @Test
    void aFileCutAnywhereIsRefusedOrGivesNoWrongNumber() throws IOException {
        for (String name : List.of("german.csv", "three-forks.json", "jmh-console-table.txt")) {
            String text = Files.readString(SAMPLES.resolve(name));
            List<Estimate> whole = read(text).rows().stream().map(Row::cost).toList();
            for (int length = 1; length < text.length(); length += 1 + text.length() / 300) {
                try {
                    assertThat(read(text.substring(0, length)).rows())
                            .extracting(Row::cost)
                            .isSubsetOf(whole);
                } catch (BadInputException e) {
                    assertThat(e).hasMessageContaining("result.txt");
                }
            }
        }
    }
}

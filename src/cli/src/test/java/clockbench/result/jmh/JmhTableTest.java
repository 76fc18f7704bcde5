package clockbench.result.jmh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Named.named;

import clockbench.Fixtures;
import clockbench.error.BadInputException;
import clockbench.host.Fact;
import clockbench.io.TextFile;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.Warning;
import clockbench.result.store.ResultFiles;
import clockbench.stats.Estimate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class JmhTableTest {
    private static final String TABLE = TextFile.read(Fixtures.RESOURCES.resolve("jmh/jmh-console-table.txt"));

    @TempDir
    Path folder;

    private Run read(String text) throws IOException {
        return ResultFiles.read(Files.writeString(folder.resolve("pasted.txt"), text))
                .get(0);
    }

    private List<Row> rows(String text) throws IOException {
        return read(text).active().rows();
    }

    @Test
    void theTableAloneGivesItsCostsAndSaysWhatItLacks() throws IOException {
        assertThat(rows(TABLE))
                .extracting(Row::benchmark, row -> row.cost().value())
                .containsExactly(
                        tuple("currentMillis", 48.024), tuple("zoned[zone=UTC]", 61.5), tuple("throughJna", 4028.0));
        assertThat(Warning.paragraph(read(TABLE).warnings())).contains("one thread", "no per-fork data");
    }

    static Stream<Named<UnaryOperator<String>>> pastes() {
        return Stream.of(
                named("German", text -> text.replaceAll("(\\d)\\.(\\d)", "$1,$2")),
                named("an ASCII console", text -> text.replace("±", "?")),
                named("typed", text -> text.replace(" ±   ", "+/-")),
                named("spaces collapsed", text -> text.replaceAll(" +", " ")),
                named(
                        "hard spaces and CRLF",
                        text -> text.replace(' ', '\u00a0').replace("\n", "\r\n")),
                named("tabs", text -> text.replaceAll(" +", "\t")),
                named("a wiki's table", text -> text.replaceAll(" +|(?m)^(?=[BS])|(?<=op|Units)", " | ")),
                named("a CI's log", text -> text.replaceAll("(?m)^", "2026-01-02T03:04:05Z [info] ")),
                named("colours", text -> text.replaceAll("(?m)^.+", "\u001b[32m$0\u001b[0m")),
                named("a comment", text -> text.replaceAll("(?m)^", "//")),
                named("a chat", text -> "Look at the avgt of these:\n```\n" + text + "```\nThat sample is odd."));
    }

    @ParameterizedTest
    @MethodSource("pastes")
    void everyPasteReadsTheSame(UnaryOperator<String> paste) throws IOException {
        assertThat(rows(paste.apply(TABLE))).isEqualTo(rows(TABLE));
    }

    @Test
    void aRealLogGivesWhatTheSameRunsJsonDoes() {
        Run log = ResultFiles.read(Fixtures.RESOURCES.resolve("jmh/two-threads.log"))
                .get(0);
        Run json = ResultFiles.read(Fixtures.RESOURCES.resolve("jmh/two-threads.json"))
                .get(0);
        assertThat(log.host().get(Fact.JDK)).isNotEmpty().isEqualTo(json.host().get(Fact.JDK));
        assertThat(Warning.paragraph(log.warnings())).doesNotContain("one thread");
        assertThat(log.active().rows()).hasSameSizeAs(json.active().rows()).allSatisfy(row -> {
            Row exact = json.active().row(row.benchmark(), 2).orElseThrow();
            assertThat(row.threads()).isEqualTo(2);
            assertThat(row.cost().value() / exact.cost().value()).isBetween(0.999, 1.001);
        });
    }

    @Test
    void blankCellsSpacedValuesAndSecondaryRowsAreUnderstood() throws IOException {
        assertThat(rows("""
                Benchmark           (city)  (size)  Mode  Cnt   Score   Error   Units
                B.c               New York      10  avgt       25.000           ns/op
                B.c:gc.alloc.rate New York      10  avgt    2  ≈ 10⁻⁴          MB/sec
                B.c                             20  avgt    2  30.000           ns/op
                """))
                .extracting(Row::benchmark, row -> row.cost().value())
                .containsExactly(tuple("c[city=New York,size=10]", 25.0), tuple("c[size=20]", 30.0));
    }

    @Test
    void aParameterListedTwiceIsPooledButTwoTablesAreNot() throws IOException {
        String table = "Benchmark (n) Mode Cnt Score Error Units\nB.c 1 avgt 5 20.000 ± 1.000 ns/op\n";
        assertThat(rows(table + "B.c 1 avgt 5 30.000 ± 1.000 ns/op\n"))
                .extracting(row -> row.cost().value())
                .containsExactly(25.0);
        assertThatThrownBy(() -> read(table + table.replace("20.", "30."))).hasMessageContaining("appears twice");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            B.c avgt 5 ≈ 10⁻⁷ s/op            | rounded to a power of ten
            B.c avgt 5 48.024 ±                | does not fit
            B.c avgt 5 4 028.000 ns/op         | does not fit
            B.c 7 avgt 5 48.024 ns/op          | does not fit
            B.c avgt 5 4,028 ± 1.500 ns/op     | decimals or thousands
            B.c avgt 5 48.024 ± 1.500 MB/sec   | neither a time nor a throughput
            """)
    void aRowThatCouldBeMisreadIsRefusedByLine(String row, String cause) {
        assertThatThrownBy(() -> read("Benchmark Mode Cnt Score Error Units\n" + row + "\n"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("pasted.txt, line 2", cause);
    }

    @Test
    void aLogThatStopsBeforeItsTableSaysSo() {
        assertThatThrownBy(() -> read("# JMH version: 1.37\n# Threads: 1 thread\nIteration   1: 25.000 ns/op\n"))
                .hasMessageContaining("stops before its table");
    }

    /** Each range is what rounds to the score. JMH's own error, shrunk to 95%, adds less than the slack. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            avgt  | 0.000002 | 0.000000 | s/op   | 1500  | 2500  | 1.2
            avgt  | 2E-06    | 0        | s/op   | 1500  | 2500  | 1.2
            avgt  | 0.002    | 0.000    | ms/op  | 1500  | 2500  | 1.2
            thrpt | 0.002    | 0.000    | ops/ns | 400   | 666.6 | 1.2
            avgt  | 30       | 0        | ns/op  | 29.5  | 30.5  | 1.02
            avgt  | 30.000   | 0.000    | ns/op  | 29.9995 | 30.0005 | 1.001
            """)
    void aScoresRoundingIsInItsInterval(
            String mode, String score, String error, String unit, double low, double high, double slack)
            throws IOException {
        String csv = "Benchmark,Mode,Threads,Samples,Score,Score Error (99.9%%),Unit\nB.c,%s,1,25,%s,%s,%s\n";
        String table = "Benchmark Mode Cnt Score Error Units\nB.c %s 25 %s ± %s %s\n";
        for (String form : score.contains("E") ? List.of(csv) : List.of(csv, table)) {
            Estimate cost = read(form.formatted(mode, score, error, unit))
                    .active()
                    .rows()
                    .get(0)
                    .cost();

            assertThat(cost.low()).isBetween(low / slack, low);
            assertThat(cost.high()).isBetween(high, high * slack);
        }
    }
}

package clockbench.report;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Fixtures;
import clockbench.document.Document;
import clockbench.document.Markup;
import clockbench.result.Row;
import clockbench.result.RowNotes;
import clockbench.result.Source;
import clockbench.result.Warning;
import clockbench.result.store.ProbeFile;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SweepTableTest {
    /** Returns the table's lines, with one space between cells, for rows that all cost 160 microseconds. */
    private static List<String> lines(String note, String... benchmarks) {
        Row like = Fixtures.source("tsc", 160_000, Double.NaN).rows().get(0);
        List<Row> rows = Stream.of(benchmarks)
                .map(name -> new Row(name, 1, like.cost(), OptionalInt.of(4), null, note))
                .toList();
        Source source = new Source(
                "tsc", true, ProbeFile.read("test", "clock.parkNanos.p50_ns=1\nclock.parkNanos.p99_ns=431000"), rows);
        Document table = new Document(
                "",
                SweepTable.of(
                        Fixtures.run("a", Fixtures.INVARIANT_GUEST, source),
                        rows.stream().map(Row::task).toList()));
        return Markup.text()
                .render(table)
                .lines()
                .filter(line -> !line.isEmpty())
                .map(line -> line.replaceAll(" +", " "))
                .toList();
    }

    @Test
    void rowsStandUnderWhatTheyAreForAndAWaitHasItsTail() {
        List<String> lines = lines("", "baseline", "nanoTime", "spanJdk", "threadUserTime", "parkNanos");
        assertThat(lines)
                .filteredOn(line -> !line.startsWith("Benchmark"))
                .map(line -> line.replaceFirst(":.*| 160000.*", ""))
                .containsExactly(
                        "The JDK's clocks",
                        "nanoTime",
                        "spanJdk",
                        "CPU-time clocks",
                        "threadUserTime",
                        "Waits",
                        "parkNanos",
                        "References",
                        "baseline");
        assertThat(lines).containsOnlyOnce("Benchmark tsc p99").anyMatch(line -> line.matches("parkNanos .* 431000"));
    }

    @Test
    void aNoteIsShownUnlessTheRunWarnsOfIt() {
        assertThat(lines(RowNotes.UNPAIRED, "append")).contains("- append under tsc: " + RowNotes.UNPAIRED + ".");
        assertThat(lines(Warning.NoPerForkData.REASON, "append")).hasSize(2);
    }

    @Test
    void aTeamsOwnRowsAreNotGrouped() {
        assertThat(lines("", "nanoTime", "append")).hasSize(3).startsWith("Benchmark tsc");
    }
}

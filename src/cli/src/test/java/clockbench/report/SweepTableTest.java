package clockbench.report;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Fixtures;
import clockbench.document.Document;
import clockbench.document.Markup;
import clockbench.result.Clocksource;
import clockbench.result.Row;
import clockbench.result.RowNotes;
import clockbench.result.Warning;
import clockbench.result.store.ProbeFile;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SweepTableTest {
    /** Its rows all cost 160 microseconds. */
    private static Clocksource clocksource(String note, String... benchmarks) {
        Row like = Fixtures.clocksource("tsc", 160_000, Double.NaN).rows().get(0);
        List<Row> rows = Stream.of(benchmarks)
                .map(name -> new Row(name, 1, like.cost(), OptionalInt.of(4), null, note, null, null, null))
                .toList();
        return new Clocksource(
                "tsc", true, ProbeFile.read("test", "clock.parkNanos.p50_ns=1\nclock.parkNanos.p99_ns=431000"), rows);
    }

    private static ReportedRuns machine(Clocksource clocksource) {
        return new ReportedRuns(
                List.of(ReportedRun.of("a", Fixtures.run("a", Fixtures.INVARIANT_GUEST, clocksource), List.of())));
    }

    /** Returns the tables' lines, with one space between cells. */
    private static List<String> lines(String... benchmarks) {
        Clocksource clocksource = clocksource("", benchmarks);
        Document table = new Document("", new SweepTable(machine(clocksource)).full());
        return Markup.text()
                .render(table)
                .lines()
                .filter(line -> !line.isEmpty())
                .map(line -> line.replaceAll(" +", " "))
                .toList();
    }

    @Test
    void rowsStandUnderWhatTheyAreForAndAWaitHasItsTail() {
        List<String> lines = lines("baseline", "nanoTime", "spanJdk", "threadUserTime", "parkNanos");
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
                        "empty benchmark");
        assertThat(lines).containsOnlyOnce("Benchmark tsc p99").anyMatch(line -> line.matches("parkNanos .* 431000"));
    }

    @Test
    void aNoteIsShownUnlessTheRunWarnsOfIt() {
        assertThat(machine(clocksource(RowNotes.UNPAIRED, "append")).rowNotes())
                .containsExactly("append (tsc): " + RowNotes.UNPAIRED + ".");
        assertThat(machine(clocksource(Warning.NoPerForkData.REASON, "append")).rowNotes())
                .isEmpty();
    }

    @Test
    void aTeamsOwnRowsAreNotGrouped() {
        assertThat(lines("nanoTime", "append")).hasSize(3).startsWith("Benchmark tsc");
    }
}

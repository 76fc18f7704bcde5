package clockbench.report;

import static clockbench.Fixtures.row;
import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Fixtures;
import clockbench.document.Block;
import clockbench.probe.Probes;
import clockbench.result.Clocksource;
import clockbench.result.Row;
import clockbench.result.Run;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class LibraryAdviceTest {
    private static List<Block> blocks(Row... active) {
        Clocksource slow =
                new Clocksource("hpet", false, Probes.NONE, List.of(row("nanoTime", 1, 900), row("coarseJna", 1, 150)));
        List<Clocksource> clocksources = List.of(slow, new Clocksource("tsc", true, Probes.NONE, List.of(active)));
        return LibraryAdvice.of(
                new Run("id", "label", "", true, Fixtures.INVARIANT_GUEST, clocksources, List.of(), "", List.of()));
    }

    private static List<String> advice(Row... active) {
        return ((Block.Bullets) blocks(active).get(1)).items();
    }

    @Test
    void theSafestClockThatPaysComesBeforeTheFastest() {
        assertThat(advice(
                        row("currentTimeMillis", 1, 30),
                        row("coarseJni", 1, 12),
                        row("coarseKernelPage", 1, 2),
                        row("coarseCached", 1, 1)))
                .containsExactly(
                        "For timestamps and time-outs to within some 10 ms, take Clocks.coarseWall() at 12.0 ns,"
                                + " against currentTimeMillis at 30.0 ns. If that still shows in a profile, take"
                                + " Clocks.coarseWall(KERNEL_PAGE) at 2.00 ns.");
    }

    @Test
    void aClockThatGainsLittleIsNotWorthIt() {
        assertThat(advice(
                        row("nanoTime", 1, 22),
                        row("coarseJna", 1, 150),
                        row("fineCounter", 1, 20),
                        row("spanJdk", 1, 65),
                        row("spanCounter", 1, 34)))
                .satisfiesExactly(
                        coarse -> assertThat(coarse).endsWith("is worth it: keep nanoTime at 22.0 ns."),
                        fine -> assertThat(fine).endsWith("is worth it: keep nanoTime at 22.0 ns."),
                        spans -> assertThat(spans).contains("take Clocks.fineMonotonic(COUNTER) at 34.0 ns"));
    }

    @Test
    void withoutTheJdksRowItCannotTell() {
        assertThat(advice(row("spanCounter", 1, 34)))
                .containsExactly("For tracing spans, this run cannot tell: measure spanJdk too.");
    }

    @Test
    void skippedRowsAndRowsOnSeveralThreadsGiveNoAdvice() {
        Row skipped = new Row("coarseJni", 1, null, OptionalInt.empty(), null, "no shim", null, null, null);
        assertThat(blocks(row("nanoTime", 1, 30), skipped, row("coarseKernelPage", 2, 2)))
                .isEmpty();
    }
}

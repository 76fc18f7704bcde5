package clockbench.judge;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Ended;
import clockbench.Fixtures;
import clockbench.cli.Cli;
import clockbench.io.TextFile;
import clockbench.result.OwnTime;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.stats.Estimate;
import clockbench.stats.Figures;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Replays the example of the manual from its own table, so that its arithmetic stays true. */
class WorkedExampleTest {
    private static final String MANUAL = TextFile.read(Path.of("../../docs/method.md"));

    private static Row row(String side, String shown, String benchmark) {
        double[] cells = MANUAL.lines()
                .filter(line -> line.startsWith("| " + side + ": " + shown + " |"))
                .flatMap(line -> Stream.of(line.split("\\|")).skip(2))
                .mapToDouble(Double::parseDouble)
                .toArray();
        double measured = cells[0];
        double wait = cells[1];
        Row row = Fixtures.measuredRow(benchmark, 1, cells[2], measured, measured);
        Estimate ownMean = new Estimate(measured - wait, cells[4], cells[5]);
        return row.with(new OwnTime(cells[2], Double.NaN, cells[3], ownMean, wait, 0, 0), row.facts());
    }

    private static Run run(String side) {
        return Fixtures.run(side, row(side, "empty benchmark", "baseline"), row(side, "Cart.add", "Cart.add"))
                .withBusy(side.equals("candidate"));
    }

    @Test
    void theJudgeGetsTheManualsRangesRatioAndVerdict(@TempDir Path folder) {
        CostRatio costs =
                Fixtures.standing(run("baseline"), run("candidate")).slowest().costs();
        Ended checked = Cli.run(
                "check", Fixtures.save(folder, run("candidate")), "--baseline", Fixtures.save(folder, run("baseline")));

        for (RowCost side : List.of(costs.base(), costs.candidate())) {
            assertThat(MANUAL)
                    .contains("Its range is " + Figures.of(side.nanos().low()) + " to "
                            + Figures.of(side.nanos().high()) + ".");
        }
        assertThat(MANUAL)
                .contains("Even " + Figures.of(costs.ratio().low()) + " exceeds")
                .contains("```text\n" + checked.out().lines().findFirst().orElseThrow() + "\n```");
        assertThat(checked.status()).isOne();
    }
}

package clockbench.cli;

import static clockbench.Fixtures.run;
import static clockbench.Fixtures.save;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import clockbench.Fixtures;
import clockbench.Golden;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompareCommandTest {
    @TempDir
    Path folder;

    @Test
    void theBaseIsAlsoShownOnItsRecommendedSource() {
        JsonNode json = Cli.run(
                        "compare",
                        save(folder, Fixtures.sweep("old", 600, 25)),
                        save(folder, run("new", 30)),
                        "--format",
                        "json")
                .json();
        assertThat(json.path("rows")
                        .valueStream()
                        .filter(row -> row.path("benchmark").asText().equals("currentTimeMillis")))
                .extracting(
                        row -> row.path("candidate").asText(),
                        row -> Math.round(600 * row.path("ratio").asDouble()),
                        row -> row.path("verdict").asText())
                .containsExactly(tuple("new", 30L, "faster"), tuple("old on tsc", 25L, "faster"));
    }

    @Test
    void sidesWithOneLabelAreToldApart() {
        assertThat(Cli.run("compare", save(folder, run("m", 25)), save(folder, run("m", 50)))
                        .ok())
                .contains("The candidate is slower than the baseline");
    }

    @ParameterizedTest
    @CsvSource({"healthy, 26", "a-little-slower, 33", "slow, 830"})
    void theFirstScreen(String machine, double nanos) {
        Golden.assertMatches(
                "compare-" + machine + ".txt",
                Cli.run(
                                "compare",
                                save(folder, CheckCommandTest.measured("old", 25)),
                                save(folder, CheckCommandTest.measured("new", nanos)))
                        .ok());
    }

    @Test
    void anotherClocksourceCanBeTheBaseline() {
        assertThat(Cli.run(
                                "compare",
                                save(folder, Fixtures.sweep("old", 600, 25)),
                                save(folder, run("new", 50)),
                                "--base-source",
                                "tsc")
                        .words())
                .contains("new is slower than old: nanoTime takes 50.0 ns against 25.0 ns (2.00x).");
    }

    @ParameterizedTest
    @CsvSource({
        "50, 60, faster than old: a takes 50.0",
        "50, 190, slower than old: b takes 190",
        "100, 104, much like old"
    })
    void oneForkASideGivesNoVerdictButSaysWhichWayTheFiguresPoint(double a, double b, String way) throws IOException {
        Path base = oneFork("old", 100, 100);
        Path candidate = oneFork("new", a, b);

        assertThat(Cli.run("compare", base, candidate).words())
                .contains("new has no verdict from so few forks, but looks " + way)
                .doesNotContain("may be slower");
        assertThat(Cli.run("compare", base, candidate, "--format=json")
                        .json()
                        .at("/candidates/0/verdict")
                        .asText())
                .isEqualTo("inconclusive");
        assertThat(Cli.run("check", candidate, "--baseline", base).status()).isEqualTo(2);
    }

    private Path oneFork(String name, double a, double b) throws IOException {
        String result = """
                {"benchmark": "x.Y.%s", "mode": "avgt", "threads": 1, "forks": 1, "primaryMetric":
                  {"score": %2$s, "scoreError": 0.5, "scoreUnit": "ns/op", "rawData": [[%2$s, %2$s, %2$s]]}}""";
        return Files.writeString(
                folder.resolve(name + ".json"), "[" + result.formatted("a", a) + "," + result.formatted("b", b) + "]");
    }

    @Test
    void theMarginAndTheFloorCanBeSet() {
        Path base = save(folder, run("a", 25));
        Path candidate = save(folder, run("b", 35));
        assertThat(Cli.run("compare", base, candidate, "--format", "csv").ok()).contains(",slower,");
        assertThat(Cli.run("compare", base, candidate, "--format", "csv", "--margin", "50%")
                        .ok())
                .doesNotContain(",slower,");
        assertThat(Cli.run("compare", base, candidate, "--format", "csv", "--floor-ns", "12")
                        .ok())
                .doesNotContain(",slower,");
        assertThat(Cli.refused("compare", base, candidate, "--margin", "0.1")).contains("write it with %");
    }

    @Test
    void aSentenceSaysWhatWasFound() {
        Path base = save(folder, run("old", Fixtures.row("nanoTime", 1, 2), Fixtures.row("b", 1, 100)));

        assertThat(Cli.run(
                                "compare",
                                base,
                                save(folder, run("new", Fixtures.row("nanoTime", 1, 6), Fixtures.row("b", 1, 100))))
                        .words())
                .contains("is within 10% or 5 ns of old", "4.00 ns slower, and a difference under 5 ns does not count");
        assertThat(Cli.run(
                                "compare",
                                base,
                                save(folder, run("new", Fixtures.row("nanoTime", 1, 2), Fixtures.row("b", 1, 111))))
                        .ok())
                .contains("new may be slower than old: b takes 111 ns against 100 ns");
        assertThat(Cli.run(
                                "compare",
                                base,
                                save(folder, run("new", Fixtures.row("nanoTime", 1, 2), Fixtures.row("b", 1, 90))))
                        .ok())
                .contains("new is no slower than old, and may be faster");
    }

    @Test
    void aBaseMustBeOneMachineWithTheSourceAskedFor() {
        Path fleet = save(folder, run("a", 25), run("b", 30));
        Path one = save(folder, run("a", 26));
        assertThat(Cli.refused("compare", fleet, one)).contains("2 machines (a and b)");
        assertThat(Cli.refused("compare", one, fleet, "--candidate-source", "xen"))
                .contains("did not measure xen; it has tsc");
    }

    @Test
    void aTeamsPlainJmhRowsMeetTheirLikeButNotOursAndAreCalledWeaker() {
        assertThat(Cli.run("compare", Fixtures.RESOURCES.resolve("jmh/german.csv"), save(folder, run("ours", 31)))
                        .ok())
                .containsPattern("TimeBench.nanoTime +base only")
                .containsPattern("\nnanoTime +candidate only");
        assertThat(Cli.run(
                                "compare",
                                Fixtures.RESOURCES.resolve("jmh/german.csv"),
                                save(folder, run("theirs", Fixtures.row("TimeBench.nanoTime", 1, 90))))
                        .ok())
                .contains("no per-fork data")
                .containsPattern("nanoTime +slower");
    }

    @Test
    void aLabelPicksTheBaseOutOfAFleetInWhichAMachineChangedItsClocksource() {
        Path fleet = save(
                folder,
                run("old", 25),
                run("new", 26),
                Fixtures.run("new", Fixtures.INVARIANT_GUEST, Fixtures.clocksource("hpet", 600, Double.NaN)));
        assertThat(Cli.run("compare", fleet, fleet, "--base-label", "old").ok())
                .contains("Compared with old", "hpet", "new is slower than old");
        assertThat(Cli.run("compare", fleet, fleet, "--base-label", "old", "--format", "html")
                        .ok())
                .contains("<table", "is slower than old");
        assertThat(Cli.refused("compare", fleet, fleet, "--base-label", "odl")).contains("it has old and new");
    }
}

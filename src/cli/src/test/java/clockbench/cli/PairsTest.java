package clockbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Ended;
import clockbench.Fixtures;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Baselines and candidates in which a row could be lost from view. Their right answers are model-labelled. */
class PairsTest {
    private static final Path PAIRS = Fixtures.RESOURCES.resolve("pairs");

    private static Path side(String pair, String side) {
        return Stream.of("", ".csv", ".json", ".txt")
                .map(ending -> PAIRS.resolve(pair).resolve(side + ending))
                .filter(Files::exists)
                .findFirst()
                .orElseThrow();
    }

    private static Ended check(String pair, Object... options) {
        Stream<Object> command = Stream.of("check", side(pair, "new"), "--baseline", side(pair, "old"));
        return Cli.run(Stream.concat(command, Stream.of(options)).toArray());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "later-run | 1 | FAIL shop.Cart.add is slower",
                "half-the-baseline | 2 | shop.Cart.size was not checked: the candidate did not measure it. The baseline has it from the run o2 of 2026-03-02",
                "named-like-ours | 1 | FAIL Dates.localDateTimeNow is slower",
                "group | 1 | :put",
                "modules | 0 | The gate passed",
                "odd-median-node | 1 | FAIL shop.Cart.size is slower",
                "other-jdk | 1 | left out of the baseline: old on JDK 8",
                "other-mode | 2 | the candidate has it with mode avgt where the baseline has mode ss",
                "other-batch | 2 | the candidate has it with batch size",
                "failed-on-both | 0 | WARN shop.Cart.add was not checked",
                "all-cpus | 2 | COULD NOT CHECK nanoTime on all CPUs",
                "three-forks | 1 | is slower than the baseline",
                "secondary-metric | 0 | secondary results are not judged: cpuNanos",
                "changing-parameter | 2 | the candidate has it with workDir=scratch/"
            })
    void checkGivesTheRightAnswerAndCompareAgrees(String pair, int status, String words) {
        Ended checked = check(pair);
        JsonNode compared = Cli.run("compare", side(pair, "old"), side(pair, "new"), "--format=json")
                .json();

        assertThat(checked.words()).contains(words).doesNotContain("probably no slower");
        assertThat(checked.status()).isEqualTo(status);
        assertThat(compared.at("/candidates/0/passes").asText())
                .isEqualTo(List.of("true", "false", "null").get(status));
    }

    @Test
    void thePageDoesNotAdviseAMachineWhoseEarlierRunHasTheSlowRow() {
        assertThat(Cli.run("report", PAIRS.resolve("later-run"), "--baseline=old")
                        .words())
                .contains("avoid new: shop.Cart.add takes 2070 ns")
                .doesNotContain("Take new");
    }

    @Test
    void aRunInTheBaselinesFolderIsNotItsOwnBaseline() {
        Path candidate = side("beside-itself", "new");

        assertThat(Cli.run("check", candidate, "--baseline", candidate.getParent())
                        .words())
                .contains("FAIL shop.Cart.add", "no run is its own baseline");
        assertThat(Cli.unchecked("check", candidate, "--baseline", candidate)).contains("There is no candidate");
        assertThat(Cli.run("compare", candidate, candidate, "--format=json")
                        .json()
                        .at("/candidates/0/passes")
                        .isNull())
                .isTrue();
    }

    @Test
    void aModuleThatTheCandidateLacksIsNamedAndModulesMayBeNamedOneByOne() {
        Path modules = side("modules", "new");
        Path baseline = side("modules", "old");

        assertThat(Cli.unchecked("check", modules.resolve("cart"), "--baseline", baseline))
                .contains("was not checked: the candidate did not measure it", "--benchmarks");
        assertThat(Cli.run(
                                "check",
                                modules.resolve("cart/jmh.json"),
                                modules.resolve("order/jmh.json"),
                                "--baseline",
                                baseline)
                        .ok())
                .contains("The gate passed");
    }

    @Test
    void aModuleIsNotCheckedAgainstAFolderThatHoldsIt() {
        Path modules = side("modules", "new");

        assertThat(Cli.refused("check", modules, "--baseline", modules.resolve("cart")))
                .contains("would share JMH's files");
        assertThat(Cli.unchecked("check", modules, "--baseline", modules)).contains("There is no candidate");
    }

    @Test
    void roundsAreRefusedWithTheFlagThatPoolsThem() {
        Path both = PAIRS.resolve("two-rounds");

        assertThat(check("two-rounds").err()).contains("add --pool");
        assertThat(check("two-rounds", "--pool").status()).isOne();
        assertThat(Cli.refused("check", both.resolve("new"), "--baseline", both, "--pool"))
                .contains("would share JMH's files");
    }

    @Test
    void whereEachMachineWinsSomewhereThePageAdvisesNeitherAndGivesTheWorstRowOfEach() {
        Path old = side("wins-the-first-row", "old");
        Path young = side("wins-the-first-row", "new");

        for (String baseline : List.of("", "old", "new")) {
            assertThat(Cli.run("report", old, young, "--baseline=" + baseline, "--format=json")
                            .json()
                            .get("summary")
                            .asText())
                    .contains("best at everything", " on new, against ", " on old, against ")
                    .doesNotContain("Take", "Stay");
        }
    }
}

package clockbench.fleet.page;

import static clockbench.Fixtures.onNode;
import static clockbench.Fixtures.row;
import static clockbench.Fixtures.run;
import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Fixtures;
import clockbench.cli.Cli;
import clockbench.document.Block;
import clockbench.host.Fact;
import clockbench.result.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdviceTest {
    @TempDir
    Path folder;

    private static Block.Callout opening(String baseline, Run... runs) {
        return (Block.Callout) Fixtures.page(List.of(runs), baseline).blocks().get(0);
    }

    private static Run underTheLibrary(String label, double nanos) {
        return onNode(
                "a",
                1,
                run(
                        label,
                        Fixtures.INVARIANT_GUEST.with(Fact.PRELOAD, "on"),
                        Fixtures.clocksource("tsc", nanos, Double.NaN)));
    }

    @Test
    void aMachineThatBeatsTheBaselineIsNotAdvisedBesideAClearlyFasterOne() {
        Block.Callout opening = opening("old", run("old", 150), run("a", 25), run("b", 100));

        assertThat(opening.lead()).startsWith("Take a:");
        assertThat(opening.text()).contains("b would pass against old, but not against a faster machine");
    }

    @Test
    void aRowThatNoRuleRequiresNeverHeadlinesAComparison() {
        Path old = Fixtures.save(folder, run("old", row("nanoTime", 1, 30), row("coarseJna", 1, 100)));
        Path young = Fixtures.save(folder, run("new", row("nanoTime", 1, 30), row("coarseJna", 1, 112)));

        assertThat(Cli.run("compare", old, young, "--format=json")
                        .json()
                        .at("/candidates/0/summary")
                        .asText())
                .contains("nanoTime takes")
                .doesNotContain("coarseJna");
    }

    @Test
    void aMachinesNameShowsOnlyTheOptionsThatItsUserGave() {
        Function<String, Run> with = options -> run(
                "new",
                Fixtures.INVARIANT_GUEST.with(
                        Fact.JVM_ARGS, ("-Xms16m -Xmx16m -Xmn11m -XX:+UseSerialGC " + options).strip()),
                Fixtures.clocksource("tsc", 30 + options.length() / 10.0, Double.NaN));

        assertThat(opening("old", run("old", 30), with.apply(""), with.apply("-Xss1m"))
                        .lead())
                .startsWith("Take new or new with -Xss1m:");
    }

    @Test
    void aSlowMachineThatTheLibraryCuresIsToBeTakenOnlyWithIt() {
        Run old = run("old", 25);
        Run slow = onNode("a", 1, run("new", 600));

        assertThat(opening("old", old, slow, underTheLibrary("new", 13.6)).lead())
                .isEqualTo("new has a slow clock: reading the time takes 600 ns, and 13.6 ns with the preload library."
                        + " Take it only with the library.");
        assertThat(Cli.run(
                                "compare",
                                Fixtures.save(folder, old),
                                Fixtures.save(folder, slow, underTheLibrary("new", 13.6)))
                        .words())
                .contains("move to it only with the preload library", "nanoTime takes 13.6 ns");
        assertThat(opening("old", old, slow, underTheLibrary("new", 590)).lead())
                .startsWith("Stay on old, and avoid new")
                .doesNotContain("Take");
    }

    @Test
    void withNoBaselineAMachineIsNotAdvisedForHavingLostARow() {
        Run whole = run("a", row("Cart.add", 1, 200), row("Cart.size", 1, 3));

        assertThat(opening(null, whole, run("b", row("Cart.add", 1, 100))).lead())
                .contains("Could not check b")
                .doesNotContain("Take");
        assertThat(opening(null, run("a", 30), whole, run("b", 31)).lead()).startsWith("Take b or a");
    }
}

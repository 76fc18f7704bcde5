package clockbench.fleet;

import static clockbench.Fixtures.row;
import static clockbench.Fixtures.run;
import static clockbench.Fixtures.side;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import clockbench.Fixtures;
import clockbench.host.Fact;
import clockbench.judge.Margins;
import clockbench.judge.RunCosts;
import clockbench.judge.Verdict;
import clockbench.probe.Probes;
import clockbench.result.Clocksource;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.stats.Estimate;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowJoinTest {
    private static Standing compare(Run base, Run candidate) {
        return Fixtures.standing(base, candidate);
    }

    private static Run onCpus(int cpus, Row... rows) {
        return run(
                "m" + cpus,
                Fixtures.INVARIANT_GUEST.with(Fact.CPUS, "" + cpus),
                new Clocksource("tsc", true, Probes.NONE, List.of(rows)));
    }

    @ParameterizedTest
    @CsvSource({"100, 130, SLOWER", "130, 100, FASTER", "100, 105, SAME", "1, 3, SAME", "100, 111, INCONCLUSIVE"})
    void aVerdictNeedsTheMarginAndTheFloor(double base, double candidate, Verdict verdict) {
        assertThat(compare(run("a", row("nanoTime", 1, base)), run("b", row("nanoTime", 1, candidate)))
                        .rows()
                        .get(0)
                        .verdict())
                .isEqualTo(verdict);
    }

    @Test
    void theFloorIsOnlyForOurClocks() {
        assertThat(compare(run("a", row("x", 1, 1)), run("b", row("x", 1, 3))).verdict())
                .isEqualTo(Verdict.SLOWER);
    }

    @Test
    void sameIsAClaimAboutTheWholeInterval() {
        Row wide = new Row("x", 1, new Estimate(26, 23, 53), OptionalInt.of(6), null, "", null, null, null);
        assertThat(compare(run("a", row("x", 1, 25)), run("b", wide))
                        .rows()
                        .get(0)
                        .verdict())
                .isEqualTo(Verdict.INCONCLUSIVE);
    }

    @Test
    void eachJvmMeetsItsOwnInTheBase() {
        Function<String, Run> on = jdk -> run(
                "m",
                Fixtures.INVARIANT_GUEST.with(Fact.JDK, jdk),
                Fixtures.clocksource("tsc", 20 + jdk.length(), Double.NaN));
        List<RunCosts> sides = MachineKind.allOf(List.of(on.apply("1.8.0_402"), on.apply("17.0.1"))).stream()
                .map(MachineKind::median)
                .toList();

        assertThat(sides).extracting(RunCosts::name).containsExactly("m on JDK 8", "m on JDK 17");
        assertThat(side(on.apply("17.0.9")).counterpartAmong(sides)).isEqualTo(sides.get(1));
        assertThat(side(on.apply("1.8.0_92")).counterpartAmong(sides)).isEqualTo(sides.get(0));
    }

    @Test
    void allCpuRowsMatchWhateverTheCountAndOthersAreKept() {
        Standing comparison = compare(
                onCpus(2, row("x", 1, 25), row("x", 2, 25), row("old", 1, 9)),
                onCpus(64, row("x", 1, 25), row("x", 64, 90), row("new", 1, 9)));
        assertThat(comparison.rows())
                .extracting(
                        row -> row.shown().row().benchmark(),
                        row -> row.shown().row().threads(),
                        RowComparison::verdict)
                .containsExactly(
                        tuple("x", 1, Verdict.SAME),
                        tuple("x", 64, Verdict.SLOWER),
                        tuple("old", 1, Verdict.BASE_ONLY),
                        tuple("new", 1, Verdict.CANDIDATE_ONLY));
        assertThat(comparison.caveats()).singleElement().asString().contains("CPU counts differ");
        assertThat(Differences.of(comparison)).containsExactly(new Differences.Difference("CPU count", "2", "64"));
    }

    @Test
    void aMethodMeetsItsRowWhetherOrNotTheClassIsNamedUnlessThatCouldBeEither() {
        Run file = run("a", row("put[size=1.5]", 1, 100), row("get", 1, 100));
        Run jar = run("b", row("Cache.put[size=1.5]", 1, 300), row("Cache.get", 1, 100), row("Store.get", 1, 100));

        assertThat(compare(file, jar).compared())
                .extracting(row -> row.key().benchmark() + row.key().parameters(), RowComparison::verdict)
                .containsExactly(tuple("Cache.put{size=1.5}", Verdict.SLOWER));
        assertThat(compare(jar, file).compared())
                .extracting(RowComparison::verdict)
                .containsExactly(Verdict.FASTER);
    }

    @Test
    void oneCpuIsAllCpus() {
        assertThat(compare(onCpus(1, row("x", 1, 25)), onCpus(8, row("x", 1, 25), row("x", 8, 50)))
                        .rows())
                .extracting(RowComparison::verdict)
                .containsExactly(Verdict.SAME, Verdict.SLOWER);
    }

    @Property(seed = "2")
    void swappingTheSidesInvertsEveryRatio(@ForAll("machines") Run a, @ForAll("machines") Run b) {
        Map<Verdict, Verdict> mirror = Map.of(Verdict.SLOWER, Verdict.FASTER, Verdict.FASTER, Verdict.SLOWER);
        List<RowComparison> back = compare(b, a).compared();
        assertThat(compare(a, b).compared())
                .isNotEmpty()
                .hasSameSizeAs(back)
                .allSatisfy(row -> assertThat(back).anySatisfy(other -> {
                    assertThat(other.key()).isEqualTo(row.key());
                    assertThat(other.ratio() * row.ratio()).isCloseTo(1, within(1e-9));
                    assertThat(other.costs().ratio().low() * row.costs().ratio().high())
                            .isCloseTo(1, within(1e-6));
                    assertThat(other.verdict()).isEqualTo(mirror.getOrDefault(row.verdict(), row.verdict()));
                }));
    }

    @Provide
    Arbitrary<Run> machines() {
        Arbitrary<Double> nanos = Arbitraries.doubles().between(1, 300);
        return Combinators.combine(
                        nanos,
                        nanos,
                        Arbitraries.integers().between(2, 96),
                        Arbitraries.doubles().between(1, 2),
                        Arbitraries.integers().between(2, 30))
                .as((one, all, cpus, width, forks) -> onCpus(
                        cpus,
                        new Row(
                                "x",
                                1,
                                new Estimate(one, one / width, one * width),
                                OptionalInt.of(forks),
                                null,
                                "",
                                null,
                                null,
                                null),
                        row("x", cpus, all)));
    }

    @Test
    void rowsWithEqualThreadCountsMeetThoughEachIsOnAllCpusOfOneMachine() {
        Standing standing =
                compare(onCpus(2, row("x", 2, 10), row("x", 4, 20)), onCpus(4, row("x", 2, 10), row("x", 4, 20)));

        assertThat(standing.rows()).extracting(RowComparison::verdict).containsExactly(Verdict.SAME, Verdict.SAME);
    }

    @Test
    void aRowThatOnlyAnotherJvmOfTheBaselineHasIsStillRequired() {
        Run other = run(
                "m16",
                Fixtures.INVARIANT_GUEST.with(Fact.JDK, "11"),
                new Clocksource("tsc", true, Probes.NONE, List.of(row("x", 8, 50))));

        Standing standing = Fixtures.standing(
                List.of(onCpus(16, row("x", 1, 25)), other), onCpus(4, row("x", 1, 25)), Margins.NONE);

        assertThat(standing.whyNot().orElseThrow()).startsWith("x on 8 threads was not checked");
    }

    @Test
    void aBenchmarkThatMovedToAnotherClassIsNamedWithBothNames() {
        assertThat(compare(run("a", row("shop.Cart.add", 1, 25)), run("b", row("store.Cart.add", 1, 25)))
                        .whyNot()
                        .orElseThrow())
                .contains("the name store.Cart.add where the baseline has the name shop.Cart.add");
    }
}

package clockbench.result.jmh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import clockbench.Fixtures;
import clockbench.io.AtomicFile;
import clockbench.io.TextFile;
import clockbench.result.DistinctRuns;
import clockbench.result.Row;
import clockbench.result.RowFacts;
import clockbench.result.Run;
import clockbench.result.store.ResultFiles;
import clockbench.result.store.ResultFiles.Joining;
import clockbench.result.store.SummaryReader;
import clockbench.result.store.SummaryWriter;
import clockbench.stats.Estimate;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which rows plain JMH's files have, whose they are, and which files make one run. */
class JmhRowsTest {
    /**
     * JMH 1.37 wrote these with {@code -bm all}. The group {@code cache} has three threads that sleep 2 ms in
     * {@code get} and one that sleeps 20 in {@code put}. {@code counted} has {@code find} (4 ms) with the counter
     * {@code hits}, and {@code drop} (10 ms). {@code alone} has one method (5 ms), with the same counter.
     */
    private static final Path GROUPS = Fixtures.RESOURCES.resolve("jmh");

    private static final String CSV = "Benchmark,Mode,Threads,Samples,Score,Score Error (99.9%),Unit\n";

    @TempDir
    Path folder;

    private static List<Row> rows(Path file) {
        return ResultFiles.read(file).get(0).active().rows();
    }

    private List<Row> rows(String text) {
        return rows(write("result.txt", text));
    }

    private Path write(String name, String text) {
        AtomicFile.write(folder.resolve(name), text);
        return folder.resolve(name);
    }

    private static String json(String benchmark, String forks) {
        return """
                [{"benchmark":"%s","mode":"avgt","threads":1,"jdkVersion":"17","measurementBatchSize":1,
                  "primaryMetric":{"score":%s,"scoreUnit":"ns/op","rawData":%s}}]""".formatted(benchmark, forks.replaceAll("\\D*(\\d+).*", "$1"), forks);
    }

    private String runs(Joining joining, String... names) {
        return ResultFiles.find(List.of(names).stream().map(folder::resolve).toList(), joining).runs().stream()
                .map(run -> run.label() + ":"
                        + run.active().rows().stream()
                                .map(row -> " " + row.benchmark() + "*"
                                        + row.forks().orElse(0))
                                .collect(Collectors.joining()))
                .collect(Collectors.joining(", "));
    }

    @ParameterizedTest
    @ValueSource(strings = {"groups.json", "groups.csv", "groups.log"})
    void eachMemberIsARowWithItsOwnTimeInEveryMode(String file) {
        List<Row> rows = rows(GROUPS.resolve(file));

        assertThat(rows).hasSize(4 * 5);
        for (Row row : rows) {
            double sleepMillis =
                    switch (row.facts().fullName()) {
                        case "shop.Shop.cache:get" -> 2;
                        case "shop.Shop.cache:get (all threads)" -> 2.0 / 3;
                        case "shop.Shop.cache:put", "shop.Shop.cache:put (all threads)" -> 20;
                        case "shop.Shop.counted:find" -> 4;
                        case "shop.Shop.counted:drop" -> 10;
                        case "shop.Shop.alone" -> 5;
                        default -> throw new AssertionError(row);
                    };
            assertThat(row.mean().value() / 1e6).as(row.benchmark()).isCloseTo(sleepMillis, withinPercentage(30));
            assertThat(row.declaredName("cachesize")).isEqualTo("cacheSize");
        }
        assertThat(rows)
                .extracting(Row::benchmark, Row::threads, row -> row.facts().secondaryResults())
                .contains(
                        tuple("cache:put[cachesize=8]", 4, List.of()),
                        tuple("cache:put[cachesize=8] (sample)", 4, List.of("percentiles")),
                        tuple("counted:find[cachesize=8] (thrpt)", 2, List.of("hits")));
    }

    @ParameterizedTest
    @CsvSource({"groups.json, 2", "groups.csv, 2", "groups.log, 0"})
    void onlyTheLogSaysHowAnUnevenGroupsThroughputIsShared(String file, int rowsOfAllThreads) {
        assertThat(rows(GROUPS.resolve(file)))
                .filteredOn(row -> row.benchmark().contains("(all threads)"))
                .hasSize(rowsOfAllThreads)
                .allMatch(row -> row.note().contains("-bm avgt"));
    }

    @Test
    void aTableWithoutItsLogHasTheMembersButNoFullNames() {
        assertThat(rows(TextFile.read(GROUPS.resolve("groups.log")).replaceAll("(?m)^#.*", "")))
                .allMatch(row -> row.facts().fullName().isEmpty())
                .extracting(Row::benchmark)
                .contains("cache:get[cachesize=8]", "cache:put[cachesize=8] (thrpt)", "alone[cachesize=8]");
    }

    @ParameterizedTest
    @CsvSource({"thrpt, 1, ops/ms, 100, 60, 40", "thrpt, 2, ops/ms, 100, 61, 41", "avgt, 2, ms/op, 10, 1, 50"})
    void countersAreNoMembers(String mode, int threads, String unit, int score, int hits, int misses) {
        String line = "a.B.c%s," + mode + "," + threads + ",3,%d.000000,1," + unit + "\n";

        assertThat(rows(CSV
                        + line.formatted("", score)
                        + line.formatted(":hits", hits)
                        + line.formatted(":misses", misses)))
                .extracting(Row::benchmark, row -> row.facts().secondaryResults())
                .containsExactly(tuple("c", List.of("hits", "misses")));
    }

    @Test
    void aTeamsMethodIsTheTeamsWhateverItsName() {
        assertThat(rows(CSV + """
                shop.Dates.localDateTimeNow,avgt,1,3,20,1,ns/op
                shop.ClockBenchmarks.baseline,avgt,1,3,20,1,ns/op
                clockbench.bench.ClockBenchmarks.localDateTimeNow,avgt,1,3,20,1,ns/op
                """))
                .extracting(Row::benchmark, row -> row.facts().builtIn())
                .containsExactly(
                        tuple("Dates.localDateTimeNow", false),
                        tuple("ClockBenchmarks.baseline", false),
                        tuple("localDateTimeNow", true));
    }

    @Test
    void aLogGivesTheFullNameAndTheBatchSize() {
        assertThat(rows("""
                # Measurement: 3 iterations, single-shot each, 100 calls per op
                # Threads: 1 thread
                # Benchmark: shop.Cart.add
                Benchmark  Mode  Cnt   Score   Error  Units
                Cart.add     ss    3  20.000 ± 1.000  us/op
                """).get(0).facts()).isEqualTo(new RowFacts(false, "shop.Cart.add", "ss", 100, true, false));
    }

    @Test
    void oneForkIsBoundedByItsFastestAndSlowestIterations() {
        Row row = rows(json("a.B.c", "[[10,20,30]]")).get(0);

        assertThat(row.mean()).isEqualTo(new Estimate(20, 10, 30));
        assertThat(row.forks()).hasValue(1);
        assertThat(rows(json("a.B.c", "[[10]]")).get(0).mean().hasInterval()).isFalse();
    }

    @Test
    void whatIsReadIsStoredWhole() {
        List<Run> runs = ResultFiles.read(GROUPS.resolve("groups.json"));

        assertThat(SummaryReader.read("stored", SummaryWriter.write(runs))).isEqualTo(runs);
    }

    @Test
    void modulesAreOneRunAndMachinesAreNot() {
        write("results/old/cart/target/jmh.json", json("s.Cart.add", "[[10]]"));
        write("results/old/order/target/jmh.json", json("s.Order.add", "[[20]]"));
        write("results/new/cart/target/jmh.json", json("s.Cart.add", "[[11]]"));
        assertThat(runs(Joining.WITHIN_EACH_PATH, "results")).isEqualTo("new: add*1, old: Cart.add*1 Order.add*1");

        write("results/new/order/target/jmh.json", json("s.Order.add", "[[21]]"));
        assertThat(runs(Joining.ACROSS_PATHS, "results/new/cart", "results/new/order/target/jmh.json"))
                .isEqualTo("new: Cart.add*1 Order.add*1");
        assertThat(runs(Joining.WITHIN_EACH_PATH, "results/new/cart", "results/new/order"))
                .isEqualTo("jmh: add*1, jmh: add*1");
        assertThat(runs(Joining.WITHIN_EACH_PATH, "results/new")).isEqualTo("new: Cart.add*1 Order.add*1");
        assertThat(runs(Joining.WITHIN_EACH_PATH, "results"))
                .isEqualTo("new: Cart.add*1 Order.add*1, old: Cart.add*1 Order.add*1");
    }

    @Test
    void twoTreesOfModulesWithEqualScoresAreTwoMachines() {
        for (String machine : List.of("old", "new")) {
            write(machine + "/cart/jmh.json", json("s.Cart.add", "[[10]]"));
            write(machine + "/order/jmh.json", json("s.Order.pay", "[[20]]"));
        }

        assertThat(DistinctRuns.of(ResultFiles.find(List.of(folder)).runs().stream()))
                .extracting(Run::label)
                .containsExactly("new", "old");
    }

    @Test
    void oneBenchmarkWithOtherThreadsIsOfTheSameRunOnlyInTheSameFolder() {
        write("all/a/one.json", json("s.Cart.add", "[[10]]"));
        write("all/a/two.json", json("s.Cart.add", "[[20]]").replace("\"threads\":1", "\"threads\":2"));
        write("all/b/four.json", json("s.Cart.add", "[[40]]").replace("\"threads\":1", "\"threads\":4"));

        assertThat(runs(Joining.WITHIN_EACH_PATH, "all")).isEqualTo("a: add*1 add*1, four: add*1");
    }

    @Test
    void roundsArePooledOnRequestAndACopyAddsNoForks() {
        write("new/forward.json", json("s.Cart.add", "[[10],[11]]"));
        write("new/reverse.json", json("s.Cart.add", "[[12],[13]]"));
        assertThat(runs(Joining.WITHIN_EACH_PATH, "new")).isEqualTo("forward: add*2, reverse: add*2");
        assertThat(runs(Joining.POOLED, "new/forward.json", "new/reverse.json")).isEqualTo("new: add*4");

        write("new/copy/forward.json", json("s.Cart.add", "[[10],[11]]"));
        assertThat(runs(Joining.POOLED, "new")).isEqualTo("new: add*4");
    }

    @Test
    void onlyLikeIsPooledWithLike() {
        write("new/a.json", json("s.Cart.add", "[[10],[11]]"));
        write("new/b.json", json("s.Cart.add", "[[12],[13]]").replace("\"17\"", "\"21\""));
        assertThat(runs(Joining.POOLED, "new")).isEqualTo("new: add*2, new: add*2");

        write("new/b.json", json("s.Cart.add", "[[12],[13]]").replace("BatchSize\":1", "BatchSize\":9"));
        assertThatThrownBy(() -> runs(Joining.POOLED, "new"))
                .hasMessageContainingAll("a.json", "b.json", "batch sizes differ");
    }
}

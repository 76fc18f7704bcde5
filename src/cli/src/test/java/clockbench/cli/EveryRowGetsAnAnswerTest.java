package clockbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Fixtures;
import clockbench.document.Block;
import clockbench.fleet.Sides;
import clockbench.fleet.Standings;
import clockbench.gate.BaselineRule;
import clockbench.gate.Check;
import clockbench.gate.Gate;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.io.AtomicFile;
import clockbench.io.Scratch;
import clockbench.judge.Margins;
import clockbench.judge.Outcome;
import clockbench.probe.Probes;
import clockbench.report.ReportedRuns;
import clockbench.result.Clocksource;
import clockbench.result.Row;
import clockbench.result.Run;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Properties of the table of rows, over fleets of several nodes, JVMs and runs, each with any subset of the rows. */
class EveryRowGetsAnAnswerTest {
    private static final Map<String, Double> COSTS = new TreeMap<>(Map.of(
            "nanoTime", 25.0,
            "instantNow", 35.0,
            "coarseJna", 120.0,
            "shop.Cart.add", 200.0,
            "shop.Order.add", 900.0,
            "shop.Cart.size[items=8]", 3.0));

    /** What one run measured. A run of the hour {@code hour} is over within that hour, however it is split. */
    private record Measured(String label, String node, String jdk, int hour, Map<String, Double> costs) {

        Run run(int part) {
            List<Row> rows = new ArrayList<>(List.of(Fixtures.empty(1)));
            costs.forEach((name, nanos) -> rows.add(Fixtures.measuredRow(name, 1, nanos, nanos * 1.01, nanos * 1.01)));
            Host host = Fixtures.INVARIANT_GUEST
                    .with(Fact.NODE, node)
                    .with(Fact.JDK, jdk)
                    .with(Fact.DURATION_SECONDS, "30");
            return new Run(
                    String.join("-", label, node, jdk, "" + hour, "" + part),
                    label,
                    "2026-03-02T%02d:%02d:00Z".formatted(hour, part),
                    true,
                    host,
                    List.of(new Clocksource("tsc", true, Probes.NONE, rows)),
                    List.of(),
                    "",
                    List.of());
        }

        Measured with(Map<String, Double> other) {
            return new Measured(label, node, jdk, hour, other);
        }

        boolean isOnTheJvmOf(Measured other) {
            return node.equals(other.node) && jdk.equals(other.jdk);
        }
    }

    /** Most rows are as fast as usual, and most JVMs have every row in some run, so that many fleets pass. */
    private static List<Measured> fleet(String label, Random random) {
        List<Measured> fleet = new ArrayList<>();
        for (int node = random.nextInt(3); node >= 0; node--) {
            for (String jdk :
                    List.of(List.of("17"), List.of("21"), List.of("11", "21")).get(random.nextInt(3))) {
                int runs = 1 + random.nextInt(3);
                int completeRun = random.nextInt(8) == 0 ? -1 : random.nextInt(runs);
                for (int hour = 0; hour < runs; hour++) {
                    Map<String, Double> costs = new LinkedHashMap<>();
                    for (Map.Entry<String, Double> row : COSTS.entrySet()) {
                        if (hour == completeRun || random.nextBoolean()) {
                            double factor = random.nextInt(40) == 0 ? 2.5 : 1 + random.nextDouble() / 20;
                            costs.put(row.getKey(), Math.rint(100 * factor * row.getValue()) / 100);
                        }
                    }
                    fleet.add(new Measured(label, label + node, jdk, hour, costs));
                }
            }
        }
        return fleet;
    }

    private static List<Run> runs(List<Measured> fleet) {
        return fleet.stream().map(measured -> measured.run(0)).toList();
    }

    /** Deals each run's rows out to up to three runs, and shuffles the rows and the runs. */
    private static List<Run> splitAndShuffled(List<Measured> fleet, Random random) {
        List<Run> runs = new ArrayList<>();
        for (Measured measured : fleet) {
            List<String> names = new ArrayList<>(measured.costs.keySet());
            Collections.shuffle(names, random);
            Map<Integer, Map<String, Double>> parts = new TreeMap<>(Map.of(0, new LinkedHashMap<>()));
            names.forEach(name -> parts.computeIfAbsent(random.nextInt(3), part -> new LinkedHashMap<>())
                    .put(name, measured.costs.get(name)));
            parts.forEach((part, costs) -> runs.add(measured.with(costs).run(part)));
        }
        Collections.shuffle(runs, random);
        return runs;
    }

    private static List<Check> gate(List<Run> base, List<Run> candidates) {
        return new Gate(Map.of(), false, Optional.of(new BaselineRule(base, List.of(), Margins.NONE)), false)
                .check(candidates);
    }

    @Property(seed = "36", tries = 300)
    void everyRowIsJudgedOrNamedWithAReason(@ForAll Random random) {
        List<Measured> base = fleet("old", random);
        List<Measured> candidates = fleet("new", random);
        List<Check> checks = gate(runs(base), runs(candidates));
        String text = checks.stream().map(Check::explanation).collect(Collectors.joining("\n"));

        Stream.concat(base.stream(), candidates.stream())
                .flatMap(measured -> measured.costs.keySet().stream())
                .forEach(name -> assertThat(text).contains(name));
        List<List<String>> measurements = candidates.stream()
                .flatMap(run -> run.costs.keySet().stream().map(name -> List.of(run.node, run.jdk, name)))
                .toList();
        long current = measurements.stream().distinct().count();
        long judged = Standings.of(
                        Sides.of(runs(base), runs(candidates)), new Standings.Options(Margins.NONE, List.of()))
                .nodes()
                .stream()
                .flatMap(node -> node.rows().stream())
                .filter(row -> row.candidate() != null && !row.candidate().isEmptyBenchmark())
                .count();
        assertThat(judged).isEqualTo(current);
        assertThat(text.contains("left out: " + (measurements.size() - current) + " row"))
                .isEqualTo(measurements.size() > current);
    }

    @Property(seed = "37", tries = 150)
    void splittingOrReorderingRunsChangesNoVerdictAndNoAdvice(@ForAll Random random) {
        List<Measured> base = fleet("old", random);
        List<Measured> candidates = ReportedRuns.concat(fleet("new", random), fleet("other", random));
        List<Run> splitBase = splitAndShuffled(base, random);
        List<Run> splitCandidates = splitAndShuffled(candidates, random);

        assertThat(verdicts(gate(splitBase, splitCandidates))).isEqualTo(verdicts(gate(runs(base), runs(candidates))));
        for (String baseline : Arrays.asList("old", null)) {
            assertThat(advice(ReportedRuns.concat(splitCandidates, splitBase), baseline))
                    .isEqualTo(advice(ReportedRuns.concat(runs(base), runs(candidates)), baseline));
        }
    }

    private static Set<String> verdicts(List<Check> checks) {
        return checks.stream()
                .filter(check -> check.costs() != null || !check.outcome().passes())
                .map(check -> check.machine() + " " + check.subject() + " " + check.outcome() + " " + check.costs())
                .collect(Collectors.toSet());
    }

    /** Leaves out the remark on history, which is about runs, and so depends on how they were split. */
    private static String advice(List<Run> runs, String baseline) {
        String lead = ((Block.Callout) Fixtures.page(runs, baseline).blocks().get(0)).lead();
        return lead.replaceFirst("(^|(?<=\\. ))[^.]* slower than (it was|they were)\\.", "")
                .strip();
    }

    @Property(seed = "38", tries = 300)
    void aRequiredRowThatIsTenTimesSlowerOrMissingNeverPasses(@ForAll Random random) {
        List<Measured> base = fleet("old", random);
        List<Measured> candidates = fleet("new", random);
        Measured jvm = candidates.get(random.nextInt(candidates.size()));
        List<String> required = COSTS.keySet().stream()
                .filter(name -> !name.equals("coarseJna"))
                .filter(name -> base.stream().allMatch(run -> has(base, run, name)) && has(candidates, jvm, name))
                .toList();
        net.jqwik.api.Assume.that(!required.isEmpty());
        String name = required.get(random.nextInt(required.size()));
        Measured latest = candidates.stream()
                .filter(run -> run.isOnTheJvmOf(jvm) && run.costs.containsKey(name))
                .max(Comparator.comparingInt(Measured::hour))
                .orElseThrow();

        List<Measured> slower =
                changed(candidates, latest::equals, costs -> costs.computeIfPresent(name, (key, nanos) -> 10 * nanos));
        List<Measured> without = changed(candidates, jvm::isOnTheJvmOf, costs -> costs.remove(name));

        assertThat(Check.worst(gate(runs(base), runs(slower)))).isEqualTo(Outcome.FAIL);
        assertThat(gate(runs(base), runs(without)))
                .anyMatch(check -> check.subject().equals(name) && check.outcome() == Outcome.COULD_NOT_CHECK);
    }

    private static boolean has(List<Measured> fleet, Measured jvm, String name) {
        return fleet.stream().anyMatch(run -> run.isOnTheJvmOf(jvm) && run.costs.containsKey(name));
    }

    private static List<Measured> changed(
            List<Measured> fleet, Predicate<Measured> which, Consumer<Map<String, Double>> change) {
        return fleet.stream()
                .map(run -> {
                    Map<String, Double> costs = new LinkedHashMap<>(run.costs);
                    change.accept(costs);
                    return which.test(run) ? run.with(costs) : run;
                })
                .toList();
    }

    @Property(seed = "39", tries = 150)
    void noAdvisedMachineFailsAgainstAnotherOnThePage(@ForAll Random random, @ForAll boolean hasBaseline) {
        Map<String, List<Run>> fleets = new TreeMap<>();
        List.of("old", "new", "other").forEach(label -> fleets.put(label, runs(fleet(label, random))));
        String lead = advice(fleets.values().stream().flatMap(List::stream).toList(), hasBaseline ? "old" : null);
        String advised = lead.matches("(Take|Stay on) .*") ? lead.split("and avoid|:|\\.( |$)")[0] : "";

        fleets.forEach((label, runs) -> fleets.forEach((other, base) -> {
            if (!label.equals(other) && Check.worst(gate(base, runs)) == Outcome.FAIL) {
                assertThat(advised).as(lead).doesNotContainPattern("\\b" + label + "\\b");
            }
        }));
    }

    @Property(seed = "40", tries = 25)
    void theFourCommandsAgree(@ForAll Random random) throws IOException {
        List<Run> base = splitAndShuffled(fleet("old", random), random);
        List<Run> candidates = splitAndShuffled(fleet("new", random), random);
        Path folder = Files.createTempDirectory("agree");
        Path old = Files.createDirectory(folder.resolve("old"));
        Path young = Files.createDirectory(folder.resolve("new"));
        base.forEach(run -> Fixtures.save(old, run));
        candidates.forEach(run -> Fixtures.save(young, run));

        Outcome ofTheGate = Check.worst(gate(base, candidates));
        int status = ofTheGate.passes() ? 0 : ofTheGate == Outcome.FAIL ? 1 : 2;
        JsonNode page =
                Cli.run("report", folder, "--baseline=old", "--format=json").json();

        assertThat(Cli.run("check", young, "--baseline", old).status()).isEqualTo(status);
        assertThat(status(Cli.run("compare", old, young, "--format=json")
                        .json()
                        .get("candidates")
                        .valueStream()))
                .isEqualTo(status);
        assertThat(status(page.get("machines")
                        .valueStream()
                        .filter(kind -> kind.get("label").asText().equals("new"))))
                .isEqualTo(status);
        Scratch.delete(folder);
    }

    private static int status(Stream<JsonNode> kinds) {
        List<String> passes = kinds.map(kind -> kind.get("passes").asText()).toList();
        return passes.contains("false") ? 1 : passes.contains("null") ? 2 : 0;
    }

    @Property(seed = "41", tries = 25)
    void plainJmhRowsGetTheSameVerdictHoweverTheyAreDealtOutToModules(@ForAll Random random) throws IOException {
        Path folder = Files.createTempDirectory("modules");
        int odd = random.nextInt(5);
        // The odd row is unchanged, ten times slower, or missing, which is also the exit status to expect.
        int status = random.nextInt(3);
        for (String side : List.of("old", "new")) {
            Map<Integer, List<String>> modules = new TreeMap<>();
            for (int row = 0; row < 5; row++) {
                boolean isOdd = side.equals("new") && row == odd;
                if (!isOdd || status != 2) {
                    modules.computeIfAbsent(random.nextInt(3), module -> new ArrayList<>())
                            .add(jmhResult(
                                    "shop.Class" + row + ".add",
                                    (isOdd && status == 1 ? 10 : 1) * (100 * row + 100) + side.hashCode() % 2));
                }
            }
            modules.forEach((module, results) ->
                    AtomicFile.write(folder.resolve(side + "/module" + module + "/jmh.json"), results.toString()));
        }

        assertThat(Cli.run("check", folder.resolve("new"), "--baseline", folder.resolve("old"))
                        .status())
                .isEqualTo(status);
        Scratch.delete(folder);
    }

    private static String jmhResult(String benchmark, int nanos) {
        return """
                {"jmhVersion": "1.37", "benchmark": "%s", "mode": "avgt", "threads": 1, "forks": 4, "primaryMetric":
                {"score": %2$d, "scoreError": 1, "scoreUnit": "ns/op", "rawData": [[%2$d], [%2$d], [%2$d], [%2$d]]}}""".formatted(benchmark, nanos);
    }
}

package clockbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Ended;
import clockbench.Fixtures;
import clockbench.gate.BaselineRule;
import clockbench.gate.Check;
import clockbench.gate.Gate;
import clockbench.host.Fact;
import clockbench.host.LoadMeter;
import clockbench.io.Scratch;
import clockbench.judge.Comparison;
import clockbench.judge.Tolerance;
import clockbench.judge.Verdict;
import clockbench.result.ForkFigures;
import clockbench.result.Plan;
import clockbench.result.Recording;
import clockbench.result.Run;
import clockbench.result.Sample;
import clockbench.result.Summariser;
import clockbench.result.Task;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/**
 * Builds runs from their turns, so that the rule holds through the summary too. Only the control is never raised: it is
 * the measure of the neighbours, and no cost of the machine's.
 */
class WorseNeverDoesBetterTest {
    private static final List<Task> TASKS =
            List.of(new Task("baseline", 1), new Task("nanoTime", 1), new Task("nanoTime", 2), new Task("append", 1));
    private static final double[] NANOS = {0.6, 25, 30, 200};
    private static final int TURNS = 7;

    /** A node's turns by task, fork and turn, with the faults that a run may have. */
    private record Turns(String node, double[][][] nanos, boolean control, boolean throttled) {
        static Turns random(String node, Random random, double spread) {
            int forks = 2 + random.nextInt(7);
            double neighbour = random.nextBoolean() ? 0 : 3 * random.nextDouble() * random.nextDouble();
            double[][][] nanos = new double[TASKS.size()][forks][];
            for (int task = 0; task < TASKS.size(); task++) {
                double cost = NANOS[task] * (task == 0 ? 1 : Math.exp(spread * random.nextGaussian()));
                Arrays.setAll(
                        nanos[task],
                        fork -> random.doubles(TURNS)
                                .map(share -> cost * (1 + (0.03 + neighbour) * share))
                                .toArray());
            }
            return new Turns(node, nanos, random.nextInt(5) > 0, random.nextInt(8) == 0);
        }

        /** Raises one turn, one fork, one row or the whole run. */
        Turns raised(Random random) {
            int reach = random.nextInt(4);
            int[] at = {1 + random.nextInt(TASKS.size() - 1), random.nextInt(nanos[0].length), random.nextInt(TURNS)};
            double factor = Math.exp(3 * random.nextDouble() * random.nextDouble());
            double[][][] raised = new double[TASKS.size()][nanos[0].length][TURNS];
            for (int task = 0; task < TASKS.size(); task++) {
                for (int fork = 0; fork < nanos[0].length; fork++) {
                    for (int turn = 0; turn < TURNS; turn++) {
                        boolean hit = task > 0 && Arrays.equals(new int[] {task, fork, turn}, 0, reach, at, 0, reach);
                        raised[task][fork][turn] = nanos[task][fork][turn] * (hit ? factor : 1);
                    }
                }
            }
            return new Turns(node, raised, control, throttled);
        }

        Run run(String label) {
            List<Sample> samples = new ArrayList<>();
            int first = control ? 0 : 1;
            for (int task = first; task < TASKS.size(); task++) {
                for (int fork = 0; fork < nanos[task].length; fork++) {
                    double[] turns = Arrays.stream(nanos[task][fork]).sorted().toArray();
                    double mean =
                            TURNS / Arrays.stream(turns).map(turn -> 1 / turn).sum();
                    samples.add(new Sample(
                            fork + 1,
                            1,
                            "tsc",
                            "tsc",
                            "tsc",
                            TASKS.get(task),
                            new ForkFigures(turns[TURNS / 2], turns[0], mean, Double.NaN, Double.NaN),
                            "",
                            "",
                            new LoadMeter.Load(0, 0, throttled ? 50 : 0)));
                }
            }
            Plan plan = new Plan(
                    node,
                    label,
                    "2026-03-02T09:00:00Z",
                    List.of(Fixtures.INVARIANT_GUEST.with(Fact.NODE, node)),
                    List.of("tsc"),
                    2,
                    TASKS.subList(first, TASKS.size()));
            return Summariser.runs(new Recording(plan, samples, List.of(Map.of())))
                    .get(0);
        }
    }

    /** An inconclusive row that is surely no slower lies between faster and the same. */
    private static int gravity(Verdict verdict, boolean fine) {
        return switch (verdict) {
            case FASTER -> 0;
            case SAME -> 2;
            case SLOWER -> 4;
            default -> fine ? 1 : 3;
        };
    }

    private static List<Integer> gravities(Run base, Run candidate) {
        Comparison comparison = Comparison.of(Fixtures.side(base), Fixtures.side(candidate), Tolerance.COMPARE);
        List<Integer> all = new ArrayList<>();
        comparison.common().forEach(row -> all.add(gravity(row.verdict(), !row.mayBeSlower())));
        all.add(gravity(
                comparison.conclusion().verdict(), comparison.conclusion().fine()));
        for (Gate gate : List.of(
                new Gate(
                        Map.of(),
                        false,
                        Optional.of(new BaselineRule(List.of(Fixtures.side(base)), List.of(), Tolerance.CHECK))),
                new Gate(Map.of("nanoTime", 35.0, "append", 300.0), false, Optional.empty()))) {
            all.add(Math.max(
                    Check.Outcome.WARN.ordinal(),
                    Check.worst(gate.check(List.of(candidate))).ordinal()));
        }
        return all;
    }

    @Property(seed = "20", tries = 3000)
    void raisingAnyCostNeverImprovesAVerdictOrAnExitStatus(@ForAll Random random) {
        Run base = Turns.random("base", random, 0).run("old");
        Turns candidate = Turns.random("node", random, 0.25);

        List<Integer> before = gravities(base, candidate.run("new"));
        List<Integer> after = gravities(base, candidate.raised(random).run("new"));

        assertThat(IntStream.range(0, before.size()))
                .as("%s, then %s", before, after)
                .allMatch(i -> after.get(i) >= before.get(i));
    }

    @Property(seed = "21", tries = 40)
    void theCommandsAgreeOnTheSameFiles(@ForAll Random random, @ForAll @IntRange(min = 1, max = 3) int nodes)
            throws IOException {
        Path folder = Files.createTempDirectory("agree");
        Path base = Fixtures.save(folder, Turns.random("base", random, 0).run("old"));
        Path pool = Fixtures.save(
                folder,
                IntStream.range(0, nodes)
                        .mapToObj(node ->
                                Turns.random("node-" + node, random, 0.15).run("new"))
                        .toArray(Run[]::new));

        JsonNode compared = Cli.run("compare", base, pool, "--format=json").json();
        JsonNode page = Cli.run("report", base, pool, "--baseline=old", "--format=json")
                .json()
                .at("/machines/1");
        Ended checked = Cli.run("check", pool, "--baseline", base, "--margin=10%", "--floor-ns=5");
        Scratch.delete(folder);

        String verdict = page.get("verdict").asText();
        assertThat(compared.at("/candidates/0/verdict").asText()).isEqualTo(verdict);
        assertThat(compared.get("rows").valueStream())
                .anyMatch(row -> row.get("candidate_node").equals(page.get("node"))
                        && row.get("verdict").asText().equals(verdict)
                        && Math.abs(row.get("ratio").asDouble()
                                        - page.get("ratio").asDouble())
                                < 1e-9);
        if (!checked.out().matches("(?s).*(too uncertain|a check needs).*")) {
            assertThat(checked.status() == 1).as(checked.out()).isEqualTo(verdict.equals("slower"));
            assertThat(checked.status() == 0 && !checked.out().contains("inconclusive"))
                    .as(checked.out())
                    .isEqualTo(page.get("fine_nodes").asInt() == nodes);
        }
    }
}

package clockbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Ended;
import clockbench.Fixtures;
import clockbench.fleet.Standing;
import clockbench.gate.Check;
import clockbench.gate.Gate;
import clockbench.host.Fact;
import clockbench.host.LoadMeter;
import clockbench.io.Scratch;
import clockbench.judge.Outcome;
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
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Builds runs from their turns, so that the rules hold through the summary too. The control is disturbed in every way, but
 * never raised between two runs that are set side by side: it is no cost of the machine's.
 */
class WorseNeverDoesBetterTest {
    private static final List<Task> TASKS =
            List.of(new Task("baseline", 1), new Task("nanoTime", 1), new Task("nanoTime", 2), new Task("append", 1));
    private static final double[] NANOS = {0.6, 25, 30, 200};
    private static final int TURNS = 7;

    /** By exit status. */
    private static final List<String> PASSES = List.of("true", "false", "null");

    /** A node's turns by task, fork and turn, with the faults that a run may have. */
    private record Turns(String node, double[][][] nanos, boolean empty, LoadMeter.Load load) {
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
            LoadMeter.Load load =
                    new LoadMeter.Load(random.nextInt(8) == 0 ? 60 : 0, 0, random.nextInt(8) == 0 ? 50 : 0);
            Turns turns = new Turns(node, nanos, random.nextInt(5) > 0, load);
            return random.nextBoolean()
                    ? turns
                    : turns.slowed(0, 1 + random.nextInt(TURNS), Math.exp(3 * random.nextDouble()));
        }

        /** Every turn is within 3% of the task's cost. */
        static Turns calm(String node, Random random, double clockNanos) {
            double[][][] nanos = new double[TASKS.size()][4][];
            for (int task = 0; task < TASKS.size(); task++) {
                double cost = task == 1 ? clockNanos : NANOS[task];
                Arrays.setAll(
                        nanos[task],
                        fork -> random.doubles(TURNS, cost, 1.03 * cost).toArray());
            }
            return new Turns(node, nanos, true, Fixtures.CALM);
        }

        /** Slows the first so many turns of each of a task's forks. */
        Turns slowed(int task, int turns, double factor) {
            double[][][] slowed = nanos.clone();
            slowed[task] = Arrays.stream(nanos[task])
                    .map(fork -> IntStream.range(0, TURNS)
                            .mapToDouble(turn -> fork[turn] * (turn < turns ? factor : 1))
                            .toArray())
                    .toArray(double[][]::new);
            return new Turns(node, slowed, empty, load);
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
            return new Turns(node, raised, empty, load);
        }

        Run run(String label) {
            List<Sample> samples = new ArrayList<>();
            int first = empty ? 0 : 1;
            for (int task = first; task < TASKS.size(); task++) {
                for (int fork = 0; fork < nanos[task].length; fork++) {
                    double[] turns = Arrays.stream(nanos[task][fork]).sorted().toArray();
                    double mean = Arrays.stream(turns).average().orElseThrow();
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
                            load,
                            0));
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
        Standing comparison = Fixtures.standing(base, candidate);
        List<Integer> all = new ArrayList<>();
        comparison.compared().forEach(row -> all.add(gravity(row.verdict(), !row.mayBeSlower())));
        all.add(gravity(comparison.verdict(), comparison.isNoSlower()));
        for (Gate gate : List.of(
                Fixtures.gateAgainst(base), Fixtures.gateWithLimits(Map.of("nanoTime", 35.0, "append", 300.0)))) {
            all.add(Math.max(
                    Outcome.WARN.ordinal(),
                    Check.worst(gate.check(List.of(candidate))).ordinal()));
        }
        return all;
    }

    @Property(seed = "20", tries = 1500)
    void raisingAnyCostNeverImprovesAVerdictOrAnExitStatus(@ForAll Random random) {
        Run base = Turns.random("base", random, 0).run("old");
        Turns candidate = Turns.random("node", random, 0.25);

        List<Integer> before = gravities(base, candidate.run("new"));
        List<Integer> after = gravities(base, candidate.raised(random).run("new"));

        assertThat(IntStream.range(0, before.size()))
                .as("%s, then %s", before, after)
                .allMatch(i -> after.get(i) >= before.get(i));
    }

    private static Outcome passes(Turns base, Turns candidate) {
        return Fixtures.standing(base.run("old"), candidate.run("new")).outcome();
    }

    @Property(seed = "22", tries = 500)
    void noEmptyBenchmarkPassesARowWhoseFastestIterationBreaksTheMargin(@ForAll Random random, @ForAll boolean clock) {
        Turns calm = Turns.calm("base", random, 25);
        Turns base = calm.slowed(0, random.nextInt(TURNS), Math.exp(2 * random.nextDouble()));
        // The clock must break the floor too, which is 60% of it.
        Turns candidate = Turns.random("node", random, 0)
                .slowed(clock ? 1 : 3, TURNS, (clock ? 1.7 : 1.3) + random.nextDouble() * random.nextDouble());

        assertThat(passes(calm, calm)).isEqualTo(Outcome.PASS);
        assertThat(passes(base, candidate)).isNotEqualTo(Outcome.PASS);
    }

    /** The base's own turns are slowed too, all but the last of each fork, so that only its fastest shows its cost. */
    @Property(seed = "24", tries = 500)
    void norDoesANeighbourWhoSlowedBothRunsAlike(@ForAll Random random) {
        double neighbour = 1 + 2 * random.nextDouble();
        Turns base =
                Turns.calm("base", random, 25).slowed(0, TURNS - 1, neighbour).slowed(3, TURNS - 1, neighbour);
        Turns same =
                Turns.calm("node", random, 25).slowed(0, TURNS - 1, neighbour).slowed(3, TURNS - 1, neighbour);
        double slowdown = 1.3 + random.nextDouble();

        assertThat(passes(base, same)).isEqualTo(Outcome.PASS);
        assertThat(passes(
                        base,
                        same.slowed(3, TURNS, slowdown).slowed(3, TURNS - 1, Math.max(1 / slowdown, 1 / neighbour))))
                .isNotEqualTo(Outcome.PASS);
    }

    @Property(seed = "23", tries = 500)
    void noPauseInTheEmptyBenchmarkPassesAClockWhoseMedianHasDoubled(
            @ForAll Random random, @ForAll @IntRange(min = 18, max = 100) int nanos) {
        Turns base = Turns.calm("base", random, nanos);
        Turns paused = Turns.calm("node", random, nanos)
                .slowed(0, random.nextInt(TURNS / 2 + 1), Math.exp(6 * random.nextDouble()));

        assertThat(passes(base, paused)).isEqualTo(Outcome.PASS);
        assertThat(passes(base, paused.slowed(1, TURNS - 1, 2))).isNotEqualTo(Outcome.PASS);
    }

    @Property(seed = "21", tries = 25)
    void theCommandsAgreeOnTheSameFilesAndMargins(
            @ForAll Random random, @ForAll @IntRange(min = 1, max = 3) int nodes, @ForAll boolean byDefault)
            throws IOException {
        Path folder = Files.createTempDirectory("agree");
        Run old = (random.nextBoolean() ? Turns.calm("base", random, 25) : Turns.random("base", random, 0)).run("old");
        Run[] runs = IntStream.range(0, nodes)
                .mapToObj(node -> (random.nextBoolean()
                                ? Turns.calm("node-" + node, random, 25 + 20 * random.nextDouble())
                                : Turns.random("node-" + node, random, 0.15))
                        .run("new"))
                .toArray(Run[]::new);
        Path base = Fixtures.save(folder, old);
        Path pool = Fixtures.save(folder, runs);
        List<String> margins = byDefault
                ? List.of()
                : List.of("--margin=" + random.nextInt(60) + "%", "--floor-ns=" + random.nextInt(20));

        int status = run(margins, "check", pool, "--baseline", base).status();
        assertThat(whatTheOthersSay(margins, base, pool)).containsOnly(PASSES.get(status));
        Scratch.delete(folder);
    }

    @Test
    @Tag("process")
    void soDoesAGateOnWhatItMeasured(@TempDir Path folder) {
        Path base = Fixtures.save(folder, Fixtures.run("old", Fixtures.row("nanoTime", 1, 1)));
        Path summary = folder.resolve("gate/summary.csv");
        List<Integer> statuses = new ArrayList<>();
        for (String floor : List.of("--floor-ns=0", "--floor-ns=1000000")) {
            List<String> margins = List.of(floor);
            int status = run(
                            margins,
                            "gate",
                            "--baseline",
                            base,
                            "--benchmarks=nanoTime",
                            "--threads=1",
                            "--label=new",
                            "--max-age=1h",
                            "--out",
                            summary.getParent())
                    .status();
            statuses.add(status);

            assertThat(run(margins, "check", summary, "--baseline", base).status())
                    .isEqualTo(status);
            assertThat(whatTheOthersSay(margins, base, summary)).containsOnly(PASSES.get(status));
        }
        assertThat(statuses).doesNotHaveDuplicates();
    }

    /** Returns what compare and the page say that a check would. */
    private static List<String> whatTheOthersSay(List<String> margins, Path base, Path pool) {
        JsonNode compared =
                run(margins, "compare", base, pool, "--format=json").json().at("/candidates/0");
        JsonNode page = run(margins, "report", base, pool, "--baseline=old", "--format=json")
                .json()
                .at("/machines/1");
        assertThat(compared.get("verdict")).isEqualTo(page.get("verdict"));
        return List.of(compared.get("passes").asText(), page.get("passes").asText());
    }

    private static Ended run(List<String> margins, Object... arguments) {
        return Cli.run(Stream.concat(Stream.of(arguments), margins.stream()).toArray());
    }
}

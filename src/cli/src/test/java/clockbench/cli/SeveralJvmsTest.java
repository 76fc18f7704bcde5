package clockbench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import clockbench.Ended;
import clockbench.Fixtures;
import clockbench.host.Fact;
import clockbench.probe.Probe;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.Summariser;
import clockbench.result.store.ResultFiles;
import clockbench.result.store.RunFolder;
import clockbench.result.store.SummaryWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real forks in other JVMs than the program's. */
@Tag("process")
class SeveralJvmsTest {
    @TempDir
    Path folder;

    private static String jdk(int release) {
        String home = System.getenv("JDK" + release + "_HOME");
        assumeTrue(home != null || System.getenv("CI") != null, "set JDK" + release + "_HOME");
        return Objects.requireNonNull(home, "CI must set JDK" + release + "_HOME");
    }

    @Test
    void java8And11TakeTurnsWithOursInOneBlackholeMode() {
        String report = Cli.run(
                        "run",
                        "--verbose",
                        "--out",
                        folder,
                        "--rounds",
                        1,
                        "--threads",
                        1,
                        "--benchmarks",
                        "nanoTime,coarseFfm",
                        "--jvm",
                        jdk(8),
                        "--jvm",
                        jdk(11) + "/bin/java",
                        "--jvm",
                        System.getProperty("java.home"))
                .ok();
        List<Run> runs = ResultFiles.read(folder);
        assertThat(runs)
                .extracting(run -> run.host().get(Fact.JDK).split("\\D")[0])
                .containsExactly("1", "11", "" + Runtime.version().feature());
        assertThat(runs).extracting(run -> run.host().get(Fact.BLACKHOLE)).containsOnly("full + dont-inline hint");
        assertThat(runs)
                .allMatch(run -> run.active().row("nanoTime", 1).map(Row::cost).isPresent()
                        && run.active().probes().has(Probe.FINE_NS));
        assertThat(runs)
                .extracting(run -> run.active().row("nanoTime", 1).orElseThrow().jvmRatio() != null)
                .containsExactly(false, true, true);
        assertThat(runs.get(0).active().row("coarseFfm", 1).orElseThrow().note())
                .contains("JDK 22");
        assertThat(report).containsPattern("JDK 11\\S* +vs JDK 1\\.8");
        assertThat(SummaryWriter.write(Summariser.runs(new RunFolder(folder).recording())))
                .isEqualTo(SummaryWriter.write(runs));
    }

    @Test
    void plainJmhChoosesItsBlackholeByTheMeasuredJvm() {
        assertThat(Ended.java(
                                Map.of(),
                                Main.class.getName(),
                                "jmh",
                                "nanoTime$",
                                "--jvm",
                                jdk(8),
                                "-f",
                                1,
                                "-wi",
                                0,
                                "-i",
                                1,
                                "-r",
                                "20ms",
                                "-foe",
                                true)
                        .ok())
                .contains("JDK 1.8", "Blackhole mode: full + dont-inline", "ns/op");
    }

    @Test
    void optionsFromTheEnvironmentReachTheForksAndAreListedAsADifference() throws IOException {
        Path out = folder.resolve("run");
        Ended.java(
                        Map.of("CLOCKBENCH_MEASURED_JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=3"),
                        Main.class.getName(),
                        "run",
                        "--out=" + out,
                        "--rounds=1",
                        "--benchmarks=currentTimeMillis")
                .ok();
        assertThat(out.resolve("jmh").toFile().listFiles()[0]).content().contains("-XX:TieredStopAtLevel=3");
        Run plain = Fixtures.run(
                "old",
                Fixtures.INVARIANT_GUEST.with(Fact.JVM_ARGS, Fact.NONE),
                Fixtures.clocksource("tsc", 25, Double.NaN));
        assertThat(Cli.run("compare", Fixtures.save(folder, plain), out).words())
                .containsPattern("JVM options none .*-XX:TieredStopAtLevel=3")
                .contains("options differ");
    }
}

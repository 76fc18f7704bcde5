package clockbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Ended;
import clockbench.bench.Catalogue;
import clockbench.host.Clocksources;
import clockbench.result.Row;
import clockbench.result.RowFacts;
import clockbench.result.Run;
import clockbench.result.store.ResultFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real JMH forks, through to the files. */
@Tag("process")
class RunCommandTest {
    @TempDir
    Path folder;

    @Test
    void aGermanJvmWritesTheWholeRunFolderInTheSameFormat() throws IOException {
        Path out = folder.resolve("run");
        Ended ended = Ended.java(
                Map.of(),
                "-Duser.language=de",
                "-Duser.country=DE",
                Main.class.getName(),
                "run",
                "--out",
                out,
                "--verbose",
                "--rounds",
                2,
                "--benchmarks",
                "nanoTime",
                "--threads",
                "1,2",
                "--label",
                "=a, \"b\"",
                "--jvm-arg",
                "-Dsecret=" + folder);
        assertThat(ended.ok())
                .containsIgnoringCase("fastest")
                .isEqualToNormalizingWhitespace(Cli.run("report", out).ok());
        assertThat(ended.err()).contains("s left").doesNotContain("WARNING");
        assertThat(out.toFile().list())
                .containsExactlyInAnyOrder(
                        "summary.csv",
                        "costs.csv",
                        "samples.csv",
                        "host.json",
                        "report.md",
                        "report.html",
                        "jmh",
                        "probes");
        assertThat(Files.readString(out.resolve("summary.csv")))
                .containsPattern(",true,nanoTime,1,(\\d+\\.\\d{4},){3}2,");
        assertThat(ResultFiles.read(out).get(0).label()).isEqualTo("=a, \"b\"");
        assertThat(Cli.run("report", out, "--format", "markdown").ok())
                .isEqualTo(Files.readString(out.resolve("report.md")));
        try (Stream<Path> files = Files.walk(out)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file))
                        .as("%s", file)
                        .doesNotContain(folder.toString(), System.getProperty("java.home"));
            }
        }
        assertThat(ResultFiles.read(out.resolve("jmh").toFile().listFiles()[0].toPath())
                        .get(0)
                        .active()
                        .row("nanoTime", 1)
                        .map(Row::cost))
                .isPresent();
    }

    @Test
    void aSleepStaysInTheOwnTimeAndTheRowSaysWhatItIs() {
        Cli.run("run", "--out", folder, "--rounds=1", "--benchmarks=parkNanos").ok();
        Row row = ResultFiles.read(folder).get(0).active().row("parkNanos", 1).orElseThrow();
        // The benchmark parks for 100 microseconds, which no machine can shorten.
        assertThat(row.own().mean().value()).isBetween(100_000.0, row.mean().value());
        assertThat(row.own().asleepNanos() + row.own().doubtfulNanos()).isGreaterThan(50_000);
        assertThat(row.facts())
                .isEqualTo(new RowFacts(true, "clockbench.bench.ClockBenchmarks.parkNanos", "avgt", 1, true, false));
        assertThat(folder.resolve("jmh").toFile().listFiles()[0]).content().doesNotContain("clockbench.cpu");
    }

    @Test
    void whereTheWaitCannotBeReadRowsHaveNoOwnTime() {
        Ended.java(
                        Map.of("CLOCKBENCH_TEST_PROC", folder.resolve("missing").toString()),
                        Main.class.getName(),
                        "run",
                        "--out",
                        folder,
                        "--rounds=1",
                        "--benchmarks=instantNow")
                .ok();
        assertThat(ResultFiles.read(folder).get(0).active().rows())
                .hasSize(2)
                .allMatch(row -> row.mean() != null && row.own() == null);
    }

    @Test
    void everyBenchmarkRunsOrSaysWhyNot() {
        Cli.run("run", "--out", folder, "--rounds", 1, "--suite", "all", "--threads", 1)
                .ok();
        assertThat(ResultFiles.read(folder).get(0).active().rows())
                .allMatch(row -> row.cost() == null
                        ? isExcused(row)
                        : row.note().isEmpty()
                                && row.fastest().nanos() <= row.cost().value())
                .extracting(Row::benchmark)
                .isEqualTo(Catalogue.names(Catalogue.Suite.ALL));
    }

    /** Elsewhere a missing compiler or another clocksource is a fair reason to skip a native row. CI has neither excuse. */
    private static boolean isExcused(Row skipped) {
        String name = skipped.benchmark();
        boolean needsNothing = Run.JDK_CLOCKS.contains(name)
                || List.of(
                                "baseline",
                                "spanJdk",
                                "coarseCached",
                                "threadCpuTime",
                                "threadUserTime",
                                "processCpuTime",
                                "localDateTimeNow",
                                "zonedDateTimeNow",
                                "parkNanos",
                                "sleepNanos")
                        .contains(name);
        return !needsNothing
                && !skipped.note().isEmpty()
                && (System.getenv("CI") == null
                        || (name.endsWith("Ffm") && Runtime.version().feature() < 22)
                        || (Catalogue.is(Catalogue.Kind.COUNTER, name)
                                && !Clocksources.current().equals("tsc")));
    }

    @Test
    void aDryRunPrintsThePlanAndMakesNothing() {
        assertThat(Cli.run("run", "--out", folder.resolve("new"), "--dry-run").ok())
                .contains("coarseKernelPage", "Duration:");
        assertThat(folder).isEmptyDirectory();
        assertThat(Cli.run("run", "--help").ok()).contains(Catalogue.names(Catalogue.Suite.ALL));
    }

    @Test
    void offLinuxTheJdkRowsAreMeasuredAndTheRestSkipped() {
        String report = Cli.run(
                        "run",
                        "--out",
                        folder,
                        "--rounds",
                        1,
                        "--benchmarks",
                        "nanoTime,coarseJni,coarseJna",
                        "--threads",
                        1,
                        "--jvm-arg",
                        "-Dos.name=Plan 9")
                .ok();
        assertThat(report)
                .containsPattern("nanoTime +\\d")
                .containsPattern("(?s)Skipped coarseJni, coarseJna .*needs\\sLinux");
    }

    @Test
    void aForkThatDiesIsAnError() throws IOException {
        Ended ended = runStarving("ForkedMain");
        assertThat(ended.status()).isEqualTo(3);
        assertThat(ended.err())
                .containsPattern("benchmark (baseline|instantNow) failed")
                .doesNotContain("\tat ");
    }

    @Test
    void probesThatDieAreAnErrorWithTheJvmsOwnWords() throws IOException {
        Ended ended = runStarving("ProbeMain");
        assertThat(ended.status()).isEqualTo(3);
        assertThat(ended.err()).contains("the probes' JVM ended", "OutOfMemoryError");
    }

    /** Runs with a JVM that never frees memory while it runs the given main class. */
    private Ended runStarving(String main) throws IOException {
        Path java = Files.writeString(folder.resolve("java"), """
                #!/bin/bash
                [[ $* != *%s* ]] || export _JAVA_OPTIONS='-XX:+UnlockExperimentalVMOptions -XX:-UseSerialGC -XX:+UseEpsilonGC -Xms8m -Xmx8m'
                exec '%s/bin/java' "$@"
                """.formatted(main, System.getProperty("java.home")));
        assertThat(java.toFile().setExecutable(true)).isTrue();
        return Cli.run("run", "--out", folder.resolve("run"), "--rounds=1", "--benchmarks=instantNow", "--jvm", java);
    }

    @ParameterizedTest
    @CsvSource({
        "--benchmarks=nanotim, no benchmark named", "--rounds=0, from 1 to", "--rounds=x, --rounds",
                "--threads=0, --threads takes",
        "--suite=most, --suite", "--jvm=/no/java, cannot run", "--jvm=true, is not a JVM",
                "--jvm-arg=-XX:Bogus, does not start",
        "--label=, --label must", "--bogus, Unknown option"
    })
    void aWrongOptionIsRefusedBeforeAnythingIsMade(String option, String message) {
        assertThat(Cli.refused("run", "--out", folder.resolve("new"), option)).contains(message);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void anExistingRunIsNeverOverwritten() throws IOException {
        Path file = Files.writeString(folder.resolve("summary.csv"), "mine");
        assertThat(Cli.refused("run", "--out", folder)).contains("never overwritten");
        assertThat(Cli.refused("run", "--out", file.resolve("below"))).contains("cannot write in");
        assertThat(file).hasContent("mine");
    }

    @Test
    void plainJmhTakesItsOwnFlagsAndItsForksGetOurs() {
        Ended ended = Ended.java(
                Map.of(),
                Main.class.getName(),
                "jmh",
                "coarseJna$",
                "-f",
                1,
                "-wi",
                0,
                "-i",
                1,
                "-r",
                "50ms",
                "-prof",
                "gc",
                "-foe",
                true,
                "-jvmArgsPrepend",
                "-Da=1 -Db=2");
        assertThat(ended.ok()).containsSubsequence("-XX:+AlwaysPreTouch", "-Da=1 -Db=2", "gc.alloc.rate.norm");
        assertThat(ended.out() + ended.err()).doesNotContain("WARNING");
        assertThat(Cli.refused("jmh", "-bogus")).contains("jmh -h");
    }
}

package clockbench.impact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import clockbench.Fixtures;
import clockbench.cli.Cli;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.impact.formats.ProfileFile;
import clockbench.impact.projection.Projection;
import clockbench.impact.projection.Projections;
import clockbench.judge.RunCosts;
import clockbench.result.Run;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProjectionsTest extends Profiles {
    private static final String SYSTEM_CALL = "a/App.t;[vdso];do_syscall_64";

    /** The application's reads and the kernel's own each take a tenth. */
    private static final String SLOW = tenthEach(SYSTEM_CALL + " a/App.w;write;tcp_ack;ktime_get");

    private static List<RunCosts> jvms(Run... runs) {
        return Stream.of(runs).map(Fixtures::side).toList();
    }

    private Projections project(String profile, List<RunCosts> from, Run... to) throws IOException {
        return Projections.of(
                ProfileFile.read(file(profile)), from, to.length == 0 ? List.of() : List.of(jvms(to)), "");
    }

    private static Run preloaded(String label, String clocksource) {
        Host host = Fixtures.INVARIANT_GUEST.with(Fact.PRELOAD, "on").with(Fact.JVM_ARGS, "-Dclockbench.preload");
        return Fixtures.run(label, host, Fixtures.clocksource(clocksource, 30, Double.NaN));
    }

    @Test
    void theCuresComeInOrderAndOnlyAClocksourceSavesTheKernelsReads() throws IOException {
        Path from = Fixtures.save(folder, preloaded("old", "kvm-clock"), Fixtures.sweep("old", 600, 30));
        JsonNode rows = json(SLOW, "--from", from).path("projections");
        assertThat(rows.findValuesAsText("target"))
                .containsExactly("clocksource tsc", "the preload library", "coarseKernelPage");
        assertThat(rows.at("/0/cpu_change").asDouble()).isCloseTo(0.2 * (30.0 / 600 - 1), within(1e-9));
        assertThat(rows.at("/1/cpu_change").asDouble()).isCloseTo(0.1 * (30.0 / 600 - 1), within(1e-9));
        assertThat(rows.at("/2/cpu_change").asDouble()).isCloseTo(0.1 * (1.25 / 600 - 1), within(1e-9));
        assertThat(text(SLOW)).containsSubsequence("faster clocksource", "the preload library", "coarse clock");
    }

    @Test
    void aCandidateIsJudgedBareAndShownUnderTheLibraryToo() throws IOException {
        String healthy = tenthEach("a/App.t;[vdso] a/App.w;write;tcp_ack;ktime_get");
        Projections projected =
                project(healthy, jvms(Fixtures.run("old", 30)), preloaded("new", "tsc"), Fixtures.run("new", 600));
        assertThat(projected.moves())
                .singleElement()
                .satisfies(move -> assertThat(move.signedChange()).isEqualTo("+380.0%"));
        assertThat(projected.rows().get(1).target()).isEqualTo("new with the preload library");
        assertThat(projected.rows().get(1).signedChange()).isEqualTo("+190.0%");
    }

    @Test
    void aProfileTakenUnderTheLibraryCountsItsFramesAndIsSetAgainstItsRun() throws IOException {
        String profile = tenthEach("a/App.t;/opt/lib/libclockbench-preload.so");
        assertThat(json(profile).path("clock_share").asDouble()).isEqualTo(0.1);
        assertThat(text(profile)).contains("The preload library answers").doesNotContain("start the JVM with");
        Run bare = Fixtures.run("old", 600);
        assertThat(project(profile, jvms(bare, preloaded("old", "tsc")), Fixtures.run("new", 60))
                        .moves()
                        .get(0)
                        .costRatio())
                .isCloseTo(2, within(1e-9));
        assertThat(project(profile, jvms(bare), Fixtures.run("new", 60))
                        .misfit()
                        .orElseThrow())
                .contains("without --preload");
    }

    @Test
    void aSlowMachineThatTheLibraryCuresIsToBeTakenOnlyWithIt() throws IOException {
        String profile = tenthEach("a/App.t;[vdso]");
        Path healthy = Fixtures.save(folder, Fixtures.run("old", 30));
        Path slow = Fixtures.save(folder, preloaded("new", "tsc"), Fixtures.run("new", 600));
        String story = "The clock of new is slow, at 600 ns a read; with the preload library a read takes 30.0 ns.";
        assertThat(words(profile, "--from", healthy, "--to", slow))
                .contains(story + " So migrate to it only with the library")
                .doesNotContain("Do not migrate", "you can migrate");
        assertThat(words(tenthEach("a/App.t;/lib/libclockbench-preload.so"), "--from", healthy, "--to", slow))
                .contains(story);

        // The library does nothing for the kernel's own reads, and is not needed on a fast machine.
        assertThat(words(tenthEach("a/App.t;[vdso] a/App.w;write;tcp_ack;ktime_get"), "--from", healthy, "--to", slow))
                .contains("Do not migrate to new")
                .doesNotContain("only with the library");
        Path fast = Fixtures.save(folder, preloaded("fast", "tsc"), Fixtures.run("fast", 30));
        assertThat(words(profile, "--from", healthy, "--to", fast)).doesNotContain("is slow", "only with the library");
    }

    private String words(String profile, Object... options) throws IOException {
        return text(profile, options).replaceAll("\\s+", " ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a/App.t;[vdso];do_syscall_64;read_hpet | 600 | taken on the clocksource hpet, but old was measured on tsc
            a/App.t;[vdso];do_syscall_64           | 25  | reads enter the kernel
            a/App.t;[vdso]                         | 600 | reads stay out of the kernel
            a/App.t;emulate_vsyscall               | 600 | emulated
            a/App.t;[vdso];do_syscall_64;read_tsc  | 600 |
            a/App.t;[vdso]                         | 25  |
            """)
    void aProfileIsProjectedOnlyFromARunThatItFits(String stack, double nanos, String misfit) throws IOException {
        Run base = Fixtures.run("old", nanos);
        Run candidate = Fixtures.run("new", 50);
        Projections projected = project(tenthEach(stack), jvms(base), candidate);
        assertThat(projected.misfit().orElse("fits")).contains(misfit == null ? "fits" : misfit);
        assertThat(projected.rows()).hasSize(misfit == null ? 1 : 0);
        assertThat(Projection.toMachine(
                        ProfileFile.summary(file(tenthEach(stack))), Fixtures.side(base), Fixtures.side(candidate))
                        .stream())
                .containsExactlyElementsOf(projected.rows());
    }

    @Test
    void aSweepServesAProfileOfAnyClocksourceThatItMeasured() throws IOException {
        Projections projected = project(tenthEach(SYSTEM_CALL + ";read_tsc"), jvms(Fixtures.sweep("old", 30, 600)));
        assertThat(projected.rows().get(0).target()).isEqualTo("clocksource kvm-clock");
        assertThat(projected.rows().get(0).signedChange()).isEqualTo("-9.5%");
    }

    @Test
    void aSmallShareIsNoAllClearForAMoveToASlowClockOrOneThatIsNotProjected() throws IOException {
        String profile = "a/App.tick;[vdso] 50" + WORK + 9950;
        Path from = Fixtures.save(folder, Fixtures.run("old", 25));
        Path fine = Fixtures.save(folder, Fixtures.run("fine", 25));
        Path slow = Fixtures.save(folder, Fixtures.run("slow", 1025));
        assertThat(text(profile, "--from", from, "--to", fine))
                .startsWith("The clock does not matter")
                .contains("can migrate to fine");
        assertThat(Cli.run("impact", "--from", from, "--to", slow, file(profile))
                        .words())
                .containsPattern("The clock matters.*a move to slow.* \\+20.0%")
                .contains("Do not migrate to slow");
        assertThat(text(profile, "--from", slow, "--to", fine))
                .startsWith("This profile cannot tell")
                .contains("Nothing is projected");
    }

    @Test
    void theRangeIncludesTheSamplingError() throws IOException {
        // 30 of 100 could be 21.9% to 39.6%, and the move saves 95% of that.
        Projection row = project(SYSTEM_CALL + " 30" + WORK + 70, jvms(Fixtures.sweep("old", 600, 30)))
                .rows()
                .get(0);
        assertThat(row.low()).isCloseTo(-0.95 * 0.396, within(0.003));
        assertThat(row.high()).isCloseTo(-0.95 * 0.219, within(0.003));
    }

    @Test
    void noChangeHasNoSign() throws IOException {
        List<RunCosts> from = jvms(Fixtures.sweep("old", 600, 30));
        assertThat(project("a;b 9999\na;[vdso] 1", from).rows().get(0).signedChange())
                .isEqualTo("0.0%");
        assertThat(project("a;b 1", from).rows().get(0).change()).hasToString("0.0");
    }

    @Test
    void ofSeveralJvmsTheProfiledOneOrOneThatBothMachinesMeasuredIsUsedAndNamed() throws IOException {
        List<RunCosts> from = jvms(onJdk("old", "1.8.0_402", 200), onJdk("old", "21.0.2", 100));
        Projections projected = project("a;[vdso] 1", from, onJdk("new", "17.0.9", 25), onJdk("new", "21.0.4", 50));
        assertThat(projected.rows().get(0).costRatio()).isCloseTo(0.5, within(1e-9));
        assertThat(projected.assumptions()).contains("median costs", "JDK 21.0.2", "JDK 21.0.4");
        assertThat(Projections.of(ProfileFile.read(file("a;[vdso] 1")), from, List.of(), "21.0.9")
                        .assumptions())
                .contains("JDK 21.0.2");
    }

    private static Run onJdk(String label, String jdk, double nanos) {
        return Fixtures.run(label, new Host(Map.of(Fact.JDK, jdk)), Fixtures.clocksource("tsc", nanos, Double.NaN));
    }
}

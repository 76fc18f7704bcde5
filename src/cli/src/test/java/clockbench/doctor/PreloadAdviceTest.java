package clockbench.doctor;

import static clockbench.Fixtures.INVARIANT_GUEST;
import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Fixtures;
import clockbench.Golden;
import clockbench.document.Markup;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.result.Run;
import clockbench.result.store.ProbeFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreloadAdviceTest {
    private static final Host DEMOTED = INVARIANT_GUEST
            .with(Fact.OFFERED, "hpet acpi_pm")
            .with(Fact.KERNEL_LOG, "tsc-demoted drifted tsc-ms=460.0 watchdog-ms=500.0");
    private static final Path LIBRARY = Path.of("/opt/clockbench/lib/libclockbench-preload.so");

    private static Evidence slow(Host host) {
        return Evidence.of(host, "hpet", ProbeFile.read("test", "fine_path=syscall\ncoarse_path=vdso\nfine_ns=1400"));
    }

    private static Diagnosis tried(PreloadTrial.Result result) {
        return Diagnosis.of(slow(DEMOTED).with(new PreloadTrial(LIBRARY, Optional.of(result))));
    }

    @Test
    void aLibraryThatPassedItsTrialIsAdvisedWithItsFigures() {
        Diagnosis diagnosis = tried(new PreloadTrial.Result(29, 0, 9_000_000, 600, 4_000));
        Golden.assertMatches("doctor-slow.txt", Markup.terminal().render(DoctorReport.firstScreen(diagnosis)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            701 | 0 | 600   | 4000     | 701 ns instead of 1400, which is not twice as fast
            29  | 1 | 600   | 4000     | time went back 1 time
            29  | 0 | 21000 | 90000    | up to 90.0 microseconds off
            29  | 0 | 600   | 11000000 | up to 11000 microseconds off
            """)
    void oneThatFailedAnyPartIsNot(double nanos, long back, long most, long worst, String why) {
        Diagnosis diagnosis = tried(new PreloadTrial.Result(nanos, back, 9_000_000, most, worst));
        assertThat(diagnosis.findings().toString())
                .contains("is not advised", why)
                .doesNotContain("LD_PRELOAD");
        assertThat(diagnosis.advice()).contains("coarse clocks").doesNotContain("preload");
    }

    @Test
    void anEnvironmentThatHasTheLibraryIsToldTheFlagAndNotTheCureAgain() {
        PreloadTrial trial =
                new PreloadTrial(LIBRARY, Optional.of(new PreloadTrial.Result(29, 0, 9_000_000, 600, 4_000)));
        for (Evidence evidence : List.of(slow(DEMOTED), slow(DEMOTED).with(trial))) {
            assertThat(Diagnosis.of(evidence.withPreloadInEnvironment()).toString())
                    .contains("measured without it", "add --preload to the gate")
                    .doesNotContain("LD_PRELOAD", "ry the preload library", "tart your JVM");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            on | vdso    | 30   | OK
            on | vdso    | 330  | OK
            on | syscall | 13.6 | OK
            on | syscall | 1400 | SLOW
            on | vdso    | 1400 | SLOW
            '' | vdso    | 330  | SLOW
            '' | syscall | 13.6 | SLOW
            """)
    void aJvmUnderTheLibraryIsFastOnlyWhereTheLibraryAnswered(
            String preload, String path, double nanos, Diagnosis.Verdict verdict) {
        String probes = "fine_path=" + path + "\ncoarse_path=vdso\nsyscall_ns=900\nfine_ns=" + nanos;
        Diagnosis diagnosis =
                Diagnosis.of(Evidence.of(DEMOTED.with(Fact.PRELOAD, preload), "hpet", ProbeFile.read("test", probes)));
        assertThat(diagnosis.verdict()).isEqualTo(verdict);
        assertThat(diagnosis.seen().contains("with the preload library")).isEqualTo(!preload.isEmpty());
        assertThat(diagnosis.advice().contains("try the preload library")).isEqualTo(preload.isEmpty());
    }

    @Test
    void aRunInWhichTheLibraryCuredTheMachineReplacesTheAdviceToTryIt() {
        Evidence bare = Evidence.of(Fixtures.run("a", DEMOTED, Fixtures.clocksource("hpet", 1400, Double.NaN)));
        Host preloaded = DEMOTED.with(Fact.PRELOAD, "on");
        Run cured = Fixtures.run("a", preloaded, Fixtures.clocksource("hpet", 30, Double.NaN));
        Run notCured = Fixtures.run("a", preloaded, Fixtures.clocksource("hpet", 1400, Double.NaN));
        assertThat(Diagnosis.of(bare.beside(List.of(cured))).advice())
                .contains("only with the preload library, under which a read took 30.0 ns");
        assertThat(Diagnosis.of(bare.beside(List.of(notCured))).advice()).doesNotContain("only with");
    }

    @Test
    void aTrialThatDiedIsNoPass() {
        assertThat(Diagnosis.of(slow(DEMOTED).with(new PreloadTrial(LIBRARY, Optional.empty())))
                        .findings()
                        .toString())
                .contains("is not advised: the test could not be finished");
    }

    @Test
    void untriedItIsTheThingToTryBeforeTheCoarseClocksWhereItCanRun() {
        assertThat(Diagnosis.of(slow(DEMOTED)).findings().toString())
                .containsSubsequence("Try the preload library", "coarse clock", "the agent");
        assertThat(Diagnosis.of(slow(DEMOTED.with(Fact.ARCH, "riscv64"))).toString())
                .doesNotContain("preload");
    }

    @Test
    void itIsTriedOnlyWhereTheReaderHasNoSwitchToMake() {
        assertThat(slow(DEMOTED).callsForPreload()).isTrue();
        assertThat(slow(INVARIANT_GUEST).callsForPreload()).isFalse();
        assertThat(slow(INVARIANT_GUEST.with(Fact.CONTAINER, "docker")).callsForPreload())
                .isTrue();
    }

    @Test
    void aFailedBuildIsToldTheCauseAndCuresThatNeedNoCommandOfOurs() {
        assertThat(Brief.causeAndRemedy(Diagnosis.of(slow(DEMOTED))))
                .satisfiesExactly(
                        cause -> assertThat(cause).contains("stopped trusting tsc"),
                        cure -> assertThat(cure).startsWith("Reboot"),
                        meanwhile -> assertThat(meanwhile).startsWith("Try the preload library"));
    }
}

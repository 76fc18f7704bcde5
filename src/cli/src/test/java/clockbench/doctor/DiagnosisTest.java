package clockbench.doctor;

import static clockbench.Fixtures.INVARIANT_GUEST;
import static clockbench.Fixtures.clocksource;
import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Fixtures;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.result.Clocksource;
import clockbench.result.FastestIteration;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.store.ProbeFile;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiagnosisTest {
    private static Diagnosis of(Run run) {
        return Diagnosis.of(Evidence.of(run));
    }

    private static Diagnosis of(Host host, String clocksource, String probes) {
        return Diagnosis.of(Evidence.of(host, clocksource, ProbeFile.read("test", probes.replace(' ', '\n'))));
    }

    @Test
    void fiveNanosecondsDoNotJustifyAChange() {
        Diagnosis diagnosis = of(Fixtures.sweep("a", 30, 25));
        assertThat(diagnosis.switchTo()).isNull();
        assertThat(diagnosis.seen())
                .endsWith("nothing to change: tsc saves 5.00 ns a read, too little to justify a switch.");
        assertThat(diagnosis.advice()).isEmpty();
        assertThat(Brief.causeAndRemedy(diagnosis)).isEmpty();
    }

    @Test
    void aLargeMeasuredGainDoes() {
        assertThat(of(Fixtures.sweep("a", 600, 25)).advice())
                .isEqualTo("Switch to tsc, which saves 575 ns on every read.");
    }

    @Test
    void aFasterSourceThatWentBackIsNeverRecommended() {
        Clocksource tsc = new Clocksource(
                "tsc",
                false,
                Fixtures.probes("vdso", 3),
                clocksource("tsc", 25, 600).rows());
        Diagnosis diagnosis = of(Fixtures.run("a", INVARIANT_GUEST, clocksource("kvm-clock", 600, Double.NaN), tsc));
        assertThat(diagnosis.switchTo()).isNull();
        assertThat(diagnosis.advice()).contains("step backwards", "coarse clocks");
    }

    @Test
    void whereTimeWentBackOnlyASourceSeenToBeSoundIsAdvisedAndTheWatchdogStays() {
        Clocksource xen = new Clocksource(
                "xen",
                true,
                Fixtures.probes("vdso", 3),
                clocksource("xen", 30, Double.NaN).rows());
        Host host = INVARIANT_GUEST.with(Fact.OFFERED, "xen tsc").with(Fact.PLATFORM, Host.EC2);
        Diagnosis diagnosis = of(Fixtures.run("a", host, xen, clocksource("tsc", 28, 30)));
        assertThat(diagnosis.advice())
                .isEqualTo("Switch to tsc, which was not seen to go back, and costs 28.0 ns a read.");
        assertThat(diagnosis.findings().toString()).contains("clocksource=tsc").doesNotContain("tsc=reliable");
    }

    @Test
    void aSharedCoreDoesNotInflateTheGain() {
        Diagnosis diagnosis = of(Fixtures.run(
                "a",
                INVARIANT_GUEST,
                fastest(clocksource("kvm-clock", 70, Double.NaN), 35),
                fastest(clocksource("tsc", 50, 70), 25)));
        assertThat(diagnosis.seen()).contains("at 35.0 ns a read", "tsc saves 10.0 ns");
    }

    @Test
    void aLuckyQuietCostThatThePairedTurnsDenyIsNoGain() {
        Run run = Fixtures.run(
                "a",
                INVARIANT_GUEST,
                fastest(clocksource("kvm-clock", 150, Double.NaN), 105),
                fastest(clocksource("tsc", 150, 150), 32));
        assertThat(of(run).seen()).endsWith("nothing to change: no other clocksource measured faster.");
    }

    /** The empty benchmark's median is twice its fastest iteration, as on a shared core. */
    private static Clocksource fastest(Clocksource clocksource, double nanos) {
        List<Row> rows = List.of(
                fastest(clocksource.fineRead().orElseThrow(), nanos), fastest(Fixtures.row("baseline", 1, 1), 0.5));
        return new Clocksource(clocksource.name(), clocksource.active(), clocksource.probes(), rows);
    }

    private static Row fastest(Row row, double nanos) {
        return new Row(
                row.benchmark(),
                1,
                row.cost(),
                row.forks(),
                row.ratio(),
                "",
                new FastestIteration(nanos, 0.01, Double.NaN),
                null,
                null);
    }

    @Test
    void aDemotionToAFastClockIsAWarningAndFailsAnExpectation() {
        Host host = INVARIANT_GUEST.with(Fact.OFFERED, "kvm-clock hpet").with(Fact.KERNEL_LOG, "tsc-demoted");
        Evidence evidence = Evidence.of(host, "kvm-clock", Fixtures.probes("vdso", 0));
        assertThat(Diagnosis.of(evidence).findings())
                .extracting(Finding::severity)
                .containsExactly(Finding.Severity.WARNING);
        assertThat(Diagnosis.of(evidence).toString()).doesNotContain("eboot");
        Diagnosis expecting = Diagnosis.of(evidence.expecting("tsc"));
        assertThat(expecting.has(Finding.Severity.PROBLEM)).isTrue();
        assertThat(expecting.advice()).contains("Reboot to bring tsc back");
    }

    @ParameterizedTest
    @CsvSource({
        "BOOT_ARGS, vdso=0, syscall, remove vdso=0 from the boot arguments",
        "BOOT_ARGS, no-kvmclock-vsyscall, vdso, remove no-kvmclock-vsyscall from the boot arguments",
        "KERNEL_LOG, timer-erratum, vdso, move to another CPU model"
    })
    void theHeadlineGivesTheCureForTheCause(Fact fact, String value, String coarsePath, String cure) {
        Host host = INVARIANT_GUEST.with(Fact.COUNTER_FLAGS, "").with(fact, value);
        assertThat(of(host, "kvm-clock", "fine_path=syscall coarse_path=" + coarsePath)
                        .advice())
                .containsIgnoringCase(cure);
    }

    @ParameterizedTest
    @CsvSource({
        "tsc-demoted demoted-at-boot detected-mhz=2380, power the machine off and on",
        "tsc-demoted demoted-at-boot calibration-failed detected-mhz=2399, power the machine off and on",
        "tsc-demoted demoted-at-boot detected-mhz=2394, reboot to bring tsc back", // As near as healthy ones are.
        "tsc-demoted calibration-failed, reboot to bring tsc back",
        "tsc-demoted watchdog-late, reboot to bring tsc back", // As 1.1.0 stored it, of any time in the log.
        "tsc-demoted slow-readout, boot a newer kernel",
        "tsc-demoted watchdog-miscounted, boot a newer kernel",
        "tsc-demoted cpus-disagreed, move to another host"
    })
    void theCircumstancesOfADemotionChooseItsCure(String log, String cure) {
        Host host = INVARIANT_GUEST
                .with(Fact.OFFERED, "hpet")
                .with(Fact.CPU, "Xeon @ 2.40GHz")
                .with(Fact.KERNEL_LOG, log);
        assertThat(of(host, "hpet", "fine_path=syscall").advice()).containsIgnoringCase(cure);
    }

    @Test
    void anOldKernelThatStillOffersTscDidNotRemoveIt() {
        Host host = INVARIANT_GUEST.with(Fact.OFFERED, "hpet acpi_pm tsc").with(Fact.KERNEL_LOG, "tsc-demoted");
        Diagnosis off = of(host, "hpet", "fine_path=syscall");
        assertThat(off.switchTo()).isNull();
        assertThat(off.findings().toString())
                .contains("marked tsc unstable", "still offers it")
                .doesNotContain("stopped trusting");
        assertThat(of(host, "tsc", "fine_path=vdso").seen()).contains("marked tsc unstable, and still uses it");
    }

    @Test
    void aVirtualBoxGuestOnASlowDeviceIsToldWhichSettingToChange() {
        Host host = INVARIANT_GUEST.with(Fact.OFFERED, "acpi_pm").with(Fact.HYPERVISOR, Host.VIRTUALBOX);
        assertThat(of(host, "acpi_pm", "fine_path=syscall").advice()).contains("paravirtualization interface to KVM");
    }

    @Test
    void aGoodNameThatMeasuredNoFasterIsNotRecommended() {
        assertThat(of(Fixtures.sweep("a", 600, 610)).switchTo()).isNull();
    }

    @ParameterizedTest
    @CsvSource({
        "hpet, fine_path=vdso fine_ns=640, SLOW, tsc", // An old kernel reads the device from the vDSO.
        "tsc, fine_path=vdso fine_ns=400 syscall_ns=1500, OK,", // An emulator: everything is dear.
        "kvm-clock, fine_path=syscall fine_ns=95, SLOW, tsc",
        "hpet, fine_path=syscall coarse_path=syscall, SLOW,",
        "tsc, fine_path=syscall, SLOW,",
        "tsc, fine_path=vdso backward_steps=2, UNSOUND,",
        "acpi_pm, path_method=timing, SLOW, tsc",
        "tsc, fine_ns=120, UNKNOWN,"
    })
    void theVerdictFollowsTheMeasurement(String clocksource, String probes, Diagnosis.Verdict verdict, String target) {
        Diagnosis diagnosis = of(INVARIANT_GUEST, clocksource, probes);
        assertThat(diagnosis.verdict()).isEqualTo(verdict);
        assertThat(diagnosis.switchTo()).isEqualTo(target);
    }

    @ParameterizedTest
    @CsvSource({
        "COUNTER_FLAGS, constant_tsc",
        "KERNEL_LOG, tsc-demoted",
        "KERNEL_LOG, tsc-rejected",
        "OFFERED, kvm-clock tsc-early hpet",
        "OFFERED, kvm-clock hpet jiffies tsc",
        "OFFERED, kvm-clock hpet tsc"
    })
    void whereTscIsUnsafeOrAbsentTheHypervisorsClockIsNext(Fact fact, String value) {
        assertThat(of(INVARIANT_GUEST.with(fact, value), "hpet", "fine_path=syscall")
                        .switchTo())
                .isEqualTo("kvm-clock");
    }

    @ParameterizedTest
    @CsvSource({
        "coarse_lag_ns=900000000, stale-coarse-clock",
        "raw_ppm=-40000, slewing",
        "counter_ppm=90000, counter-rate",
        "path_method=timing, path-by-timing",
        "clock.nanoTime.p50_ns=20 clock.nanoTime.step_ns=4000000, blunt-step",
        "coarse_lag_ns=9000000 raw_ppm=480 counter_ppm=700,"
    })
    void eachFaultyProbeBecomesAFinding(String probes, String finding) {
        assertThat(of(INVARIANT_GUEST, "tsc", "fine_path=vdso fine_ns=25 " + probes)
                        .findings())
                .extracting(Finding::id)
                .containsExactlyElementsOf(Stream.ofNullable(finding).toList());
    }

    @Test
    void aNameFromAnEditedFileNeverReachesACommand() {
        assertThat(of(Fixtures.run(
                                "a",
                                INVARIANT_GUEST.with(Fact.OFFERED, ""),
                                clocksource("xen", 600, Double.NaN),
                                clocksource("x;reboot", 25, 600)))
                        .switchTo())
                .isNull();
    }
}

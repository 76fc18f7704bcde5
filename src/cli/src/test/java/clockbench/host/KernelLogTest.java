package clockbench.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KernelLogTest {
    private static final String SKEW =
            "clocksource: timekeeping watchdog on CPU1: Marking clocksource 'tsc' as unstable";

    /** In the tables, " // " ends a line. */
    private static String summary(String lines) {
        String log = "[ 0.1] tsc: Detected 2000.000 MHz processor\n[ 91.5] " + lines.replace(" // ", "\n[ 91.5] ");
        return KernelLog.summarise(KernelLog.clockLines(log));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            Clocksource tsc unstable (delta = -62500 ns) | tsc-demoted
            timekeeping watchdog: Marking clocksource 'tsc' as unstable, because the skew is too large: | tsc-demoted
            clocksource: timekeeping watchdog on CPU0: Marking clocksource 'tsc-early' as unstable because the skew | tsc-demoted demoted-at-boot detected-mhz=2000
            clocksource: timekeeping watchdog on CPU2: hpet read-back delay of 90000ns, attempt 4, marking unstable | tsc-demoted slow-readout
            clocksource: timekeeping watchdog on CPU2: hpet read-back delay of 9 | tsc-demoted slow-readout
            clocksource: timekeeping watchdog on CPU2: hpet wd-wd read-back delay of 90000ns | quiet
            clocksource: Marking clocksource tsc unstable due to inter CPU skew | tsc-demoted cpus-disagreed
            tsc: Marking TSC unstable due to clocksource watchdog | tsc-demoted
            clocksource: Marking clocksource 'hpet' as unstable because the skew is too large | source-demoted
            clocksource: Marking clocksource 'hyperv_clocksource_tsc_page' as unstable | source-demoted
            tsc: Marking TSC unstable due to check_tsc_sync_source failed | tsc-rejected tsc-unsynchronized
            tsc: Marking TSC unstable due to TSC halts in idle | tsc-rejected
            tsc: Marking TSC unstable due to running on Hyper-V | hyperv-clock
            arch_timer: Enabling global workaround for HiSilicon erratum 161010101 | timer-erratum
            arch_timer: CPU0: Trapping CNTVCT access | timer-erratum
            arch_timer: Enabling local workaround for ARM erratum 1418040 | quiet
            clocksource: timekeeping watchdog on CPU1: hpet retried 2 times before success | quiet
            clocksource: Long readout interval, skipping watchdog check | quiet
            clocksource: Watchdog hpet read timed out | quiet
            clocksource: Switched to clocksource tsc | quiet
            clocksource: wd-tsc-wd read-back delay of 180400ns, clock-skew test skipped! | quiet
            tsc: Fast TSC calibration failed | quiet
            """)
    void everyWordingOfTheLogIsUnderstood(String line, String expected) {
        assertThat(summary(line)).isEqualTo(expected);
    }

    /** tsc runs at 2 GHz, so 3b9aca00 cycles are 500 ms. acpi_pm counts 1b4f4c in that time, and overflows after 4687 ms. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'hpet' wd_nsec: 500000000 wd_now: 6d3d32 wd_last: 0 mask: ffffffff // 'tsc' cs_nsec: 460000000 cs_now: 36d61600 cs_last: 0 mask: ffffffffffffffff | drifted tsc-ms=460.0 watchdog-ms=500.0
            'acpi_pm' wd_now: 1b4f4c wd_last: 0 mask: ffffff // 'tsc' cs_now: 36d61600 cs_last: 0 mask: ffffffffffffffff | drifted tsc-ms=460.0 watchdog-ms=500.0
            'acpi_pm' wd_now: 1b4f4c wd_last: 0 mask: ffffff // 'tsc' cs_now: 0 cs_last: 36d61600 mask: ffffffffffffffff | drifted tsc-ms=0.0 watchdog-ms=500.0
            'kvm-clock' wd_nsec: 2400000000 wd_now: 8f0d1800 wd_last: 0 mask: ffffffffffffffff // 'tsc' cs_nsec: 500000000 cs_now: 3b9aca00 cs_last: 0 mask: ffffffffffffffff | paused tsc-ms=500.0 watchdog-ms=2400.0
            'xen' wd_now: 1dcd6500 wd_last: 0 mask: ffffffffffffffff // 'tsc' cs_now: 4a817c800 cs_last: 0 mask: ffffffffffffffff | paused tsc-ms=10000.0 watchdog-ms=500.0
            'acpi_pm' wd_now: 2232aa wd_last: 0 mask: ffffff // 'tsc' cs_now: 4a817c800 cs_last: 0 mask: ffffffffffffffff | watchdog-miscounted tsc-ms=10000.0 watchdog-ms=626.1
            'acpi_pm' wd_now: 1b4f4c wd_last: 0 mask: ffffff // 'tsc' cs_now: 4a817c800 cs_last: 0 mask: ffffffffffffffff | tsc-ms=10000.0 watchdog-ms=500.0
            'hpet' wd_nsec: 0 wd_now: 5 wd_last: 5 mask: ffffffff // 'tsc' cs_nsec: 500000000 cs_now: 3b9aca00 cs_last: 0 mask: ffffffffffffffff | watchdog-miscounted tsc-ms=500.0 watchdog-ms=0.0
            'refined-jiffies' wd_nsec: 500000000 wd_now: 1f4 wd_last: 0 mask: ffffffff // 'tsc' cs_nsec: 800000000 cs_now: 5f5e1000 cs_last: 0 mask: ffffffffffffffff | tsc-ms=800.0 watchdog-ms=500.0
            clocksource: Watchdog     hpet interval:    500000000ns // clocksource: Clocksource     tsc interval:    510000000ns | drifted tsc-ms=510.0 watchdog-ms=500.0
            clocksource: Checking clocksource tsc synchronization from CPU 0 // clocksource:     CPUs 2-3 ahead of CPU 0 for clocksource tsc. | cpus-disagreed
            clocksource: Marking clocksource 'hpet' as unstable // 'tsc' wd_nsec: 0 wd_now: 5 wd_last: 5 mask: ff // 'hpet' cs_nsec: 9 cs_now: 9 cs_last: 0 mask: ff | source-demoted
            """)
    void aDemotionIsExplainedByItsOwnFigures(String lines, String expected) {
        String longBefore = "clocksource: wd-tsc-wd read-back delay of 132940ns, clock-skew test skipped! // ";
        assertThat(summary(longBefore + SKEW + " // " + lines)).isEqualTo("tsc-demoted " + expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [   95.120311] clocksource: Switched to clocksource tsc             | partial
            [Fri Jan  2 03:04:05 2026] clocksource: Switched to clocksource tsc | partial
            [Fri Jan  2 03:04:05 2026] tsc: Detected 2445.414 MHz processor     | quiet
            [8123.000000] clocksource: jiffies: mask: 0xffffffff                | quiet
            [    0.100000] eth0: link up                                        | ''
            """)
    void aLogIsQuietOnlyIfItReachesBackToBoot(String line, String expected) {
        assertThat(KernelLog.summarise(KernelLog.clockLines(line))).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[ 0.0] Kernel command line: ro clocksource=tsc token=SECRET",
                "[ 0.9]     tsc SECRET",
                "[ 3.0] cloud-init[812]: clocksource: SECRET",
                "[ 3.0] systemd[1]: Started SECRET for the clocksource",
                "[ 3.0] audit: type=1400 comm=\"tsc\" name=SECRET",
                "[ 3.0] clocksource: password=SECRET",
                "Mar  2 03:14:07 SECRET kernel: tsc: Detected 2445.414 MHz processor"
            })
    void onlyTheKernelsWordsOnItsClocksAreKept(String line) {
        assertThat(KernelLog.clockLines(line)).doesNotContain("SECRET");
    }

    @Tag("process")
    @Test
    void aLogThatNeverEndsIsUnreadable() {
        assertThat(KernelLog.outputOf(List.of("sh", "-c", "echo start; exec sleep 600"), Duration.ofMillis(50)))
                .isEmpty();
        assertThat(KernelLog.outputOf(List.of("echo", "all"), Duration.ofMinutes(1)))
                .contains("all\n");
    }
}

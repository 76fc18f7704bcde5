package clockbench.doctor;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clockbench.Fixtures;
import clockbench.doctor.paste.Paste;
import clockbench.document.Markup;
import clockbench.error.BadInputException;
import clockbench.io.TextFile;
import java.io.File;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Constructed reports, whose answers are model-labelled. */
class PastedCasesTest {
    private static final Path CASES = Fixtures.RESOURCES.resolve("pasted");
    private static final String FLAGS = "flags : fpu tsc constant_tsc nonstop_tsc hypervisor lahf_lm\n";
    private static final List<String> RISKS =
            List.of("Switch to tsc", "tsc=reliable", "tsc=nowatchdog", "Reboot", "Power the machine");

    private static Diagnosis diagnose(String text) {
        return Diagnosis.of(Evidence.of(Paste.of("report.txt", text)));
    }

    private static String said(Diagnosis diagnosis) {
        return Markup.text().render(DoctorReport.firstScreen(diagnosis));
    }

    private static String pasted(String name) {
        return TextFile.read(CASES.resolve(name + ".txt"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            terminal-session       | SLOW    | under hpet;stopped trusting tsc;No other clocksource on offer | tsc=
            strace-summary         | SLOW    | 890,000 reads entered the kernel | would help
            pg-test-timing         | SLOW    | slow, at 1412 ns;which clocksource is in use | would help
            xen-without-flags      | SLOW    | likely cure is a switch to tsc;^flags /proc/cpuinfo` | No switch;would help
            cpus-disagree          | SLOW    | counters disagree;time would go back | tsc=;switch to tsc;would help
            late-watchdog-long-ago | SLOW    | lose 8.5%;Reboot | tsc=;false alarm;would help
            guest-was-moved        | UNKNOWN | paused or moved;by kvm-clock, so that needs no cure | eboot;tsc=;Warning
            xen-with-tsc-on-offer  | UNKNOWN | xen clocksource is often slow;likely cure is a switch to tsc;`clockbench doctor` | sudo tee
            boot-log               | UNKNOWN | in use, tsc, by the log's last switch;`clockbench doctor` | xen;grep
            gvisor                 | UNKNOWN | gVisor sandbox;`clockbench doctor` | grep
            remark-after-a-name    | SLOW    | slow under hpet | would help
            marked-but-still-offered | UNKNOWN | marked tsc unstable, though it still offers it | remove;missing
            """)
    void eachCaseGetsItsAnswer(String name, Diagnosis.Verdict verdict, String says, String never) {
        Diagnosis diagnosis = diagnose(pasted(name));
        assertThat(diagnosis.verdict()).isEqualTo(verdict);
        assertThat(diagnosis.switchTo()).isNull();
        assertThat(said(diagnosis)).contains(says.split(";")).doesNotContain(never.split(";"));
    }

    @Test
    void theCommandsThatItAsksForSettleTheLikelyCureEitherWay() {
        String asked = pasted("xen-without-flags") + "$ cat /proc/cmdline; grep -m1 ^flags /proc/cpuinfo\nro quiet\n";
        assertThat(diagnose(asked + FLAGS).switchTo()).isEqualTo("tsc");
        assertThat(diagnose(asked.replace("quiet", "clocksource=xen") + FLAGS).switchTo())
                .isNull();

        String unsteady = asked + FLAGS.replace("nonstop_tsc", "");
        assertThat(diagnose(unsteady).advice()).contains("likely cure", "/sys/class/dmi/id/");
        String xen = unsteady + "/sys/class/dmi/id/sys_vendor:Xen\n/sys/class/dmi/id/product_version:4.11";
        assertThat(diagnose(xen + ".amazon").switchTo()).isEqualTo("tsc");
        assertThat(diagnose(xen).advice()).startsWith("No switch is advised: tsc should be faster");
    }

    @Test
    void tscIsNotTheLikelyCureOfAnUnmeasuredClockThatIsUsuallyFastOrHasLostTsc() {
        String xen = pasted("xen-with-tsc-on-offer");

        assertThat(diagnose(xen.replace("xen", "kvm-clock")).advice()).doesNotContain("often slow", "likely cure");
        for (String withoutTsc : List.of(xen.replace(" tsc", ""), xen + "Clocksource tsc unstable (delta = 5 ns)")) {
            assertThat(diagnose(withoutTsc).advice()).contains("often slow").doesNotContain("likely cure");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cat: /sys/devices/system/clocksource/clocksource0/current_clocksource: Permission denied",
                "ls: cannot access '/sys/devices/system/clocksource/': No such file or directory",
                "grep: /sys/devices/system/clocksource/*/*_clocksource: Datei oder Verzeichnis nicht gefunden",
                "[    0.000000] Starting gVisor...",
                "Linux web 4.4.0 #1 SMP Sun Jan 10 15:06:54 PST 2016 x86_64 GNU/Linux"
            })
    void filesThatCannotBeReadThereAreNotAskedFor(String line) {
        assertThat(said(diagnose(line))).contains("`clockbench doctor`").doesNotContain("grep .");

        String slow = pasted("strace-summary");
        assertThat(said(diagnose(slow))).contains("grep .");
        assertThat(said(diagnose(slow + line))).contains("`clockbench doctor`").doesNotContain("grep .", "likely cure");
    }

    @Test
    void aTscThatIsOfferedLastIsNotCalledMissing() {
        assertThat(said(diagnose("hpet\nhpet acpi_pm tsc")))
                .contains("tsc is ranked below")
                .doesNotContain("missing", "remove");
    }

    @Test
    void aListOfSlowDevicesAloneShowsThatTscIsMissing() {
        assertThat(said(diagnose("hpet\nhpet acpi_pm"))).contains("tsc is missing", "journalctl");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[ 91.1] clocksource: Override clocksource tsc is unstable and not HRT compatible - cannot switch",
                "6,1046,8996144274,-;tsc: Marking TSC unstable due to clocksource watchdog",
                "{\"MESSAGE\":\"tsc: Marking TSC unstable due to clocksource watchdog\"}",
                "Last night the log said that the TSC was unstable."
            })
    void aLineInAnyFormThatCallsTscUnstableBarsTheSwitch(String line) {
        String machine = "hpet\ntsc hpet acpi_pm\n" + FLAGS;

        assertThat(diagnose(machine + "$ dmesg | grep 'tsc unstable'").switchTo())
                .isEqualTo("tsc");
        assertThat(said(diagnose(machine + line)))
                .contains("No switch is advised: the text calls tsc unstable")
                .doesNotContainIgnoringCase("switch to tsc");
        assertThat(said(diagnose("hpet\n" + FLAGS + line))).doesNotContainIgnoringCase("switch to tsc");
    }

    @Test
    void anotherClocksourceThatWasDemotedIsNotAdvisedEither() {
        String offered = "hpet\nkvm-clock hpet acpi_pm\n";
        String marked =
                "[ 50.1] clocksource: timekeeping watchdog on CPU0: Marking clocksource 'kvm-clock' as unstable";

        assertThat(diagnose(offered).switchTo()).isEqualTo("kvm-clock");
        assertThat(diagnose("hpet\n$ cat available_clocksource\nacpi_pm\nhpet\nkvm-clock")
                        .switchTo())
                .isEqualTo("kvm-clock");
        assertThat(diagnose(offered + marked).switchTo()).isNull();
        assertThat(diagnose("hpet\nhpet acpi_pm kvm-clock").switchTo()).isNull();
    }

    /** In the table, LOST is a demotion, TO begins a switch, TIMED a timing, and a semicolon ends a line. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            TO hpet;LOST;TO tsc;TO tsc-early                   | TO tsc-early;TO tsc;LOST;TO hpet | newest line comes first
            LOST;TO hpet;TO tsc-early;TO tsc                   | LOST;TO hpet                     | returns to tsc
            tsc;LOST;TO acpi_pm                                | acpi_pm;LOST;TO acpi_pm          | leaves tsc for acpi_pm
            TIMED 35.96 ns;tsc;TIMED 1235.10 ns                | TIMED 1235.10 ns;TIMED 900.00 ns | fast once, and slow once
            72.2 0.91 5 183012 clock_gettime;TIMED 21.40 ns    | 72.2 0.91 5 183012 clock_gettime;TIMED 900.00 ns | of CPU time
            """)
    void whatCannotBeOfOneBootIsRefusedAndItsTwinIsNot(String clashing, String slow, String cause) {
        UnaryOperator<String> spelt = text -> text.replace(";", "\n")
                .replace("LOST", "kernel: tsc: Marking TSC unstable due to clocksource watchdog")
                .replace("TO ", "kernel: clocksource: Switched to clocksource ")
                .replace("TIMED", "Per loop time including overhead:");

        assertThatThrownBy(() -> diagnose(spelt.apply(clashing)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause);
        assertThat(diagnose(spelt.apply(slow)).verdict()).isEqualTo(Diagnosis.Verdict.SLOW);
    }

    private static Stream<String> pastes() {
        String pinned = pasted("xen-without-flags") + FLAGS + "$ cat /proc/cmdline\nro clocksource=xen\n";
        String stillOffered = pasted("terminal-session").replace("hpet acpi_pm", "hpet acpi_pm tsc") + FLAGS;
        String falseAlarmOnAFaultyMachine = pasted("cpus-disagree")
                .replace(
                        "[ 8102.551002]",
                        "[ 80.5] clocksource: hpet read-back delay of 9ns, marking unstable\n[ 8102.5]");
        return Stream.concat(
                Stream.of(CASES.toFile().listFiles()).map(File::toPath).sorted().map(TextFile::read),
                Stream.of(pinned, stillOffered, falseAlarmOnAFaultyMachine.replace("KVM", "VMware")));
    }

    @Test
    void cuttingLinesNeverBringsAnAllClearOrARiskierRemedy() {
        Random random = new Random(3);
        Set<Diagnosis.Verdict> verdicts = new HashSet<>();
        pastes().forEach(whole -> {
            Diagnosis before = diagnose(whole);
            // Any cure of a machine that has lost tsc for good takes a reboot, so one more is no new risk there.
            boolean reboots = before.tscDemoted() && before.verdict() == Diagnosis.Verdict.SLOW;
            String[] notOffered = RISKS.stream()
                    .filter(risk -> !said(before).contains(risk) && !(reboots && risk.equals("Reboot")))
                    .toArray(String[]::new);
            for (int i = 0; i < 40; i++) {
                String cut = whole.lines().filter(line -> random.nextInt(4) > 0).collect(joining("\n"));
                try {
                    Diagnosis after = diagnose(cut);
                    verdicts.add(after.verdict());
                    assertThat(said(after)).as(cut).doesNotContain(notOffered);
                } catch (BadInputException e) {
                    assertThat(e).hasMessageStartingWith("report.txt ");
                }
            }
        });
        assertThat(verdicts).containsOnly(Diagnosis.Verdict.SLOW, Diagnosis.Verdict.UNKNOWN);
    }
}

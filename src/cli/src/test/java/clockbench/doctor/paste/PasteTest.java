package clockbench.doctor.paste;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clockbench.doctor.Diagnosis;
import clockbench.doctor.Evidence;
import clockbench.error.BadInputException;
import clockbench.host.Fact;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PasteTest {
    private static final String DEMOTION = "tsc: Marking TSC unstable due to clocksource watchdog";

    /** In the tables, " // " ends a line and DIR is the clocksources' folder. */
    private static Paste paste(String text) {
        return Paste.of(
                "report.txt",
                text.replace(" // ", "\n").replace("DIR", "/sys/devices/system/clocksource/clocksource0"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '§', textBlock = """
            hpet                                                                          ¦ hpet    ¦
            hpet acpi_pm // hpet                                                          ¦ hpet    ¦ hpet acpi_pm
            tsc hpet acpi_pm                                                              ¦ unknown ¦ tsc hpet acpi_pm
            $ cat DIR/* // xen tsc // xen // cat: DIR/power: Is a directory               ¦ xen     ¦ xen tsc
            $ cat DIR/* // acpi_pm // acpi_pm                                             ¦ acpi_pm ¦ acpi_pm
            $ cat DIR/available_clocksource // arch_sys_counter                           ¦ arch_sys_counter ¦ arch_sys_counter
            cat DIR/current_clocksource // cat DIR/available_clocksource // xen // xen tsc ¦ xen    ¦ xen tsc
            $ cat DIR/{current,available}_clocksource // xen // xen tsc                   ¦ xen     ¦ xen tsc
            DIR/available_clocksource:tsc hpet // DIR/current_clocksource:hpet            ¦ hpet    ¦ tsc hpet
            ==> DIR/available_clocksource <== // tsc hpet // ==> DIR/current_clocksource <== // hpet ¦ hpet ¦ tsc hpet
            $ tr ' ' '\\n' < DIR/available_clocksource // tsc // hpet                     ¦ unknown ¦ tsc hpet
            $ cat DIR/available_clocksource // tsc hpet modclock                          ¦ unknown ¦ tsc hpet modclock
            `cat DIR/current_clocksource` gives `hpet`.                                   ¦ hpet    ¦
            **Current clock source**: HPET // Available clocksources: hpet, acpi\\_pm      ¦ hpet    ¦ hpet acpi_pm
            | current_clocksource | kvm-clock |                                           ¦ kvm-clock ¦
            # cat \\ // DIR/current_clocksource // hpet   <-- why?                         ¦ hpet    ¦
            hpet # the slow one // tsc hpet acpi_pm\t# all three                          ¦ hpet    ¦ tsc hpet acpi_pm
            DIR/current_clocksource:hpet # why?                                           ¦ hpet    ¦
            $ cat DIR/current_clocksource // hpet - not tsc!                              ¦ hpet    ¦
            5.4.0-1-aws // tsc - fast // hpet - slow                                      ¦ unknown ¦
            xen # cat DIR/current_clocksource // tsc                                      ¦ tsc     ¦
            $ echo hpet # to see // hpet // $ uname -r // 5.4.0-1-aws                     ¦ unknown ¦
            [ 0.2] Switched to clocksource hpet // [ 2.0] Switched to clocksource tsc     ¦ tsc     ¦
            [ 0.2] Switched to clocksource kvm-clock                                      ¦ kvm-clock ¦
            [ 0.2] Switched to clocksource tsc-early                                      ¦ unknown ¦
            [ 2.0] Switched to clocksource tsc // [ 0.2] Switched to clocksource hpet     ¦ unknown ¦
            [ 2.0] Switched to clocksource tsc // [ 5120.4] Switched to clocksource hpet  ¦ hpet    ¦
            node_time_clocksource_current_info{clocksource="xen",device="0"} 1            ¦ xen     ¦
            $ cat current_clocksource // xen // # echo tsc > current_clocksource // $ cat current_clocksource // tsc ¦ tsc ¦
            $ cat current_clocksource // hpet // $ echo tsc | sudo tee DIR/current_clocksource // tsc ¦ hpet ¦
            $ systemd-detect-virt // xen // $ uname -r // 5.4.0-1-aws                     ¦ unknown ¦
            $ uname -r // 5.4.0-1-aws // Should we use tsc or hpet // tsc or hpet         ¦ unknown ¦
            [ 0.2] clocksource: Switched to clocksource hpet                              ¦ unknown ¦
            $ dmesg | grep -i clocksource // [ 0.2] Switched to clocksource hpet // [ 2.0] Switched to clocksource tsc ¦ tsc ¦
            [ 90.1] Clocksource tsc unstable (delta = 5 ns) // [ 90.2] Switching to clocksource hpet ¦ hpet ¦
            $ dmesg | grep clocksource // [ 2.0] Switched to clocksource tsc // [ 90.1] Clocksource tsc unstable (delta = 5 ns) ¦ unknown ¦
            """)
    void theNamesAreFoundHoweverTheyWerePrinted(String text, String current, String offered) {
        assertThat(paste(text).clocksource()).isEqualTo(current);
        assertThat(paste(text).host().get(Fact.OFFERED)).isEqualTo(offered == null ? "" : offered);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '§', textBlock = """
            Linux db 5.15.0-91-generic #101-Ubuntu SMP x86_64 GNU/Linux                   ¦ KERNEL     ¦ 5.15.0-91-generic
            Model name:            AMD EPYC 7R13                                          ¦ CPU        ¦ AMD EPYC 7R13
            Architecture: aarch64 // Flags: fp asimd                                      ¦ ARCH       ¦ aarch64
            Flags: fpu tsc con //   stant_tsc nopl //   nonstop_tsc cpuid                 ¦ COUNTER_FLAGS ¦ tsc constant_tsc nonstop_tsc
            $ grep -o '\\w*tsc\\w*' /proc/cpuinfo | sort | uniq -c // 4 constant_tsc // 4 tsc ¦ COUNTER_FLAGS ¦ tsc constant_tsc
            hpet // It has no nonstop_tsc flag                                            ¦ COUNTER_FLAGS ¦
            flags : fpu tsc constant_tsc pni lahf_lm                                      ¦ HYPERVISOR ¦ none
            flags : fpu tsc constant_tsc ...                                              ¦ HYPERVISOR ¦
            Flags: fpu tsc hypervisor // Hypervisor vendor: Microsoft                     ¦ HYPERVISOR ¦ Hyper-V
            [0.0] DMI: innotek GmbH VirtualBox/VirtualBox // [0.0] Hypervisor detected: KVM ¦ HYPERVISOR ¦ VirtualBox
            [0.0] DMI: Amazon EC2 c5.large/, BIOS 1.0                                     ¦ PLATFORM   ¦ Amazon EC2
            $ cat /proc/cmdline // ro root=/dev/sda clocksource=hpet                      ¦ BOOT_ARGS  ¦ clocksource=hpet
            BOOT_IMAGE=/vmlinuz ro quiet                                                  ¦ BOOT_ARGS  ¦ none
            [ 0.0] Kernel command line: ro tsc=unstable                                   ¦ BOOT_ARGS  ¦ tsc=unstable
            hpet // GRUB_CMDLINE_LINUX="clocksource=tsc" // command line: java -Da=b      ¦ BOOT_ARGS  ¦
            hpet // $ dmesg | grep 'Marking TSC unstable due to clocksource watchdog'     ¦ KERNEL_LOG ¦
            hpet // We never saw "Clocksource tsc unstable (delta" in the log             ¦ KERNEL_LOG ¦
            $ dmesg | head // [ 0.0] tsc: Detected 2400.000 MHz processor                 ¦ KERNEL_LOG ¦ partial
            $ sudo dmesg | grep -iE 'clocksource|tsc' // [ 0.0] tsc: Detected 2400.000 MHz processor ¦ KERNEL_LOG ¦ quiet
            kernel: Clocksource tsc unstable (delta = 5 ns) // -- Reboot -- // kernel: tsc: Refined ¦ KERNEL_LOG ¦ partial
            """)
    void theMachinesFactsAreFoundAndProseIsNoEvidence(String text, Fact fact, String value) {
        assertThat(paste(text).host().get(fact)).isEqualTo(value == null ? "" : value);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a$ cat current_clocksource // tsc // b$ cat current_clocksource // hpet",
                "tsc hpet // hpet acpi_pm",
                "tsc // hpet acpi_pm"
            })
    void twoMachinesAreNotMixed(String text) {
        assertThatThrownBy(() -> paste(text)).hasMessageContainingAll("more than one machine", "on line ");
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Returns a session on one demoted machine, as anybody might have typed and pasted it. */
    private static String session(Random random) {
        String prompt = pick(
                random,
                List.of(
                        "$ ",
                        "# ",
                        "",
                        "[dev@app-03 ~]$ ",
                        "root@db:/sys# ",
                        "➜  ~ ",
                        "❯ ",
                        "(base) me@pc ~ % ",
                        "me@pc ~> ",
                        "/ # ",
                        "sh-4.2$ ",
                        "[12:03:04] me $ "));
        String sudo = pick(random, List.of("", "sudo "));
        String stamp = pick(
                random,
                List.of(
                        "",
                        "[ 5240.200100] ",
                        "[Mon Mar  2 03:14:07 2026] ",
                        "Mar 02 03:14:07 db kernel: ",
                        "2026-03-02T03:14:07,200100+00:00 ",
                        "<6>[5240.2] ",
                        "kern  :info  : [Mar 2 03:14] ",
                        "/var/log/syslog:Mar  2 03:14:07 db kernel: [ 5240.2] "));
        List<List<String>> steps = new ArrayList<>(List.of(
                List.of("cat DIR/current_clocksource", "hpet"),
                List.of("cat DIR/available_clocksource", "hpet acpi_pm "),
                List.of("dmesg | grep -i tsc", stamp + DEMOTION),
                List.of("uname -r", "5.15.0-91-generic")));
        Collections.shuffle(steps, random);
        boolean typed = random.nextInt(4) > 0;
        String fence = pick(random, List.of("", "```\n", "```console\n", "{code}\n", "<pre>\n", "Here it is:\n\n"));
        String margin = pick(random, List.of("", "    ", "> ", "> > ", "\t"));
        return steps.stream()
                .flatMap(step -> (fence + (typed ? prompt + sudo + step.get(0) + "\n" : "") + step.get(1)).lines())
                .map(line -> margin + line)
                .collect(Collectors.joining(pick(random, List.of("\n", "\r\n", "\n\n"))));
    }

    @Test
    void promptsStampsAndWrappingChangeNothing() {
        Paste plain = paste("hpet // hpet acpi_pm // 5.15.0-91-generic // " + DEMOTION);
        assertThat(plain.host().get(Fact.KERNEL_LOG)).isEqualTo("tsc-demoted");
        Random random = new Random(1);
        for (int i = 0; i < 100; i++) {
            String text = session(random);
            assertThat(paste(text)).as(text).isEqualTo(plain);
        }
    }

    @Test
    void damagedTextEndsInAnAnswerOrAClearErrorAndNeverInAnAllClear() {
        Random random = new Random(2);
        List<Diagnosis.Verdict> verdicts = new ArrayList<>();
        for (int i = 0; i < 150; i++) {
            StringBuilder text = new StringBuilder(session(random));
            for (int cuts = random.nextInt(12); cuts > 0; cuts--) {
                int at = random.nextInt(text.length() + 1);
                text.replace(
                        at,
                        at + random.nextInt(25),
                        pick(
                                random,
                                List.of(
                                        "",
                                        "\n",
                                        "\ntsc\n",
                                        "\nflags:",
                                        "[",
                                        "\u001b[",
                                        "\0",
                                        "*",
                                        "$ ",
                                        "9".repeat(30),
                                        "> ".repeat(3000))));
            }
            try {
                Paste paste = paste(text.toString());
                verdicts.add(Diagnosis.of(Evidence.of(paste)).verdict());
            } catch (BadInputException e) {
                assertThat(e).hasMessageStartingWith("report.txt ").hasMessageContaining("; ");
            }
        }
        assertThat(verdicts).containsOnly(Diagnosis.Verdict.SLOW, Diagnosis.Verdict.UNKNOWN);
    }
}

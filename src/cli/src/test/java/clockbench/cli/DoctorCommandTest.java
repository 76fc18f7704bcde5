package clockbench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import clockbench.Ended;
import clockbench.Fixtures;
import clockbench.Golden;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class DoctorCommandTest {
    private static final Path HOSTS = Fixtures.RESOURCES.resolve("hosts");

    static Stream<Path> hosts() {
        return Stream.of(HOSTS.toFile().listFiles(File::isDirectory)).map(File::toPath);
    }

    @ParameterizedTest
    @MethodSource("hosts")
    void everySnapshotGetsItsExpectedAnswer(Path host) throws IOException {
        JsonNode expected =
                new ObjectMapper().readTree(host.resolve("expected.json").toFile());
        Ended ended = Cli.run("doctor", "--snapshot", host, "--format", "json");
        for (String key : List.of("verdict", "switch_to", "tsc_demoted")) {
            assertThat(ended.json().get(key)).as(key).isEqualTo(expected.get(key));
        }
        assertThat(ended.status()).isEqualTo(expected.get("verdict").asText().matches("slow|unsound") ? 1 : 0);
    }

    /** Each line is a snapshot, what its diagnosis must say, and what it must not. */
    private static final String ADVICE = """
            arm32-without-fast-path      | this kernel or firmware allows no direct reads;32-bit Arm | vdso=0;Remove;aarch64;coarseWall;sweep
            azure-tsc-page               | routine;100 ns | Warning
            calibrated-wrong-at-boot     | help. Power the machine off and on;3583 MHz for a 3600 MHz part;warm reboot;tsc_early_khz=3600000 | only a reboot;Switch to
            coarse-is-a-system-call      | but the coarse clocks are slower;Warning: The coarse;enter the kernel | coarseWall;sweep
            container-without-sysfs      | name could not be read | Problem
            counter-read-is-trapped      | but a read takes several times as long;Warning: A read;coarseWall;docs/cures.md | is fast;Problem;preload
            demoted-by-host-sleep        | only a reboot;host sleeps;tsc=reliable keeps tsc;gives up the watchdog | Switch to;firmware
            demoted-to-hpet              | stopped trusting tsc;only a reboot;preload library;coarse clock;docs/cures.md | Switch to
            ec2-graviton                 | nothing to change;c6g.large | tsc
            ec2-nitro-kvm-clock          | clockbench-sweep;c5.large;log could not be read | Warning
            ec2-xen                      | AWS;echo tsc;clocksource=tsc;migration;strace | tsc=reliable;Warning;operator;agent
            eight-sockets-watchdog-late  | own reads were slow;false alarm;help. Boot a newer kernel;tsc=nowatchdog | firmware;Switch to
            guest-of-a-demoted-host      | that host is not on tsc;run clockbench doctor there | Switch to;stopped trusting
            hpet-disabled-at-boot        | tsc=unstable is the cause;clocksource=hpet has no effect, because of hpet=disable | worse;sweep;Remove clocksource
            hpet-not-measured            | No read was timed;echo tsc;chosen on purpose;coarseWall | call into the kernel;== Probes
            hpet-pinned-at-boot          | clocksource=hpet is the cause;will not last | migration
            hyperv-lost-vdso             | acpi_pm to be worse;kernel or hypervisor update | Switch to;missing
            laptop-tsc-warp              | counters disagreed at boot;help. Update the firmware | hypervisor;another host;tsc=reliable
            log-has-wrapped              | no longer reaches back to boot;scrolled out;tsc is missing;although the CPU has it | quiet
            microvm-kvm-clock-on-purpose | chosen by a boot argument;snapshots | tsc is offered
            nothing-measured             | name proves nothing;clockbench doctor | Verdict: ok
            runs-seven-percent-fast      | but durations are 7% off;chronyc | nothing to change
            tenant-on-xen                | host's operator: Switch to tsc;Inside this container: Where time;coarseWall;agent | - Switch to
            tsc-forced-on-a-movable-guest | Warning: tsc was forced;live migration;kvm-clock, the safe choice | nothing to change;Problem
            xen-elsewhere                | survives migration or suspend;coarse clock | Switch to
            xen-steps-back               | before switching;clockbench-sweep;newer kernel;another host;negative difference | Switch to;tsc=reliable;watchdog off
            """;

    @ParameterizedTest
    @MethodSource("hosts")
    void theAdviceGetsItsPointAcross(Path host) {
        String[] row = ADVICE.lines()
                .filter(line -> line.startsWith(host.getFileName() + " "))
                .findFirst()
                .orElseThrow()
                .split(" +\\| ");
        assertThat(Cli.run("doctor", "--snapshot", host, "--verbose").words())
                .contains(row[1].split(";"))
                .doesNotContain(row[2].split(";"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ec2-nitro-kvm-clock          | --expect KVM-clock | 0 | nothing to change
            ec2-nitro-kvm-clock          | --expect tsc       | 1 | is kvm-clock, not the expected tsc. Switch to tsc.
            ec2-nitro-kvm-clock          | --expect acpi_pm   | 1 | not the expected acpi_pm. Find out why
            microvm-kvm-clock-on-purpose | --expect tsc       | 1 | tsc is offered but not recommended
            container-without-sysfs      | --expect tsc       | 1 | should be tsc, and its name could not be read
            container-without-sysfs      | --expect unknown   | 1 | its name could not be read
            ec2-xen                      | --expect xen       | 1 | Verdict: slow
            ec2-nitro-kvm-clock          | --strict           | 0 | Note:
            runs-seven-percent-fast      | --strict           | 1 | Warning:
            nothing-measured             | --strict           | 1 | Verdict: unknown
            """)
    void aStricterCheckFailsOnMore(String host, String options, int status, String said) {
        Ended ended = Cli.run(
                Stream.concat(Stream.of("doctor", "--snapshot", HOSTS.resolve(host)), Stream.of(options.split(" ")))
                        .toArray());
        assertThat(ended.status()).isEqualTo(status);
        assertThat(ended.words()).contains(said);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            synchronized=true ntp_ppm=-499  | true  | ntp-saturated    | 1
            synchronized=true ntp_ppm=83333 | true  | ntp-saturated    | 1
            synchronized=true ntp_ppm=31.5  | true  | ''               | 0
            synchronized=false ntp_ppm=0    | false | not-synchronized | 0
            ''                              | null  | ''               | 0
            """)
    void theStateOfNtpIsReported(
            String state, String synchronised, String finding, int strictStatus, @TempDir Path folder)
            throws IOException {
        Files.writeString(folder.resolve("probe.properties"), ("fine_path=vdso " + state).replace(' ', '\n'));
        Ended ended = Cli.run("doctor", "--snapshot", folder, "--format", "json", "--strict");
        assertThat(ended.json().get("synchronized")).hasToString(synchronised);
        assertThat(ended.json().findValuesAsText("id"))
                .filteredOn(id -> !id.endsWith("unreadable"))
                .containsExactlyElementsOf(finding.isEmpty() ? List.of() : List.of(finding));
        assertThat(ended.status()).isEqualTo(strictStatus);
        assertThat(ended.json().get("summary").asText().contains("nothing to change"))
                .isEqualTo(strictStatus == 0);
    }

    @Test
    void optionsThatCannotBeMetAreRefused() {
        assertThat(Cli.refused("doctor", "--expect", "")).contains("such as tsc");
        assertThat(Cli.refused("doctor", "--jvm", "java", "--snapshot", HOSTS)).contains("give only one");
        assertThat(Cli.refused("doctor", "--jvm", "/no/such/java")).contains("/no/such/java");
    }

    @Test
    void aHealthyMachineIsAdvisedNothing() {
        Golden.assertMatches(
                "doctor-healthy.txt",
                Cli.run("doctor", "--snapshot", HOSTS.resolve("ec2-nitro-kvm-clock"))
                        .out());
    }

    @Tag("process")
    @Test
    void aCaptureOfThisMachineGivesTheSameDiagnosis(@TempDir Path folder) {
        JsonNode live =
                Cli.run("doctor", "--format", "json", "--capture", folder).json();
        JsonNode saved =
                Cli.run("doctor", "--format", "json", "--snapshot", folder).json();
        assertThat(live.at("/probes/backward_reads").asLong()).isPositive();
        assertThat(live.at("/clocks/currentTimeMillis/step_ns").asLong()).isGreaterThanOrEqualTo(1_000_000);
        assertThat(live.get("synchronized").isNull())
                .isEqualTo(live.at("/probes/ntp_ppm").isNull());
        for (String key : List.of("verdict", "synchronized", "findings", "probes", "clocks", "clocksource")) {
            assertThat(saved.get(key)).isEqualTo(live.get(key));
        }
        assertThat(Cli.refused("doctor", "--capture", folder)).contains("never overwritten");
    }

    @Tag("slow")
    @Tag("process")
    @ParameterizedTest
    @CsvSource({"JDK8_HOME, 1.8.", "JDK11_HOME, 11."})
    void anOlderJvmGetsAVerdictOfItsOwn(String variable, String version) {
        String home = System.getenv(variable);
        assumeTrue(home != null || System.getenv("CI") != null, variable + " is not set");
        assertThat(home).as(variable).isNotNull();
        JsonNode json = Cli.run("doctor", "--jvm", home, "--format", "json").json();
        assertThat(json.at("/host/jdk").asText()).startsWith(version);
        assertThat(json.get("verdict").asText()).isIn("ok", "slow");
        assertThat(json.at("/probes/backward_reads").asLong()).isPositive();
        // Only Java 8's Instant steps by whole milliseconds, which shows that the probes ran there.
        assertThat(json.at("/clocks/instantNow/step_ns").asLong() >= 1_000_000).isEqualTo(version.equals("1.8."));
    }

    @Test
    void aFolderThatIsNoSnapshotIsRefused(@TempDir Path folder) {
        assertThat(Cli.refused("doctor", "--snapshot", folder)).contains("none of a snapshot's files");
    }
}

package clockbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import clockbench.Ended;
import clockbench.Fixtures;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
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
        assertThat(ended.status()).isEqualTo(expected.get("verdict").asText().equals("slow") ? 1 : 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            azure-tsc-page               | routine;100 ns                                         | Warning
            container-without-sysfs      | name could not be read                                 | Problem
            demoted-to-hpet              | only a reboot;coarse clock                             | Switch to
            ec2-graviton                 | Keep arch_sys_counter;c6g.large                        | tsc
            ec2-nitro-kvm-clock          | clockbench-sweep;c5.large;log could not be read        | Warning
            ec2-xen                      | AWS;echo tsc;clocksource=tsc tsc=reliable;migration;strace | Warning
            hpet-pinned-at-boot          | clocksource=hpet is the cause;will not last            | migration
            hyperv-lost-vdso             | acpi_pm;worse;kernel or hypervisor update              | Switch to
            microvm-kvm-clock-on-purpose | chosen by a boot argument;snapshots                    | tsc is offered
            nothing-measured             | name proves nothing;clockbench doctor                  | Verdict: ok
            xen-elsewhere                | survives migration or suspend;coarse clock             | Switch to
            """)
    void theAdviceGetsItsPointAcross(String host, String said, String notSaid) {
        assertThat(Cli.run("doctor", "--snapshot", HOSTS.resolve(host)).out())
                .contains(said.split(";"))
                .doesNotContain(notSaid);
    }

    @Test
    void aCaptureOfThisMachineGivesTheSameDiagnosis(@TempDir Path folder) {
        JsonNode live =
                Cli.run("doctor", "--format", "json", "--capture", folder).json();
        JsonNode saved =
                Cli.run("doctor", "--format", "json", "--snapshot", folder).json();
        assertThat(live.at("/probes/backward_reads").asLong()).isPositive();
        assertThat(live.at("/clocks/currentTimeMillis/step_ns").asLong()).isGreaterThanOrEqualTo(1_000_000);
        for (String key : List.of("verdict", "findings", "probes", "clocks", "clocksource")) {
            assertThat(saved.get(key)).isEqualTo(live.get(key));
        }
        assertThat(Cli.refused("doctor", "--capture", folder)).contains("never overwritten");
    }

    @Test
    void aFolderThatIsNoSnapshotIsRefused(@TempDir Path folder) {
        assertThat(Cli.refused("doctor", "--snapshot", folder)).contains("none of a snapshot's files");
    }
}

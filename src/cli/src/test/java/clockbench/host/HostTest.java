package clockbench.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import clockbench.io.AtomicFile;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class HostTest {
    @TempDir
    Path root;

    private void file(String path, String text) {
        AtomicFile.write(root.resolve(path), text);
    }

    private Host host() {
        return HostReader.read(HostFiles.snapshot(root));
    }

    static Stream<Named<UnaryOperator<String>>> pastings() {
        return Stream.of(
                named("a byte order mark and CRLF", text -> "\uFEFF" + text.replace("\n", "\r\n")),
                named("hard spaces", text -> text.replace(' ', '\u00a0')),
                named("colours", text -> text.replaceAll("(\\w+): ", "\u001b[33m$1\u001b[0m: ")));
    }

    @ParameterizedTest
    @MethodSource("pastings")
    void pastedFilesGiveTheSameFacts(UnaryOperator<String> paste) {
        file("dmesg.txt", paste.apply("[ 91.5] tsc: Marking TSC unstable due to clocksource watchdog\n"));
        file("proc/cpuinfo", paste.apply("model name: Some CPU\nflags: fpu tsc constant_tsc\n"));
        file("proc/cmdline", paste.apply("tsc=unstable ro clocksource=hpet\n"));
        assertThat(Stream.of(Fact.KERNEL_LOG, Fact.CPU, Fact.COUNTER_FLAGS, Fact.BOOT_ARGS)
                        .map(host()::get))
                .containsExactly("tsc-demoted", "Some CPU", "tsc constant_tsc", "tsc=unstable clocksource=hpet");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"v1":{"cloud_name":"aws"},"ds":{"meta-data":{"instance-type":"m4.large"}}} | Amazon EC2 | m4.large
            {"v1":{"cloud_name":"azure"},"ds":{"meta_data":{"imds":{"compute":{"vmSize":"Standard_D2s_v5"}}}}} | Azure | Standard_D2s_v5
            {"v1": | '' | ''
            """)
    void theInstanceTypeComesFromCloudInitsLocalFile(String json, String platform, String type) {
        file("run/cloud-init/instance-data.json", json);
        assertThat(List.of(host().get(Fact.PLATFORM), host().get(Fact.INSTANCE_TYPE)))
                .containsExactly(platform, type);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            proc/1/cgroup       | 11:cpu,cpuacct:/ecs/SECRET/SECRET                                   | ecs
            proc/1/cgroup       | 0::/init.scope                                                      | no sign of one
            proc/self/mountinfo | 9 1 8:1 /var/lib/kubelet/pods/SECRET/etc-hosts /etc/hosts rw - ext4 | kubepods
            """)
    void aContainerIsKnownAgainInItsCapture(String path, String text, String kind) {
        file(path, text);
        HostFiles.snapshot(root).files().forEach(this::file);
        assertThat(root.resolve(path)).content().doesNotContain("SECRET");
        assertThat(host().get(Fact.CONTAINER)).isEqualTo(kind);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0::/team.slice/job       | team.slice/job         | team.slice
            4:cpuacct,cpu:/team/job  | cpuacct,cpu/team/job   | cpuacct,cpu/team
            4:cpuacct,cpu:/team/job  | cpu,cpuacct/team       | cpu,cpuacct/team/job
            4:cpu,cpuacct:/docker/id | cpuset/docker/id       | cpuacct,cpu
            """)
    void aQuotaIsSeenWhereverItIsSet(String membership, String free, String limited) {
        file("proc/self/cgroup", "5:cpuset:/other\n" + membership + "\n");
        file("sys/fs/cgroup/" + free + "/cpu.stat", "nr_periods 0\nnr_throttled 0\n");
        file("sys/fs/cgroup/" + limited + "/cpu.stat", "nr_periods 10\nnr_throttled 1\n");
        LoadMeter meter = new LoadMeter(root);
        file("sys/fs/cgroup/" + limited + "/cpu.stat", "nr_periods 110\nnr_throttled 41\n");
        assertThat(meter.read().throttled()).isEqualTo(40);
    }

    @Test
    void nothingPrivateIsKept() {
        file(
                "proc/cmdline",
                "root=UUID=SECRET clocksource=hpet ip=SECRET tsc_token=SECRET nohz=SECRET clocksource=tsc -- clocksource=SECRET");
        file("proc/cpuinfo", "processor : 0\nSerial : SECRET\n");
        file("proc/1/cgroup", "0::/kubepods/SECRET");
        file("sys/hypervisor/uuid", "ec2SECRET");
        file("sys/class/dmi/id/chassis_asset_tag", "SECRET");
        file("run/.containerenv", "name=SECRET");
        file("run/cloud-init/instance-data.json", "{\"v1\":{\"local_hostname\":\"SECRET\"}}");
        file(
                "dmesg.txt",
                "Kernel command line: SECRET tsc=reliable\nusb: SECRET\nclocksource: Switched to clocksource tsc\n");
        assertThat(HostFiles.snapshot(root).files().toString()).doesNotContain("SECRET");
        assertThat(host().bootArgument("clocksource")).contains("tsc");
        assertThat(host().get(Fact.PLATFORM)).isEqualTo(Host.EC2);
    }

    @Test
    void virtualBoxIsKnownBehindTheClockThatItLends() {
        file(Clocksources.AVAILABLE, "kvm-clock tsc acpi_pm");
        file("sys/class/dmi/id/sys_vendor", "innotek GmbH\n");
        assertThat(host().get(Fact.HYPERVISOR)).isEqualTo("VirtualBox");
    }

    @Test
    void whatCannotBeReadIsUnknown() {
        assertThat(host()).isEqualTo(Host.UNKNOWN);
    }

    @Test
    void loadLeavesOutOurOwnWork() {
        file("proc/stat", "cpu 0 0 0 0 0 0 0 0 0 0");
        file("proc/self/stat", "1 (a b) R 0 0 0 0 0 0 0 0 0 0 0 0 0 0");
        file("proc/self/cgroup", "0::/job\n");
        file("sys/fs/cgroup/job/cpu.stat", "nr_periods 10\nnr_throttled 1\n");
        LoadMeter meter = new LoadMeter(root);
        file("proc/stat", "cpu 600 0 100 200 0 0 0 100 0 0");
        file("proc/self/stat", "1 (a b) R 0 0 0 0 0 0 0 0 0 0 50 50 250 50");
        file("sys/fs/cgroup/job/cpu.stat", "nr_periods 110\nnr_throttled 41\n");
        assertThat(meter.read()).isEqualTo(new LoadMeter.Load(30, 10, 40));
    }
}

package clockbench.host;

import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Works out a machine's facts from its files. */
public final class HostReader {
    /** The kernel gives its first time namespace this fixed inode. */
    private static final String INITIAL_TIME_NAMESPACE = "time:[4026531834]";

    private static final String ARM_32 = "32-bit Arm";
    private static final Map<String, String> JAVA_ARCHITECTURES = Map.of("amd64", "x86_64", "arm", ARM_32);
    private static final Map<String, String> PROVIDERS =
            Map.of("aws", Host.EC2, "azure", "Azure", "gce", "Google Compute Engine");
    private static final Map<String, String> ARM_CORES = Map.of(
            "0xd08",
            "Cortex-A72",
            "0xd0c",
            "Neoverse N1",
            "0xd40",
            "Neoverse V1",
            "0xd49",
            "Neoverse N2",
            "0xd4f",
            "Neoverse V2");

    private final HostFiles files;

    private HostReader(HostFiles files) {
        this.files = files;
    }

    /** Adds what only the running JVM knows. The CPU count is what this process may use. */
    public static Host live(HostFiles files) {
        String architecture = System.getProperty("os.arch");
        Host host = read(files)
                .with(Fact.CPUS, Integer.toString(Runtime.getRuntime().availableProcessors()))
                .with(Fact.ARCH, JAVA_ARCHITECTURES.getOrDefault(architecture, architecture))
                .with(Fact.JDK, System.getProperty("java.runtime.version"));
        return host.get(Fact.KERNEL).isEmpty()
                ? host.with(Fact.KERNEL, System.getProperty("os.name") + " " + System.getProperty("os.version"))
                : host;
    }

    /** Asks no name server. Returns the empty string where neither Linux, Windows nor the shell gives a name. */
    public static String hostName() {
        return HostFiles.text(Path.of("/proc/sys/kernel/hostname"))
                .or(() -> Optional.ofNullable(System.getenv("COMPUTERNAME")))
                .or(() -> Optional.ofNullable(System.getenv("HOSTNAME")))
                .orElse("")
                .strip();
    }

    public static Host read(HostFiles files) {
        return new HostReader(files).host();
    }

    /** Returns the TSC's frequency as the kernel found it at boot, or 0. On x86 it is half the BogoMIPS. */
    public static long tscHertz(HostFiles files) {
        HostReader reader = new HostReader(files);
        String bogomips = reader.cpuField("bogomips");
        return reader.cpuFlags().contains("constant_tsc") && bogomips.matches("\\d+\\.\\d+")
                ? Math.round(Double.parseDouble(bogomips) * 500_000)
                : 0;
    }

    private Host host() {
        Map<Fact, String> facts = new EnumMap<>(Fact.class);
        facts.put(Fact.INSTANCE_TYPE, instanceType());
        facts.put(Fact.PLATFORM, platform());
        facts.put(Fact.HYPERVISOR, hypervisor());
        facts.put(Fact.CPU, cpu());
        long cpus = text(HostFiles.CPUINFO)
                .lines()
                .filter(line -> line.startsWith("processor"))
                .count();
        facts.put(Fact.CPUS, cpus == 0 ? "" : Long.toString(cpus));
        facts.put(Fact.ARCH, architecture());
        facts.put(Fact.KERNEL, text(HostFiles.RELEASE));
        facts.put(Fact.OFFERED, text(Clocksources.AVAILABLE));
        facts.put(
                Fact.COUNTER_FLAGS,
                cpuFlags().stream().filter(flag -> flag.contains("tsc")).collect(Collectors.joining(" ")));
        facts.put(
                Fact.BOOT_ARGS,
                files.get(HostFiles.CMDLINE)
                        .map(args -> args.isEmpty() ? Fact.NONE : args)
                        .orElse(""));
        facts.put(Fact.KERNEL_LOG, KernelLog.summarise(text(HostFiles.LOG)));
        facts.put(Fact.CONTAINER, container());
        facts.put(
                Fact.TIME_NAMESPACE,
                files.get(HostFiles.TIME_NAMESPACE)
                        .map(link -> link.equals(INITIAL_TIME_NAMESPACE) ? Fact.NONE : "private")
                        .orElse(""));
        return new Host(facts);
    }

    /** A 64-bit core reports the same part number under a 32-bit kernel, which names it ARMv7. */
    private String architecture() {
        if (!cpuFlags().isEmpty()) {
            return "x86_64";
        }
        if (cpuField("model name").matches("ARMv[4-7]\\b.*")) {
            return ARM_32;
        }
        return cpuField("CPU part").isEmpty() ? "" : "aarch64";
    }

    private String platform() {
        if (dmi("sys_vendor").equals(Host.EC2)
                || dmi("product_version").endsWith(".amazon")
                || !text(HostFiles.HYPERVISOR_UUID).isEmpty()) {
            return Host.EC2;
        }
        if (!dmi("chassis_asset_tag").isEmpty()) {
            return "Azure";
        }
        String provider =
                files.get(HostFiles.CLOUD_INIT).map(CloudInit::provider).orElse("");
        return PROVIDERS.getOrDefault(
                provider, dmi("product_name").startsWith("Google") ? dmi("product_name") : dmi("sys_vendor"));
    }

    private String instanceType() {
        return dmi("sys_vendor").equals(Host.EC2) && !dmi("product_name").isEmpty()
                ? dmi("product_name")
                : files.get(HostFiles.CLOUD_INIT).map(CloudInit::instanceType).orElse("");
    }

    private String hypervisor() {
        List<String> offered = Host.words(text(Clocksources.AVAILABLE));
        // It lends its guests the clock of KVM or of Hyper-V, so those names would mislead.
        if (dmi("product_name").equals(Host.VIRTUALBOX) || dmi("sys_vendor").startsWith("innotek")) {
            return Host.VIRTUALBOX;
        }
        if (offered.contains("xen")
                || text(HostFiles.HYPERVISOR_TYPE).equals("xen")
                || dmi("sys_vendor").equals("Xen")) {
            return "Xen";
        }
        if (offered.contains("kvm-clock")) {
            return "KVM";
        }
        if (offered.stream().anyMatch(name -> name.startsWith("hyperv_"))) {
            return Host.HYPER_V;
        }
        if (dmi("sys_vendor").startsWith("VMware")) {
            return "VMware";
        }
        // Only x86 has a flag for it.
        return cpuFlags().isEmpty() ? "" : cpuFlags().contains("hypervisor") ? "unidentified" : Fact.NONE;
    }

    private String cpu() {
        String part = cpuField("CPU part");
        if (part.isEmpty()) {
            return cpuField("model name");
        }
        String implementer = cpuField("CPU implementer");
        return implementer.equals("0x41")
                ? "Arm " + ARM_CORES.getOrDefault(part, "part " + part)
                : "implementer " + implementer + " part " + part;
    }

    private String container() {
        if (files.get(HostFiles.DOCKER_MARK).isPresent()) {
            return "docker";
        }
        if (files.get(HostFiles.PODMAN_MARK).isPresent()) {
            return "podman";
        }
        // A pod with a cgroup namespace shows no name, but the kubelet still mounts its hosts file.
        if (!text(HostFiles.MOUNTS).isEmpty()) {
            return "kubepods";
        }
        return files.get(HostFiles.INIT_CGROUP)
                .map(kind -> kind.isEmpty() ? Host.NO_CONTAINER : kind.replace("/", ""))
                .orElse("");
    }

    private List<String> cpuFlags() {
        return Host.words(cpuField("flags"));
    }

    private String cpuField(String name) {
        Matcher field = Pattern.compile("(?im)^" + name + "\\h*:(.*)$").matcher(text(HostFiles.CPUINFO));
        return field.find() ? field.group(1).strip().replaceAll("\\s+", " ") : "";
    }

    private String dmi(String name) {
        return text(HostFiles.DMI + name);
    }

    private String text(String path) {
        return files.get(path).orElse("");
    }
}

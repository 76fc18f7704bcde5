package clockbench.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import clockbench.io.Colours;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The files that describe a machine, by path from its root. Each is cut down, as it is read, to what bears on clocks.
 * So what a snapshot saves is exactly what a diagnosis sees, and neither holds an identifier or a secret.
 */
public record HostFiles(Map<String, String> files) {
    /** The kernel's own words and numbers, and so nothing private. */
    private static final Pattern CLOCK_ARGUMENT = Pattern.compile(String.join(
            "|",
            "clocksource=[a-z][a-z0-9_-]{1,31}",
            "tsc=(reliable|unstable|nowatchdog|watchdog|noirqtime|recalibrate)",
            "hpet=(disable|force|verbose|,)+",
            "(tsc_early_khz|vdso|nohz|nohz_full|highres|clocksource\\.[\\w.]+)=(on|off|[\\d,-]+)",
            "notsc|nohpet|no-kvmclock(-vsyscall)?"));

    public static final String CMDLINE = "proc/cmdline";
    public static final String CPUINFO = "proc/cpuinfo";
    static final String RELEASE = "proc/sys/kernel/osrelease";
    static final String INIT_CGROUP = "proc/1/cgroup";
    static final String MOUNTS = "proc/self/mountinfo";
    static final String TIME_NAMESPACE = "proc/self/ns/time";
    public static final String DMI = "sys/class/dmi/id/";
    static final String HYPERVISOR_TYPE = "sys/hypervisor/type";
    static final String HYPERVISOR_UUID = "sys/hypervisor/uuid";
    static final String DOCKER_MARK = ".dockerenv";
    static final String PODMAN_MARK = "run/.containerenv";
    static final String CLOUD_INIT = "run/cloud-init/instance-data.json";
    public static final String LOG = "dmesg.txt";
    static final String AZURE_ASSET_TAG = "7783-7084-3265-9085-8269-3286-77";

    private static final int MAX_BYTES = 16 << 20;

    private static final Map<String, UnaryOperator<String>> KEPT = Map.ofEntries(
            Map.entry(Clocksources.CURRENT, text -> text),
            Map.entry(Clocksources.AVAILABLE, text -> text),
            Map.entry(RELEASE, text -> text),
            Map.entry(DMI + "sys_vendor", text -> text),
            Map.entry(DMI + "product_name", text -> text),
            Map.entry(DMI + "product_version", text -> text),
            Map.entry(HYPERVISOR_TYPE, text -> text),
            Map.entry(DMI + "chassis_asset_tag", text -> first(AZURE_ASSET_TAG, text)),
            Map.entry(HYPERVISOR_UUID, text -> first("(?i)^ec2", text)),
            Map.entry(INIT_CGROUP, text -> first("kubepods|docker|lxc|libpod|/ecs/", text)),
            Map.entry(MOUNTS, text -> first("/etc-hosts /etc/hosts", text)),
            Map.entry(DOCKER_MARK, text -> ""),
            Map.entry(PODMAN_MARK, text -> ""),
            Map.entry(CMDLINE, HostFiles::clockArguments),
            Map.entry(CPUINFO, HostFiles::cpuLines),
            Map.entry(CLOUD_INIT, CloudInit::cutDown));

    public static HostFiles live() {
        Map<String, String> files = read(Path.of("/"));
        KernelLog.readLive().ifPresent(log -> files.put(LOG, KernelLog.clockLines(log)));
        try {
            files.put(TIME_NAMESPACE, Files.readSymbolicLink(Path.of("/", TIME_NAMESPACE)) + "\n");
        } catch (IOException e) {
            files.remove(TIME_NAMESPACE); // Kernels before 5.6 have no such link.
        }
        return new HostFiles(files);
    }

    public static HostFiles snapshot(Path root) {
        Map<String, String> files = read(root);
        text(root.resolve(LOG)).ifPresent(log -> files.put(LOG, KernelLog.clockLines(log)));
        text(root.resolve(TIME_NAMESPACE)).ifPresent(link -> files.put(TIME_NAMESPACE, link));
        return new HostFiles(files);
    }

    public String clocksource() {
        return get(Clocksources.CURRENT).filter(name -> !name.isEmpty()).orElse(Clocksources.UNKNOWN);
    }

    Optional<String> get(String path) {
        return Optional.ofNullable(files.get(path)).map(String::strip);
    }

    private static Map<String, String> read(Path root) {
        Map<String, String> files = new TreeMap<>();
        KEPT.forEach((path, keep) -> text(root.resolve(path)).map(keep).ifPresent(text -> files.put(path, text)));
        return files;
    }

    /** Any file may be missing or forbidden; its facts are then unknown. */
    static Optional<String> text(Path file) {
        if (!Files.isRegularFile(file)) {
            return Optional.empty();
        }
        try (InputStream in = Files.newInputStream(file)) {
            String text = new String(in.readNBytes(MAX_BYTES), UTF_8);
            return Optional.of(plain(text));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** Undoes what a terminal, a browser or an editor adds to text that is copied. */
    public static String plain(String text) {
        return Colours.removedFrom(text).replace("\uFEFF", "").replace('\u00a0', ' ');
    }

    private static String first(String pattern, String text) {
        Matcher found = Pattern.compile(pattern).matcher(text);
        return found.find() ? found.group() + "\n" : "";
    }

    /** What follows {@code --} belongs to init, not to the kernel. */
    public static String clockArguments(String cmdline) {
        return Host.words(cmdline).stream()
                .takeWhile(word -> !word.equals("--"))
                .map(word -> word.replace("\"", ""))
                .filter(CLOCK_ARGUMENT.asMatchPredicate())
                .collect(Collectors.joining(" ", "", "\n"));
    }

    private static String cpuLines(String cpuinfo) {
        return cpuinfo.lines()
                .filter(line -> line.matches(
                        "(?i)(processor|vendor_id|model name|flags|features|bogomips|CPU implementer|CPU part)\\s*:.*"))
                .collect(Collectors.joining("\n", "", "\n"));
    }
}

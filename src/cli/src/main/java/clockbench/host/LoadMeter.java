package clockbench.host;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Measures, from its making until it is read, what disturbs a benchmark. What cannot be read counts as nothing.
 * A child counts as our own work only once it has ended and been waited for, so read the meter after that. */
public final class LoadMeter {
    /** Version 2 names no controller. Version 1 may share the CPU's with another, in either order. */
    private static final Pattern CPU_CGROUP = Pattern.compile("(?m)^\\d+:(|(?:\\w+,)*cpu(?:,\\w+)*):(/\\p{ASCII}*?)$");

    private static final List<String> CONTROLLER_FOLDERS = List.of("", "cpu", "cpu,cpuacct", "cpuacct,cpu");

    private final Path root;
    private final Counters start;

    /** Percentages: of the machine's CPU time for the first two, and for the last, of the periods of the CPU quota that bit hardest. */
    public record Load(int busy, int steal, int throttled) {}

    private record Counters(long total, long others, long steal, Map<Path, Quota> quotas) {}

    private record Quota(long periods, long throttled) {}

    public LoadMeter(Path root) {
        this.root = root;
        this.start = counters();
    }

    public Load read() {
        Counters end = counters();
        long total = end.total - start.total;
        return new Load(
                percent(end.others - start.others, total),
                percent(end.steal - start.steal, total),
                end.quotas.entrySet().stream()
                        .mapToInt(quota -> throttledSinceStart(quota.getKey(), quota.getValue()))
                        .max()
                        .orElse(0));
    }

    private int throttledSinceStart(Path cgroup, Quota now) {
        Quota before = start.quotas.getOrDefault(cgroup, now);
        return percent(now.throttled - before.throttled, now.periods - before.periods);
    }

    private static int percent(long part, long whole) {
        return whole <= 0 ? 0 : (int) Math.max(0, 100 * part / whole);
    }

    private Counters counters() {
        // cpu user nice system idle iowait irq softirq steal
        List<String> cpu = Host.words(text("proc/stat").lines().findFirst().orElse(""));
        // After the command's name, fields 11 to 14 are this process's CPU time and its finished children's.
        String self = text("proc/self/stat");
        long own = sum(Host.words(self.substring(self.lastIndexOf(')') + 1)), 11, 14);
        return new Counters(sum(cpu, 1, 8), sum(cpu, 1, 3) + sum(cpu, 6, 7) - own, sum(cpu, 8, 8), quotas());
    }

    /**
     * A quota on any cgroup above this process throttles it, and only that cgroup's statistics show it. A container sees
     * its own cgroup at the top, whatever path the kernel names.
     */
    private Map<Path, Quota> quotas() {
        Path top = Path.of("sys/fs/cgroup");
        Stream<Path> own = CPU_CGROUP
                .matcher(text("proc/self/cgroup"))
                .results()
                .flatMap(line -> CONTROLLER_FOLDERS.stream()
                        .filter(folder -> folder.isEmpty() == line.group(1).isEmpty())
                        .map(folder -> Path.of(top.toString(), folder, line.group(2))));
        return Stream.concat(own, CONTROLLER_FOLDERS.stream().map(top::resolve))
                .flatMap(cgroup ->
                        Stream.iterate(cgroup.normalize(), up -> up != null && up.startsWith(top), Path::getParent))
                .distinct()
                .collect(Collectors.toMap(cgroup -> cgroup, this::quota));
    }

    private Quota quota(Path cgroup) {
        List<String> statistics = Host.words(text(cgroup + "/cpu.stat"));
        return new Quota(after("nr_periods", statistics), after("nr_throttled", statistics));
    }

    private static long after(String key, List<String> words) {
        int at = words.indexOf(key) + 1;
        return at == 0 ? 0 : sum(words, at, at);
    }

    private static long sum(List<String> fields, int first, int last) {
        return last >= fields.size()
                ? 0
                : fields.subList(first, last + 1).stream()
                        .mapToLong(Long::parseLong)
                        .sum();
    }

    private String text(String path) {
        return HostFiles.text(root.resolve(path)).orElse("");
    }
}

package clockbench.host;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Measures, from its making until it is read, what disturbs a benchmark. What cannot be read counts as nothing. */
public final class LoadMeter {
    private final Path root;
    private final Counters start;

    /** Percentages: of the machine's CPU time for the first two, and of the cgroup's scheduling periods for the last. */
    public record Load(int busy, int steal, int throttled) {}

    private record Counters(long total, long others, long steal, long periods, long throttled) {}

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
                percent(end.throttled - start.throttled, end.periods - start.periods));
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
        List<String> cgroup = Host.words(cgroupStatistics());
        return new Counters(
                sum(cpu, 1, 8),
                sum(cpu, 1, 3) + sum(cpu, 6, 7) - own,
                sum(cpu, 8, 8),
                after("nr_periods", cgroup),
                after("nr_throttled", cgroup));
    }

    /** A container sees its own cgroup at the top, and a service sees it at the path that the kernel names. */
    private String cgroupStatistics() {
        Stream<String> named = Pattern.compile("(?m)^\\d+:(|cpu|cpu,cpuacct):(/.*)$")
                .matcher(text("proc/self/cgroup"))
                .results()
                .map(line -> line.group(1) + line.group(2));
        return Stream.concat(named, Stream.of("", "cpu"))
                .map(folder -> text("sys/fs/cgroup/" + folder + "/cpu.stat"))
                .filter(statistics -> statistics.contains("nr_periods"))
                .findFirst()
                .orElse("");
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

package clockbench.doctor;

import clockbench.document.Block;
import clockbench.document.Column;
import clockbench.probe.ClockProfile;
import clockbench.probe.Probe;
import clockbench.probe.Probes;
import clockbench.stats.Figures;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** What the probes found, as the columns of tables. */
public final class ProbeTables {
    private static final List<String> PROFILE_HEADER =
            List.of("Clock", "Measured resolution", "Stated resolution", "p50", "p99", "p99.9", "p99.99", "max");
    public static final String PROFILE_TITLE = "Resolution, and the cost of single reads, in nanoseconds";

    public static final Map<String, Function<Probes, String>> FIGURES = new LinkedHashMap<>();

    static {
        FIGURES.put("Precise reads", probes -> path(probes, Probe.READ_PATH));
        FIGURES.put("Coarse reads", probes -> path(probes, Probe.COARSE_PATH));
        FIGURES.put("Backward steps", probes -> steps(probes, Probe.BACKWARD_STEPS, Probe.BACKWARD_READS));
        FIGURES.put("Between CPUs", probes -> steps(probes, Probe.CROSS_CPU_STEPS, Probe.CROSS_CPU_READS));
        FIGURES.put("Largest step back, ns", probes -> Figures.whole(probes.number(Probe.BACKWARD_MAX_NS)));
        FIGURES.put("Coarse lag, ms", probes -> Figures.of(probes.number(Probe.COARSE_LAG_NS) / 1e6));
        FIGURES.put("Rate vs raw, ppm", probes -> Figures.of(probes.number(Probe.RAW_PPM)));
        FIGURES.put("Rate vs counter, ppm", probes -> Figures.of(probes.number(Probe.COUNTER_PPM)));
        FIGURES.put("Time synchronised", probes -> switch (probes.word(Probe.SYNCHRONIZED)) {
            case "true" -> "yes";
            case "false" -> "no";
            default -> "unknown";
        });
        FIGURES.put("NTP correction, ppm", probes -> Figures.of(probes.number(Probe.NTP_PPM)));
    }

    private ProbeTables() {}

    public static Block.Table byColumn(List<String> names, List<Probes> columns) {
        List<Column<Map.Entry<String, Function<Probes, String>>>> all = new ArrayList<>();
        all.add(Column.words("Probe", Map.Entry::getKey));
        columns.forEach(probes -> all.add(Column.figures(
                names.get(all.size() - 1), figure -> figure.getValue().apply(probes))));
        return Column.table(all, List.copyOf(FIGURES.entrySet()));
    }

    public static List<Column<Map.Entry<String, ClockProfile>>> profileColumns() {
        List<Column<Map.Entry<String, ClockProfile>>> columns = new ArrayList<>();
        columns.add(Column.words(PROFILE_HEADER.get(0), Map.Entry::getKey));
        IntStream.range(1, PROFILE_HEADER.size())
                .forEach(i -> columns.add(Column.figures(
                        PROFILE_HEADER.get(i),
                        clock -> Figures.whole(clock.getValue().values().get(i - 1)))));
        return columns;
    }

    private static String path(Probes probes, Probe path) {
        return !probes.has(path)
                ? "unknown"
                : probes.word(path) + (probes.word(Probe.PATH_METHOD).equals("timing") ? " (by timing)" : "");
    }

    private static String steps(Probes probes, Probe steps, Probe reads) {
        if (probes.number(reads) == 0 || !probes.has(steps)) {
            return "not tried";
        }
        return Figures.whole(probes.number(steps))
                + (probes.has(reads) ? " in " + Figures.whole(probes.number(reads)) : "");
    }
}

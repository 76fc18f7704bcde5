package clockbench.impact;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import clockbench.impact.formats.ProfileFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import one.convert.Arguments;
import one.convert.FlameGraph;
import org.junit.jupiter.api.Test;

/**
 * One seeded set of samples gives one share in every format that is text. The property fuzz.rounds makes it longer. Only
 * the profiler itself writes JFR, so ImpactOfRealJvmsTest compares that with its collapsed stacks.
 */
class EveryFormatTest extends Profiles {
    private static final String KERNEL = "_[k]";
    private static final List<String> READS = List.of(
            "os::javaTimeNanos;__vdso_clock_gettime",
            "os::javaTimeNanos;__vdso_clock_gettime;__x64_sys_clock_gettime_[k];read_hpet_[k]",
            "write;tcp_ack_[k];read_hpet_[k]");
    private static final List<String> OTHER_WORK = List.of("memcpy", "write;tcp_ack_[k]", "memset;clear_page_[k]");
    private static final List<String> CORES = List.of("cpu_atom/cycles/P", "cpu_core/cycles/P");

    private final Random random = new Random(1);

    /** A format without periods counts a sample as often as its period says. */
    private record Sample(List<String> frames, boolean isRead, int period, String event) {
        String leaf() {
            return frames.get(frames.size() - 1);
        }

        List<String> fromLeaf() {
            List<String> reversed = new ArrayList<>(frames);
            Collections.reverse(reversed);
            return reversed;
        }
    }

    /** The two kinds of core differ in how often they read the clock and in their periods, so that a wrong weight shows. */
    private List<Sample> randomSamples(List<String> events) {
        List<Sample> samples = new ArrayList<>();
        for (String event : events) {
            double share = random.nextDouble();
            int longestPeriod = 1 + random.nextInt(20);
            for (int i = 10 + random.nextInt(60); i > 0; i--) {
                boolean isRead = random.nextDouble() < share;
                String stack = "shop/App.main;shop/Cart.m" + random.nextInt(3) + ";"
                        + (isRead ? READS : OTHER_WORK).get(random.nextInt(3));
                samples.add(new Sample(List.of(stack.split(";")), isRead, 1 + random.nextInt(longestPeriod), event));
            }
        }
        Collections.shuffle(samples, random);
        return samples;
    }

    @Test
    void everyFormatGivesTheSameShare() throws IOException {
        for (int round = 0; round < Integer.getInteger("fuzz.rounds", 15); round++) {
            List<Sample> samples = randomSamples(CORES);
            double share = weight(samples.stream().filter(Sample::isRead).toList()) / (double) weight(samples);
            List<Sample> withFaults = Stream.concat(randomSamples(List.of("page-faults")).stream(), samples.stream())
                    .toList();
            Map<String, String> formats = new LinkedHashMap<>();
            formats.put("collapsed", collapsed(samples, Sample::frames));
            formats.put("collapsed, reversed", collapsed(samples, Sample::fromLeaf));
            formats.put("graph", drawn(samples));
            formats.put("graph, reversed", drawn(samples, "--reverse"));
            formats.put("graph of 2.x", olderGraph(samples));
            formats.put("SVG", svg(samples));
            formats.put("tree", tree(samples));
            formats.put("traces", traces(samples));
            formats.put("flat", flat(samples));
            formats.put("perf script", perfScript(withFaults));
            formats.put("perf report", perfReport(withFaults, "Overhead", "Latency"));
            formats.put("perf report --children", perfReport(withFaults, "Children", "Self"));
            for (Map.Entry<String, String> format : formats.entrySet()) {
                // perf rounds each row to a hundredth of a percent.
                double rounding = format.getKey().startsWith("perf report") ? 5e-4 : 1e-9;
                assertThat(ProfileFile.summary(file(format.getValue())).clock().value())
                        .as(format::toString)
                        .isCloseTo(share, within(rounding));
            }
        }
    }

    private static int weight(List<Sample> samples) {
        return samples.stream().mapToInt(Sample::period).sum();
    }

    private static Map<String, List<Sample>> by(Function<Sample, String> key, List<Sample> samples) {
        return new TreeMap<>(samples.stream().collect(groupingBy(key)));
    }

    private static String percent(double part, double whole) {
        return String.format(Locale.ROOT, "%.2f%%", 100 * part / whole);
    }

    private static String collapsed(List<Sample> samples, Function<Sample, List<String>> stack) {
        return samples.stream()
                .map(sample -> String.join(";", stack.apply(sample)) + " " + sample.period())
                .collect(joining("\n"));
    }

    private String drawn(List<Sample> samples, String... options) throws IOException {
        Path page = folder.resolve("page.html");
        Files.deleteIfExists(page);
        FlameGraph.convert(
                file(collapsed(samples, Sample::frames)).toString(), page.toString(), new Arguments(options));
        return Files.readString(page);
    }

    /** A box of a graph or a node of a tree. The root's level is 0. */
    private record Box(String name, int level, int left, int width, int own) {}

    /** Returns a box, and then those that stand on it, depth first. */
    private static List<Box> boxes(String name, int level, int left, List<Sample> samples) {
        List<Sample> deeper = samples.stream()
                .filter(sample -> sample.frames().size() > level)
                .toList();
        List<Box> boxes =
                new ArrayList<>(List.of(new Box(name, level, left, weight(samples), weight(samples) - weight(deeper))));
        int next = left;
        for (Map.Entry<String, List<Sample>> callee :
                by(sample -> sample.frames().get(level), deeper).entrySet()) {
            boxes.addAll(boxes(callee.getKey(), level + 1, next, callee.getValue()));
            next += weight(callee.getValue());
        }
        return boxes;
    }

    private static String olderGraph(List<Sample> samples) {
        return boxes("all", 0, 0, samples).stream()
                .map(box -> "f(" + box.level() + "," + box.left() + "," + box.width() + ",0,'" + box.name() + "')")
                .collect(joining("\n", "<html><script>\n", "\nrender();"));
    }

    private static String svg(List<Sample> samples) {
        return boxes("all", 0, 0, samples).stream()
                .map(box -> "<title>%s (%s samples, %s)</title><rect x='%s' y='%s' width='%s'/>"
                        .formatted(
                                box.name(),
                                box.width(),
                                percent(box.width(), weight(samples)),
                                box.left(),
                                99 - box.level(),
                                box.width()))
                .collect(joining("\n", "<svg>\n", "\n</svg>"));
    }

    private static String tree(List<Sample> samples) {
        int all = weight(samples);
        return boxes("all", 0, 0, samples).stream()
                .skip(1)
                .map(box -> "[%s] %s %s self: %s %s %s"
                        .formatted(
                                box.level() - 1,
                                percent(box.width(), all),
                                box.width(),
                                percent(box.own(), all),
                                box.own(),
                                box.name()))
                .collect(joining("\n", "Call tree view, total samples: " + all + "\n", "\n"));
    }

    private static String traces(List<Sample> samples) {
        StringBuilder text = new StringBuilder("Total samples : " + weight(samples) + "\n");
        for (Sample sample : samples) {
            text.append("--- %s0000 ns (%s), %1$s samples\n"
                    .formatted(sample.period(), percent(sample.period(), weight(samples))));
            List<String> frames = sample.fromLeaf();
            frames.forEach(frame -> text.append("  [ " + frames.indexOf(frame) + "] " + frame + "\n"));
        }
        return text.toString();
    }

    private static String flat(List<Sample> samples) {
        StringBuilder text = new StringBuilder("Total samples : " + weight(samples) + "\nns percent samples top\n");
        by(Sample::leaf, samples)
                .forEach((leaf, own) -> text.append(
                        "%s0000 %s %1$s %s\n".formatted(weight(own), percent(weight(own), weight(samples)), leaf)));
        return text.toString();
    }

    private static String library(String frame) {
        return frame.endsWith(KERNEL) ? "[kernel.kallsyms]" : frame.contains("vdso") ? "[vdso]" : "libc.so.6";
    }

    private static String perfScript(List<Sample> samples) {
        StringBuilder text = new StringBuilder();
        for (Sample sample : samples) {
            text.append("java 812 5120.000250: " + sample.period() + "00000 " + sample.event() + ":\n");
            sample.fromLeaf()
                    .forEach(frame ->
                            text.append("\t7f00 " + frame.replace(KERNEL, "") + "+0x6 (" + library(frame) + ")\n"));
        }
        return text.toString();
    }

    /** Writes a table for each event. The tables, and the columns of each, are in any order. */
    private String perfReport(List<Sample> samples, String... percentages) {
        List<String> tables = new ArrayList<>();
        by(Sample::event, samples).forEach((event, ofEvent) -> {
            List<String> columns = new ArrayList<>(List.of("Samples", "Command", "Shared Object", "Symbol"));
            columns.addAll(List.of(percentages));
            Collections.shuffle(columns, random);
            tables.add(by(Sample::leaf, ofEvent).keySet().stream()
                    .map(leaf -> columns.stream()
                            .map(column -> cell(column, leaf, ofEvent))
                            .collect(joining("  ")))
                    .collect(joining(
                            "\n",
                            "# Samples: %s of event '%s'\n# Event count (approx.): %s00000\n# %s\n"
                                    .formatted(ofEvent.size(), event, weight(ofEvent), String.join("  ", columns)),
                            "\n")));
        });
        Collections.shuffle(tables, random);
        return String.join("\n", tables);
    }

    private String cell(String column, String symbol, List<Sample> samples) {
        List<Sample> own = by(Sample::leaf, samples).get(symbol);
        List<Sample> withCallees = samples.stream()
                .filter(sample -> sample.frames().contains(symbol))
                .toList();
        return switch (column) {
            case "Overhead", "Self" -> percent(weight(own), weight(samples));
            case "Children" -> percent(weight(withCallees), weight(samples));
            case "Latency" -> percent(random.nextDouble(), 1);
            case "Samples" -> Integer.toString(own.size());
            case "Command" -> "java";
            case "Shared Object" -> library(symbol);
            default -> (symbol.endsWith(KERNEL) ? "[k] " : "[.] ") + symbol.replace(KERNEL, "");
        };
    }
}

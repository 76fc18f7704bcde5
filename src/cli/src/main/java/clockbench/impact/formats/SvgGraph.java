package clockbench.impact.formats;

import clockbench.impact.frames.Frames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The SVG of flamegraph.pl, inferno and async-profiler 1.x. Each box has a title with its name and count, and only its
 * place shows which box it stands on.
 */
final class SvgGraph {
    private static final Pattern BOX =
            Pattern.compile("<title>([^<]*+)</title>\\s*+(?:<a\\s[^<>]*+>\\s*+)?<rect(\\s[^<>]*+)>");

    /** As in "(1,234 samples, 5.67%)". A differential graph adds the change. */
    private static final Pattern COUNT =
            Pattern.compile("\\((\\d[\\d,]{0,24}+(?:\\.\\d++)?) ([^(),]*+), [\\d.,]++%(;[^()]*+)?\\)\\s*+");

    private static final Pattern PLACE = Pattern.compile("\\s(x|y|width)=[\"'](\\d{1,9}+(?:\\.\\d++)?)(%?)");

    /** Counts may have decimals. As multiples of a power of two, they add up exactly. */
    private static final double PARTS = 1024;

    private static final class Box {
        private final String name;
        private final double samples;
        private final List<Box> above = new ArrayList<>(1);
        private double x;
        private double y;
        private double width;
        private double slack;
        private double free;
        private double drawn;
        private int level;

        Box(String name, double samples) {
            this.name = name;
            this.samples = samples;
            free = samples;
        }

        /** A start and a width may each be rounded, in both boxes, so a child can overhang its parent. */
        boolean spans(Box other) {
            return x <= other.x + 3 * slack && other.x + other.width <= x + width + 5 * slack;
        }
    }

    private SvgGraph() {}

    /** Returns false if the page is not of this kind. */
    static boolean read(String page, FlameGraph graph) {
        NavigableMap<Double, List<Box>> rows = new TreeMap<>();
        int end = 0;
        for (Matcher found = BOX.matcher(page); found.find(); end = found.end()) {
            Box box = box(found.group(1), found.group(2), graph);
            rows.computeIfAbsent(box.y, y -> new ArrayList<>()).add(box);
        }
        if (rows.isEmpty()) {
            return false;
        }
        // An icicle graph hangs from the top.
        List<List<Box>> levels =
                List.copyOf((isRoot(rows.lastEntry().getValue()) ? rows.descendingMap() : rows).values());
        if (page.indexOf("</svg>", end) < 0 || !isRoot(levels.get(0))) {
            throw graph.damaged();
        }
        for (int level = 1; level < levels.size(); level++) {
            levels.get(level).sort(Comparator.<Box>comparingDouble(box -> box.x).thenComparingDouble(box -> box.width));
            stack(levels.get(level - 1), levels.get(level), graph);
        }
        Box root = levels.get(0).get(0);
        root.drawn = root.samples;
        Frames frames = new Frames();
        Deque<Box> open = new ArrayDeque<>(List.of(root));
        while (!open.isEmpty()) {
            Box box = open.pop();
            graph.box(box.level, frames.of(box.name), box.drawn);
            double left = box.drawn;
            for (Box above : box.above) {
                above.drawn = Math.min(above.samples, left);
                left -= above.drawn;
                open.push(above);
            }
        }
        return true;
    }

    private static boolean isRoot(List<Box> row) {
        return row.size() == 1 && List.of("all", "root", "").contains(row.get(0).name);
    }

    /** Rounded edges can put a sliver under either of two neighbours, and then the one with samples to spare takes it. */
    private static void stack(List<Box> lower, List<Box> upper, FlameGraph graph) {
        int at = 0;
        for (Box box : upper) {
            while (at + 1 < lower.size()
                    && lower.get(at + 1).x <= box.x + box.slack
                    && (lower.get(at).free < box.samples || !lower.get(at).spans(box))) {
                at++;
            }
            Box below = lower.get(at);
            if (!below.spans(box) && box.width > 4 * box.slack) {
                throw graph.damaged();
            }
            below.free -= box.samples;
            below.above.add(box);
            box.level = below.level + 1;
        }
    }

    private static Box box(String title, String attributes, FlameGraph graph) {
        int split = Math.max(0, title.lastIndexOf('('));
        Matcher count = COUNT.matcher(title).region(split, title.length());
        if (!count.matches()) {
            throw graph.damaged();
        }
        if (count.group(3) != null) {
            throw graph.differential();
        }
        graph.counts(count.group(2));
        double samples = Double.parseDouble(count.group(1).replace(",", ""));
        Box box = new Box(unescaped(title.substring(0, split).strip()), Math.rint(samples * PARTS) / PARTS);
        int placed = 0;
        for (Matcher place = PLACE.matcher(attributes); place.find(); placed++) {
            double value = Double.parseDouble(place.group(2));
            switch (place.group(1)) {
                case "x" -> box.x = value;
                case "y" -> box.y = value;
                default -> {
                    box.width = value;
                    // Places are rounded to a tenth of a pixel, and by inferno to four decimals of a percent.
                    box.slack = place.group(3).isEmpty() ? 0.05 : 0.00025;
                }
            }
        }
        if (placed != 3) {
            throw graph.damaged();
        }
        return box;
    }

    static String unescaped(String xml) {
        return xml.replace("&lt;", "<")
                .replace("&gt;", ">")
                .replace("&quot;", "\"")
                .replace("&apos;", "'")
                .replace("&amp;", "&");
    }
}

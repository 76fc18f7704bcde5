package clockbench.impact.formats;

import clockbench.impact.frames.Frame;
import clockbench.impact.frames.Frames;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Async-profiler's HTML, whose script ends in one call for each box. In 2.x that is {@code f(level, left, width, type,
 * 'name')}. From 3.0 the names are in a pool, and a box is {@code f(key, level, left, width)}, or {@code u(key, width)}
 * on the last one, or {@code n(key, width)} next to it. A width that is missing or 0 is the last one's.
 */
final class ScriptedGraph {
    private static final String POOL = "const cpool = [";
    private static final String FIRST_NAMED_BOX = "f(0,0,";
    private static final Pattern DIFFERENTIAL = Pattern.compile("const maxdiff\\s*+=\\s*+(?:/\\*\\w++:\\*/)?\\d");
    private static final Pattern UNITS = Pattern.compile("\\bunits\\s*+=\\s*+'(\\w{1,40}+)'");

    /** The number of a frame's type differs between releases, but the kernel's has always been orange. */
    private static final Pattern COLOURS_BEFORE_KERNELS =
            Pattern.compile("const palette = \\[([^;]{0,500}?)\\[0xe17d00");

    private static final int TYPE_BITS = 3;
    private static final int MAX_POOL_CHARS = 150 << 20;

    private final String page;
    private final FlameGraph graph;
    private final long kernelType;
    private int at;

    private final List<String> pool = new ArrayList<>();
    private final Frames frames = new Frames();

    private ScriptedGraph(String page, int start, FlameGraph graph) {
        at = start;
        this.page = page;
        this.graph = graph;
        Matcher colours = COLOURS_BEFORE_KERNELS.matcher(page).region(0, start);
        kernelType =
                colours.find() ? colours.group(1).chars().filter(c -> c == '[').count() : -1;
    }

    /** Returns false if the page is not of this kind. */
    static boolean read(String page, FlameGraph graph) {
        int pooled = page.indexOf(POOL);
        int start = pooled >= 0 ? pooled : page.indexOf(FIRST_NAMED_BOX);
        if (start < 0) {
            return false;
        }
        if (DIFFERENTIAL.matcher(page).region(0, start).find()) {
            throw graph.differential();
        }
        UNITS.matcher(page).region(0, start).results().forEach(units -> graph.counts(units.group(1)));
        ScriptedGraph script = new ScriptedGraph(page, start, graph);
        if (script.take(POOL)) {
            script.readPool();
            script.readPooledBoxes();
        } else {
            script.readNamedBoxes();
        }
        // Anything else here would be a box that was not understood.
        if (!(script.take("search(") || script.take("render(") || script.take("</script"))) {
            throw graph.damaged();
        }
        return true;
    }

    private void readNamedBoxes() {
        while (take("f(")) {
            long level = number();
            number();
            long width = number();
            long type = number();
            box(level, frames.of(marked(string(), type)), width);
        }
    }

    /** A name's first character tells how much of the name before it comes first. */
    private void readPool() {
        String name = "";
        for (long chars = 0; !take("]"); chars += name.length()) {
            String packed = string();
            int shared = packed.isEmpty() ? -1 : packed.charAt(0) - ' ';
            if (chars > MAX_POOL_CHARS || (!pool.isEmpty() && shared < 0)) {
                throw graph.damaged();
            }
            name = pool.isEmpty() ? packed : name.substring(0, Math.min(shared, name.length())) + packed.substring(1);
            pool.add(name);
        }
        take(";");
        take("unpack(cpool);");
    }

    private void readPooledBoxes() {
        long level = 0;
        long width = 0;
        while (true) {
            boolean above = take("u(");
            boolean placed = !above && take("f(");
            if (!above && !placed && !take("n(")) {
                return;
            }
            long key = number();
            level += above ? 1 : 0;
            if (placed) {
                level = number();
                number();
            }
            long given = number();
            width = given == 0 ? width : given;
            if (key >> TYPE_BITS >= pool.size()) {
                throw graph.damaged();
            }
            box(level, frames.of(marked(pool.get((int) (key >> TYPE_BITS)), key % (1 << TYPE_BITS))), width);
        }
    }

    private String marked(String name, long type) {
        return type == kernelType ? name + Frame.KERNEL_MARK : name;
    }

    /** Skips the call's further arguments, which count the samples by compiler. */
    private void box(long level, Frame frame, long width) {
        for (int further = 0; !take(")"); further++) {
            if (further > 8) {
                throw graph.damaged();
            }
            number();
        }
        take(";");
        graph.box(level, frame, (double) width);
    }

    private boolean take(String text) {
        while (at < page.length() && page.charAt(at) <= ' ') {
            at++;
        }
        boolean found = page.startsWith(text, at);
        at += found ? text.length() : 0;
        return found;
    }

    /** Reads an argument with its comma, or gives 0 where there is none. */
    private long number() {
        take("");
        long number = 0;
        for (int start = at; at < page.length() && page.charAt(at) >= '0' && page.charAt(at) <= '9'; at++) {
            if (at - start >= 18) {
                throw graph.damaged();
            }
            number = 10 * number + (page.charAt(at) - '0');
        }
        take(",");
        return number;
    }

    private String string() {
        if (!take("'")) {
            throw graph.damaged();
        }
        StringBuilder text = new StringBuilder();
        for (; at + 1 < page.length() && page.charAt(at) != '\''; at++) {
            text.append(page.charAt(page.charAt(at) == '\\' ? ++at : at));
        }
        if (!take("'")) {
            throw graph.damaged();
        }
        take(",");
        return text.toString();
    }
}

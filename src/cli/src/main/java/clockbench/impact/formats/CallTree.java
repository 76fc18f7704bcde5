package clockbench.impact.formats;

import clockbench.error.BadInputException;
import clockbench.impact.frames.Frame;
import clockbench.impact.frames.Frames;
import clockbench.impact.share.ClockShare;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The tree of async-profiler 1.x to 4.1, as its HTML or as text copied from a browser. What a node counts beyond its own
 * samples and its children's was pruned or folded away, and so has no name.
 */
final class CallTree {
    private static final Pattern TOTAL =
            Pattern.compile("(Call\\htree|Backtrace)\\hview[^\\d]{0,200}?total\\hsamples:\\h(\\d[\\d,]{0,20}+)");

    private static final String COUNT = "\\[?(\\d[\\d,]{0,20}+)]?";

    /** As in "[2] 57.01% 1,192 self: 27.02% 565 syscall". From 3.0 the counts are in brackets, and only lists show the level. */
    private static final Pattern NODE = Pattern.compile("(?:\\[(\\d{1,9}+)]\\s++)?[\\d.]++%\\s++" + COUNT
            + "(?:\\s++(?:&#8226;\\s++)?self:\\s++[\\d.]++%\\s++" + COUNT + ")?\\s*+(.++)");

    private static final Pattern TAG = Pattern.compile("</?(?:li|div|span)\\b[^<>]*+>");
    private static final Pattern KERNELS_STYLE = Pattern.compile("<span class=\"(?:t5|brown)\"");
    private static final Frame UNNAMED = Frame.of("[unknown]");

    /** The profiler records 2,048 frames unless it is told otherwise. */
    private static final int MAX_DEPTH = 4096;

    private final String name;
    private final ClockShare share;
    private final boolean fromLeaves;
    private final Frames frames = new Frames();
    private final List<Frame> path = new ArrayList<>();

    /** The samples of the whole, and then of each open node, that no line has accounted for. */
    private final double[] left = new double[MAX_DEPTH + 1];

    private int lists;

    private CallTree(String name, ClockShare share, boolean fromLeaves) {
        this.name = name;
        this.share = share;
        this.fromLeaves = fromLeaves;
    }

    static boolean isIn(String head) {
        return TOTAL.matcher(head).find();
    }

    static void read(String name, String page, ClockShare share) {
        Matcher total = TOTAL.matcher(page);
        if (!total.find()) {
            throw damaged(name);
        }
        CallTree tree = new CallTree(name, share, total.group(1).equals("Backtrace"));
        tree.left[0] = count(total.group(2));
        PastedText.lines(page.substring(total.end())).forEach(tree::accept);
        tree.closeDownTo(0);
        if (share.isEmpty()) {
            throw damaged(name);
        }
        share.addUnseen(tree.left[0]);
    }

    private void accept(String line) {
        lists += line.contains("<ul") ? 1 : line.contains("</ul") ? -1 : 0;
        Matcher node = NODE.matcher(TAG.matcher(line).replaceAll(" ").strip());
        if (!node.matches()) {
            return;
        }
        int level = node.group(1) == null ? lists - 1 : Integer.parseInt(node.group(1));
        double samples = count(node.group(2));
        double own = node.group(3) == null ? 0 : count(node.group(3));
        if (level < 0 || level > path.size() || level >= MAX_DEPTH || samples > left[level] || own > samples) {
            throw damaged(name);
        }
        closeDownTo(level);
        left[level] -= samples;
        left[level + 1] = samples - own;
        path.add(frames.of(
                SvgGraph.unescaped(node.group(4)) + (KERNELS_STYLE.matcher(line).find() ? Frame.KERNEL_MARK : "")));
        add(FlameGraph.ends(path), own);
    }

    private void closeDownTo(int level) {
        while (path.size() > level) {
            List<Frame> stack = new ArrayList<>(FlameGraph.ends(path));
            if (!fromLeaves) {
                stack.add(UNNAMED);
            }
            add(stack, left[path.size()]);
            path.remove(path.size() - 1);
        }
    }

    private void add(List<Frame> stack, double samples) {
        if (samples > 0) {
            share.add(fromLeaves ? ClockShare.reversed(stack) : stack, samples);
        }
    }

    private static double count(String text) {
        return Double.parseDouble(text.replace(",", ""));
    }

    private static BadInputException damaged(String name) {
        return new BadInputException(name + " is a call tree whose levels or counts do not add up; give the HTML file"
                + " as async-profiler wrote it");
    }
}

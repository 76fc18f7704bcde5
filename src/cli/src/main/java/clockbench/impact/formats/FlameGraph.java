package clockbench.impact.formats;

import clockbench.error.BadInputException;
import clockbench.impact.frames.Frame;
import clockbench.impact.share.BlindSpot;
import clockbench.impact.share.ClockShare;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the boxes of a flame graph back into stacks. The page is read as data, and its script never runs. */
final class FlameGraph {
    private static final Pattern TITLE = Pattern.compile("<(?:h1|text(?=[^>]{0,200}>))[^>]{0,200}+>([^<]{0,200}+)<");

    /** The tools' default titles name no event. Any other may be an event's name, as async-profiler's are. */
    private static final Pattern DEFAULT_TITLE = Pattern.compile("(?i)|(?:flame|icicle) ?(?:graph|chart)");

    private static final Pattern CPU_TITLE = Pattern.compile("(?i)(?:on-)?cpu (?:time )?(?:profile|flame ?graph)");

    /** A read and its caller lie within this many frames of one end, so the middle of a deeper stack is skipped. */
    private static final int END_FRAMES = 100;

    private static final int TITLE_WITHIN = 1 << 20;
    private static final int MAX_DEPTH = 100_000;

    private final String name;
    private final ClockShare share;
    private final Periods periods = new Periods();

    /** The open boxes, from the one named "all" upwards, and the samples of each that no box above it has taken. */
    private final List<Frame> path = new ArrayList<>();

    private final double[] own = new double[MAX_DEPTH];
    private double narrowest = Double.POSITIVE_INFINITY;
    private boolean countsSamples = true;
    private boolean rootHasGaps;

    private FlameGraph(String name, ClockShare share) {
        this.name = name;
        this.share = share;
    }

    static void read(String name, String page, ClockShare share) {
        FlameGraph graph = new FlameGraph(name, share);
        Matcher title = TITLE.matcher(page).region(0, Math.min(page.length(), TITLE_WITHIN));
        String titled = title.find() ? title.group(1).strip() : "";
        if (CPU_TITLE.matcher(titled).matches() || Events.countsCpuTime(titled)) {
            share.eventIsCpu();
        } else if (!DEFAULT_TITLE.matcher(titled).matches()) {
            share.note(BlindSpot.UNKNOWN_EVENT);
        }
        if (!SvgGraph.read(page, graph) && !ScriptedGraph.read(page, graph)) {
            throw new BadInputException(name + " is HTML or SVG, but contains no flame graph of async-profiler,"
                    + " flamegraph.pl or inferno; give the graph's own file, not a page that shows it, or "
                    + ProfileFile.USE_PID);
        }
        graph.finish();
    }

    /** Takes the boxes depth first, each before those that stand on it. The root's level is 0. */
    void box(long level, Frame frame, double samples) {
        if (level > path.size() || (level == 0 && !path.isEmpty())) {
            throw damaged();
        }
        if (level >= MAX_DEPTH) {
            throw new BadInputException(
                    name + " has a stack of over 100,000 frames, the limit; " + ProfileFile.USE_PID);
        }
        closeDownTo((int) level);
        if (level > 0) {
            own[path.size() - 1] -= samples;
        }
        own[path.size()] = samples;
        path.add(frame);
        narrowest = Math.min(narrowest, samples);
    }

    private void closeDownTo(int level) {
        for (int top = path.size() - 1; top >= level; top--) {
            if (own[top] < 0) {
                throw damaged();
            }
            if (own[top] > 0 && top == 0) {
                rootHasGaps = true;
                share.addUnseen(own[top]);
            } else if (own[top] > 0) {
                periods.add(own[top]);
                share.add(ends(path.subList(1, top + 1)), own[top]);
            }
            path.remove(top);
        }
    }

    static List<Frame> ends(List<Frame> stack) {
        if (stack.size() <= 2 * END_FRAMES) {
            return stack;
        }
        List<Frame> ends = new ArrayList<>(stack.subList(0, END_FRAMES));
        ends.addAll(stack.subList(stack.size() - END_FRAMES, stack.size()));
        return ends;
    }

    private void finish() {
        closeDownTo(0);
        periods.noteIn(share, !countsSamples);
        // A pruned box leaves no trace, but every real profile has boxes of a single sample.
        if (rootHasGaps || narrowest > periods.unit()) {
            share.note(BlindSpot.PRUNED);
        }
    }

    void counts(String unit) {
        Events.checkUnit(name, unit, share);
        countsSamples &= unit.startsWith("sample");
    }

    BadInputException damaged() {
        return new BadInputException(name + " is a flame graph that is cut off or damaged; copy it again");
    }

    BadInputException differential() {
        return new BadInputException(
                name + " is a differential flame graph; give one of the two profiles that it was made from");
    }
}

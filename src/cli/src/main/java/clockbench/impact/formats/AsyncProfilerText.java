package clockbench.impact.formats;

import clockbench.error.BadInputException;
import clockbench.impact.frames.Frame;
import clockbench.impact.frames.Frames;
import clockbench.impact.share.BlindSpot;
import clockbench.impact.share.ClockShare;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Streams what {@code asprof} prints by default: the heaviest stacks, then the heaviest leaves. Either may be missing. */
final class AsyncProfilerText {
    private static final String PERCENT = "(?<percent>\\d{1,3}+[.,]\\d++)%";
    private static final String SAMPLES = "(?<samples>\\d{1,15}+)";

    private static final Pattern TOTAL = Pattern.compile("Total samples\\s*+:\\s*+(\\d{1,15}+)");

    /** As in "--- 535997022 ns (26.19%), 536 samples". */
    private static final Pattern TRACE = Pattern.compile(
            "---\\s++\\d++\\s++(?:(?<unit>\\w++)\\s++)?\\(" + PERCENT + "\\)[^,]*+,\\s++" + SAMPLES + "\\s++samples?");

    private static final Pattern FRAME = Pattern.compile("\\[\\s*+\\d++]\\s++(.++)");
    private static final Pattern HEADINGS = Pattern.compile("(?<unit>\\w++)\\s++percent\\s++samples\\s++top");
    private static final Pattern LEAF =
            Pattern.compile("\\d++\\s++" + PERCENT + "\\s++" + SAMPLES + "\\s++(?<name>.++)");

    /** The profiler records 2,048 frames unless it is told otherwise. */
    private static final int MAX_DEPTH = 4096;

    private final String name;
    private final ClockShare share;
    private final Frames frames = new Frames();
    private final List<Frame> stack = new ArrayList<>();

    /** The samples of each leaf that its stacks have accounted for. */
    private final Map<String, Double> traced = new HashMap<>();

    private double samplesOfStack;
    private double stated;
    private double implied;
    private double listed;
    private boolean inLeaves;

    private AsyncProfilerText(String name, ClockShare share) {
        this.name = name;
        this.share = share;
    }

    static boolean isIn(String head) {
        return PastedText.lines(head)
                .map(String::strip)
                .anyMatch(line -> Stream.of(TOTAL, TRACE, HEADINGS)
                        .anyMatch(form -> form.matcher(line).matches()));
    }

    static void read(String name, InputStream text, ClockShare share) throws IOException {
        AsyncProfilerText profile = new AsyncProfilerText(name, share);
        PastedText.forEachLine(
                name,
                text,
                (line, number) -> profile.accept(PastedText.plain(line).strip()));
        profile.endStack();
        if (profile.stated > 0 && profile.listed > 1.01 * profile.stated) {
            // A wall-clock sample of a sleeping thread stands for many.
            throw ProfileFile.notOfCpu(name, "lists more samples than were taken, as a wall-clock profile does");
        }
        share.addUnseen(Math.max(0, (profile.stated > 0 ? profile.stated : profile.implied) - profile.listed));
        if (profile.traced.isEmpty()) {
            share.note(BlindSpot.NO_CALLERS);
        }
    }

    private void accept(String line) {
        Matcher found = FRAME.matcher(line);
        if (found.matches()) {
            if (samplesOfStack > 0 && stack.size() < MAX_DEPTH) {
                stack.add(frames.of(found.group(1)));
            }
        } else if (found.usePattern(LEAF).matches()) {
            endStack();
            addLeaf(frames.of(found.group("name")), samples(found));
        } else if (found.usePattern(TRACE).matches()) {
            startPart(found.group("unit"));
            samplesOfStack = samples(found);
        } else if (found.usePattern(HEADINGS).matches()) {
            startPart(found.group("unit"));
            inLeaves = true;
        } else if (found.usePattern(TOTAL).matches()) {
            if (listed + samplesOfStack > 0) {
                throw several();
            }
            stated = Double.parseDouble(found.group(1));
        }
    }

    private void startPart(@Nullable String unit) {
        Events.checkUnit(name, unit == null ? "total" : unit, share);
        if (inLeaves) {
            throw several();
        }
        endStack();
    }

    /** A paste may lack the total, which the heaviest entry then gives. */
    private double samples(Matcher entry) {
        double samples = Double.parseDouble(entry.group("samples"));
        double percent = Double.parseDouble(entry.group("percent").replace(',', '.'));
        implied = implied > 0 ? implied : Math.rint(100 * samples / Math.max(0.001, percent));
        return samples;
    }

    private void endStack() {
        if (!stack.isEmpty()) {
            traced.merge(stack.get(0).name(), samplesOfStack, Double::sum);
            share.add(ClockShare.reversed(stack), samplesOfStack);
            listed += samplesOfStack;
        }
        stack.clear();
        samplesOfStack = 0;
    }

    private void addLeaf(Frame leaf, double samples) {
        double left = samples - traced.getOrDefault(leaf.name(), 0.0);
        traced.computeIfPresent(leaf.name(), (same, before) -> Math.max(0, -left));
        if (left > 0) {
            share.add(List.of(leaf), left);
            listed += left;
        }
        if (leaf.isNative()) {
            share.nativeFramesWereRecorded();
        }
    }

    private BadInputException several() {
        return new BadInputException(name + " contains more than one of async-profiler's profiles; give one at a time");
    }
}

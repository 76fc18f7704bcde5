package clockbench.impact.formats;

import clockbench.error.BadInputException;
import clockbench.impact.frames.Frame;
import clockbench.impact.frames.Frames;
import clockbench.impact.share.BlindSpot;
import clockbench.impact.share.ClockShare;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import one.convert.Arguments;
import one.convert.Filter;
import one.convert.JfrConverter;
import one.jfr.JfrReader;
import one.jfr.StackTrace;
import one.jfr.event.ExecutionSample;

/** Takes the CPU samples out of async-profiler's JFR, a chunk at a time. */
final class JfrSamples extends JfrConverter {
    private static final byte KERNEL = one.convert.Frame.TYPE_KERNEL;

    private final Frames parsed = new Frames();
    private final ClockShare share;
    private boolean fromAsyncProfiler;
    private long leftOut;

    interface Opener {
        JfrReader open() throws IOException;
    }

    private JfrSamples(JfrReader jfr, ClockShare share) {
        super(jfr, new Arguments());
        this.share = share;
    }

    static void read(String name, Opener opener, ClockShare share) {
        boolean fromAsyncProfiler;
        try (JfrReader jfr = opener.open()) {
            JfrSamples samples = new JfrSamples(jfr, share);
            samples.convert();
            fromAsyncProfiler = samples.fromAsyncProfiler;
            if (samples.leftOut > 0) {
                share.leaveOut((double) samples.leftOut, "that are not async-profiler's samples of CPU time");
            }
            if (jfr.incomplete()) {
                share.note(BlindSpot.CUT_SHORT);
            }
        } catch (IOException | RuntimeException e) {
            // The library meets damage with whatever exception the bytes lead to.
            throw new BadInputException(name + " is a JFR file that is unfinished, damaged or too old; stop the"
                    + " recording and copy it again, or " + ProfileFile.USE_PID);
        }
        if (!fromAsyncProfiler) {
            throw new BadInputException(name + " is from the JDK's Flight Recorder, which records no native frames and"
                    + " so cannot see clock reads; " + ProfileFile.USE_PID);
        }
        if (share.isEmpty()) {
            throw new BadInputException(
                    name + " contains no CPU samples, and wall-clock, allocation or other samples do"
                            + " not tell where the CPU goes; record with -e cpu under load, or " + ProfileFile.USE_PID);
        }
    }

    @Override
    protected void collectEvents(Filter unused) throws IOException {
        // With jfrsync, chunks of the JDK's come first. They know no kernel frames.
        boolean ours = jfr.getEnumValue("jdk.types.FrameType", KERNEL) != null;
        fromAsyncProfiler |= ours;
        Map<String, Map<Integer, Long>> stacksByState = new HashMap<>();
        for (ExecutionSample sample; (sample = jfr.readEvent(ExecutionSample.class)) != null; ) {
            String state = String.valueOf(jfr.getEnumValue("jdk.types.ThreadState", sample.threadState));
            Map<Integer, Long> stacks = stacksByState.computeIfAbsent(state, unseen -> new HashMap<>());
            stacks.merge(sample.stackTraceId, sample.samples(), Long::sum);
            leftOut += sample.samples(); // Those that are counted are taken off below.
        }
        if (!ours && !stacksByState.isEmpty()) {
            share.note(BlindSpot.INCOMPLETE);
        }
        // Other events, such as page faults, are stored just like those of CPU time.
        if (!ours || !Events.countsCpuTime(Objects.requireNonNullElse(jfr.settings.get("event"), ""))) {
            return;
        }
        share.eventIsCpu();
        if (!"no".equals(jfr.settings.getOrDefault("cstack", "no"))) {
            share.nativeFramesWereRecorded();
        }
        // Since 3.0 a CPU sample has the default state, and a wall-clock one its thread's. Before, all were runnable.
        boolean stateMarksCpu = stacksByState.containsKey("STATE_DEFAULT") || jfr.settings.containsKey("wall");
        String state = stateMarksCpu ? "STATE_DEFAULT" : "STATE_RUNNABLE";
        stacksByState.getOrDefault(state, Map.of()).forEach((id, samples) -> {
            share.add(frames(id), samples);
            leftOut -= samples;
        });
    }

    private List<Frame> frames(int stackId) {
        StackTrace stack = jfr.stackTraces.get(stackId);
        List<Frame> frames = new ArrayList<>();
        for (int i = stack == null ? -1 : stack.methods.length - 1; i >= 0; i--) {
            byte type = stack.types[i];
            frames.add(parsed.of(getMethodName(stack.methods[i], type) + (type == KERNEL ? Frame.KERNEL_MARK : "")));
        }
        return frames;
    }
}

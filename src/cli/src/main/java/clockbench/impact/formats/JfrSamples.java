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
import java.util.Set;
import one.convert.Arguments;
import one.convert.Filter;
import one.convert.JfrConverter;
import one.jfr.JfrReader;
import one.jfr.StackTrace;
import one.jfr.event.ExecutionSample;

/** Takes the CPU samples out of async-profiler's JFR, a chunk at a time. */
final class JfrSamples extends JfrConverter {
    /** Other events, such as page faults, are stored just like these. */
    private static final Set<String> CPU_EVENTS =
            Set.of("cpu", "ctimer", "itimer", "cpu-clock", "task-clock", "cycles");

    private static final byte KERNEL = one.convert.Frame.TYPE_KERNEL;

    private final Frames parsed = new Frames();
    private final ClockShare share;
    private boolean fromAsyncProfiler;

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
            throw new BadInputException(name + " holds no CPU samples, and wall-clock, allocation or other samples do"
                    + " not tell where the CPU goes; record with -e cpu under load, or " + ProfileFile.USE_PID);
        }
    }

    @Override
    protected void collectEvents(Filter unused) throws IOException {
        // With jfrsync, chunks of the JDK's come first. They know no kernel frames.
        boolean ours = jfr.getEnumValue("jdk.types.FrameType", KERNEL) != null;
        fromAsyncProfiler |= ours;
        Map<String, Map<Integer, Long>> stacksByState = new HashMap<>();
        for (ExecutionSample sample = next(); sample != null; sample = next()) {
            stacksByState
                    .computeIfAbsent(
                            String.valueOf(jfr.getEnumValue("jdk.types.ThreadState", sample.threadState)),
                            state -> new HashMap<>())
                    .merge(sample.stackTraceId, sample.samples(), Long::sum);
        }
        if (!ours || !CPU_EVENTS.contains(Objects.requireNonNullElse(jfr.settings.get("event"), ""))) {
            return;
        }
        share.eventIsCpu();
        if (!"no".equals(jfr.settings.getOrDefault("cstack", "no"))) {
            share.nativeFramesWereRecorded();
        }
        // Since 3.0 a CPU sample has the default state, and a wall-clock one its thread's. Before, all were runnable.
        boolean stateMarksCpu = stacksByState.containsKey("STATE_DEFAULT") || jfr.settings.containsKey("wall");
        stacksByState
                .getOrDefault(stateMarksCpu ? "STATE_DEFAULT" : "STATE_RUNNABLE", Map.of())
                .forEach((id, samples) -> share.add(frames(id), samples));
    }

    private ExecutionSample next() throws IOException {
        return jfr.readEvent(ExecutionSample.class);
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

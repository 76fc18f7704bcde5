package clockbench.impact;

import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.IntStream;

/** Adds up how much of a profile is spent reading a clock, and for whom. */
public final class ClockShare {
    /** These two bound the memory, whatever the profile's size. */
    private static final int MAX_CALLERS = 20_000;

    private static final int MAX_NAME_CHARS = 500;

    /** With fewer, a share of 1% could well leave no sample at all. */
    private static final int ENOUGH_SAMPLES = 300;

    private final Map<String, Double> callers = new HashMap<>();
    private final Set<Caveat> noted = EnumSet.noneOf(Caveat.class);
    private boolean nativeFrames;
    private boolean kernelFrames;
    private double leastSamplesBehindPeriods;
    private double total;
    private double clock;
    private double kernel;
    private double waiting;

    /** A caller, with its share of all samples. */
    public record Caller(String name, double share) {}

    /** Counts the stack once, however many of its frames belong to the read. */
    void add(List<String> frames, double samples) {
        total += samples;
        List<String> names = frames.stream().map(Frames::name).toList();
        nativeFrames = nativeFrames || Frames.showNativeCode(frames, names);
        kernelFrames = kernelFrames || firstInKernel(frames, names, 0).isPresent();
        waiting += names.stream().anyMatch(Frames::waits) ? samples : 0;
        int first = IntStream.range(0, names.size())
                .filter(i -> Frames.readsClock(names.get(i)))
                .findFirst()
                .orElse(-1);
        if (first < 0 || isAnotherClock(names, first)) {
            return;
        }
        clock += samples;
        // An interrupt that lands in the middle of a read is no sign of a system call.
        if (firstInKernel(frames, names, first)
                .filter(entry -> !Frames.isInterrupt(entry))
                .isPresent()) {
            kernel += samples;
        }
        String caller = caller(frames, names, first);
        callers.merge(caller.substring(0, Math.min(caller.length(), MAX_NAME_CHARS)), samples, Double::sum);
        if (callers.size() > MAX_CALLERS) {
            forgetTheLighterHalf();
        }
    }

    /** Where the profiler is known to record native frames, a profile without any means that none ran. */
    void nativeFramesWereRecorded() {
        nativeFrames = true;
    }

    void countsArePeriods(double leastSamples) {
        noted.add(Caveat.PERIODS);
        leastSamplesBehindPeriods = leastSamples;
    }

    void note(Caveat caveat) {
        noted.add(caveat);
    }

    private static Optional<String> firstInKernel(List<String> frames, List<String> names, int from) {
        return IntStream.range(from, names.size())
                .filter(i -> Frames.inKernel(frames.get(i), names.get(i)))
                .mapToObj(names::get)
                .findFirst();
    }

    private static boolean isAnotherClock(List<String> names, int first) {
        return names.subList(Math.max(0, first - 3), names.size()).stream().anyMatch(Frames::readsAnotherClock);
    }

    /** Prefers the nearest frame of the application's own, then any Java frame, then whatever is nearest. */
    private static String caller(List<String> frames, List<String> names, int first) {
        String nearestJava = null;
        for (int i = first - 1; i >= 0; i--) {
            if (Frames.isJava(frames.get(i), names.get(i))) {
                if (!Frames.isJdk(names.get(i))) {
                    return names.get(i);
                }
                nearestJava = Objects.requireNonNullElse(nearestJava, names.get(i));
            }
        }
        return Objects.requireNonNullElse(nearestJava, first == 0 ? "(no caller recorded)" : names.get(first - 1));
    }

    private void forgetTheLighterHalf() {
        noted.add(Caveat.CALLERS_PRUNED);
        callers(Integer.MAX_VALUE).stream().skip(MAX_CALLERS / 2).forEach(caller -> callers.remove(caller.name()));
    }

    boolean isEmpty() {
        return total == 0;
    }

    boolean showsNativeFrames() {
        return nativeFrames;
    }

    /** Tells whether a small share can be believed. */
    public boolean isConclusive() {
        return Collections.disjoint(caveats(), EnumSet.of(Caveat.FEW_SAMPLES, Caveat.MOSTLY_WAITING));
    }

    public Set<Caveat> caveats() {
        Set<Caveat> caveats = EnumSet.copyOf(noted);
        if (samples().orElse(leastSamplesBehindPeriods) < ENOUGH_SAMPLES) {
            caveats.add(Caveat.FEW_SAMPLES);
        }
        if (waiting > total / 2) {
            caveats.add(Caveat.MOSTLY_WAITING);
        }
        if (!kernelFrames) {
            caveats.add(Caveat.NO_KERNEL_FRAMES);
        }
        return caveats;
    }

    /** Returns nothing for a profile that counts periods. */
    public OptionalDouble samples() {
        return noted.contains(Caveat.PERIODS) ? OptionalDouble.empty() : OptionalDouble.of(total);
    }

    public double clockShare() {
        return clock / total;
    }

    /** Returns the share of all samples that were inside the kernel during a clock read, if the profile can tell. */
    public OptionalDouble kernelShare() {
        return kernelFrames ? OptionalDouble.of(kernel / total) : OptionalDouble.empty();
    }

    /** Returns the heaviest callers first. */
    public List<Caller> callers(int limit) {
        return callers.entrySet().stream()
                .map(entry -> new Caller(entry.getKey(), entry.getValue() / total))
                .sorted(Comparator.comparingDouble(Caller::share).reversed().thenComparing(Caller::name))
                .limit(limit)
                .toList();
    }
}

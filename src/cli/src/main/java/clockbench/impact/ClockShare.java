package clockbench.impact;

import clockbench.impact.ClockRead.Origin;
import clockbench.impact.share.BlindSpot;
import clockbench.impact.share.ProfileSummary;
import clockbench.impact.share.Share;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;

/** Adds up how much of a profile is spent reading a clock, and for whom. */
public final class ClockShare {
    /** With fewer, a share of 1% could well leave no sample at all. */
    private static final int ENOUGH_SAMPLES = 300;

    /** A part of the clock reads that is too small to change what is said of them. */
    private static final double STRAY = 0.1;

    /** Timers outside the processor. In use they take most of a read's time; otherwise the kernel's watchdog reads them. */
    private static final Set<String> DEVICES = Set.of("hpet", "acpi_pm");

    /** A stack that is all Java or all kernel does not show which way it runs, so only the whole profile can choose. */
    private final ReadTallies upright = new ReadTallies();

    private final ReadTallies backwards = new ReadTallies();

    private final Set<BlindSpot> noted = EnumSet.noneOf(BlindSpot.class);
    private boolean nativeFrames;
    private boolean kernelFrames;
    private double leastSamples;
    private double total;
    private double waiting;
    private double unseen;
    private double reversedLessUpright;

    /**
     * A caller, with its share of all samples.
     *
     * @param kernelsOwn the part of that share in which the kernel read the clock for its own ends
     */
    public record Caller(String name, double share, double kernelsOwn) {}

    /** Counts the stack once, however many of its frames belong to the read. The stacks may all run either way. */
    void add(List<Frame> frames, double samples) {
        total += samples;
        boolean waits = false;
        boolean asksTheTime = false;
        int firstLayer = 0;
        int lastLayer = 0;
        for (int i = 0; i < frames.size(); i++) {
            Frame frame = frames.get(i);
            // A root may be just a thread's name.
            nativeFrames |= frame.isNative() && (i > 0 || frame.role().readsClock());
            kernelFrames |= frame.inKernel();
            waits |= frame.role() == Frame.Role.WAIT;
            asksTheTime |= frame.role().readsClock() || frame.role() == Frame.Role.CPU_TIME;
            lastLayer = frame.layer() == 0 ? lastLayer : frame.layer();
            firstLayer = firstLayer == 0 ? lastLayer : firstLayer;
        }
        waiting += waits ? samples : 0;
        reversedLessUpright += Integer.signum(firstLayer - lastLayer) * samples;
        if (asksTheTime) {
            ClockRead.in(frames).ifPresent(read -> upright.add(read, samples));
            ClockRead.in(reversed(frames)).ifPresent(read -> backwards.add(read, samples));
        }
    }

    static List<Frame> reversed(List<Frame> frames) {
        List<Frame> reversed = new ArrayList<>(frames);
        Collections.reverse(reversed);
        return reversed;
    }

    private ReadTallies reads() {
        return reversedLessUpright > 0 ? backwards : upright;
    }

    /** Counts samples of which the profile shows nothing, so that they may or may not be clock reads. */
    void addUnseen(double samples) {
        total += samples;
        unseen += samples;
    }

    /** Where the profiler is known to record native frames, a profile without any means that none ran. */
    void nativeFramesWereRecorded() {
        nativeFrames = true;
    }

    /** Says that the counts are not samples, and why. */
    void samplesAreAtLeast(double samples, BlindSpot reason) {
        noted.add(reason);
        leastSamples = Math.max(1, samples);
    }

    void note(BlindSpot spot) {
        noted.add(spot);
    }

    boolean isEmpty() {
        return total == 0;
    }

    boolean showsNativeFrames() {
        return nativeFrames;
    }

    public Set<BlindSpot> blindSpots() {
        Set<BlindSpot> spots = EnumSet.copyOf(noted);
        if (samples().orElse(leastSamples) < ENOUGH_SAMPLES && !spots.contains(BlindSpot.UNCOUNTED)) {
            spots.add(BlindSpot.FEW_SAMPLES);
        }
        if (waiting > total / 2) {
            spots.add(BlindSpot.MOSTLY_WAITING);
        }
        if (reads() == backwards) {
            spots.add(BlindSpot.REVERSED);
        }
        if (!kernelFrames && !spots.contains(BlindSpot.USER_SPACE_ONLY)) {
            spots.add(BlindSpot.NO_KERNEL_FRAMES);
        }
        if (reads().callers.isPruned() || reads().callersOfCpuTime.isPruned()) {
            spots.add(BlindSpot.CALLERS_PRUNED);
        }
        return spots;
    }

    /** Tells whether the profile is known to leave some reads out. */
    public boolean isFloor() {
        return !Collections.disjoint(noted, EnumSet.of(BlindSpot.PRUNED, BlindSpot.PARTIAL_LIST, BlindSpot.NO_CALLERS));
    }

    /** Returns nothing where the profile counts something else. */
    public OptionalDouble samples() {
        return leastSamples > 0 ? OptionalDouble.empty() : OptionalDouble.of(total);
    }

    Share shareOf(double samples) {
        return Share.sampled(Math.min(1, samples / total), samples().orElse(leastSamples));
    }

    /** Returns the share of every read that a change of clocksource would change. */
    public Share clock() {
        return shareOf(reads().callers.total()).orUpTo(unseen / total);
    }

    /** Returns the share of the reads that the process asked for, if the profile can tell them from the kernel's own. */
    public Optional<Share> application() {
        return reads().origins.of(Origin.UNKNOWN) > STRAY * reads().callers.total()
                ? Optional.empty()
                : Optional.of(applicationAtLeast());
    }

    Share applicationAtLeast() {
        return shareOf(reads().origins.of(Origin.APPLICATION))
                .orUpTo((reads().origins.of(Origin.UNKNOWN) + unseen) / total);
    }

    /** Returns the share of the reads that the kernel made for its own ends. */
    public double kernelsOwn() {
        return reads().origins.of(Origin.KERNEL) / total;
    }

    /** Returns the share of all samples that were inside the kernel during a clock read, if the profile can tell. */
    public OptionalDouble kernelShare() {
        return kernelFrames ? OptionalDouble.of(reads().inKernel() / total) : OptionalDouble.empty();
    }

    /** Tells whether the process's reads enter the kernel, as they do only on a slow clocksource. */
    public boolean readsAreSystemCalls() {
        double kernelsOwn = reads().origins.of(Origin.KERNEL);
        return reads().inKernel() - kernelsOwn > STRAY * (reads().callers.total() - kernelsOwn) + total * 1e-9;
    }

    /** Returns the clocksource that was in use, as the kernel names it, where the frames show it. */
    public Optional<String> clocksource() {
        return reads().clocksources.heaviestFirst().stream()
                .filter(name -> !DEVICES.contains(name)
                        || reads().clocksources.of(name)
                                > STRAY * reads().callers.total())
                .findFirst();
    }

    public boolean isOnSlowDevice() {
        return clocksource().filter(DEVICES::contains).isPresent();
    }

    public ProfileSummary summary() {
        ProfileSummary.Route route =
                readsAreSystemCalls() ? ProfileSummary.Route.SYSTEM_CALL : ProfileSummary.Route.UNKNOWN;
        return new ProfileSummary(clock(), unseen / total, cpuTime(), clocksource(), route, List.copyOf(blindSpots()));
    }

    public Share cpuTime() {
        return shareOf(reads().callersOfCpuTime.total());
    }

    /** Returns the heaviest callers first. */
    public List<Caller> callers(int limit) {
        return heaviest(reads().callers, reads().callersOfKernelReads, limit);
    }

    public List<Caller> callersOfCpuTime(int limit) {
        return heaviest(reads().callersOfCpuTime, new Tally<>(), limit);
    }

    private List<Caller> heaviest(Tally<String> all, Tally<String> kernelsOwn, int limit) {
        return all.heaviestFirst().stream()
                .limit(noted.contains(BlindSpot.NO_CALLERS) ? 0 : limit)
                .map(name -> new Caller(name, all.of(name) / total, kernelsOwn.of(name) / total))
                .toList();
    }
}

package clockbench.impact.share;

import clockbench.impact.frames.ClockRead.Origin;
import clockbench.impact.frames.Frame;
import clockbench.impact.frames.Frame.Role;
import clockbench.stats.Figures;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Adds up how much of a profile is spent reading a clock, for whom, and how much more could be. */
public final class ClockShare {
    /** With fewer, a caller or a route may be there by chance, or by a misread stack. */
    private static final int SUPPORTING_SAMPLES = 5;

    /**
     * The most that a read's helpers, and the faults and interrupts that land in it, are taken to add to it. Only their
     * callers tell them from other work. Recordings of fast and slow clocks show 1% to 4%.
     */
    private static final double INSIDE_READS = 0.1;

    /** A stack that is all Java or all kernel does not show which way it runs, so only the whole profile can choose. */
    private final ReadTallies upright = new ReadTallies();

    private final ReadTallies backwards = new ReadTallies();

    private final Set<BlindSpot> noted = EnumSet.noneOf(BlindSpot.class);
    private final List<String> leftOut = new ArrayList<>();
    private boolean nativeFrames;
    private boolean nativeBesideJava;
    private boolean kernelFrames;
    private boolean eventIsCpu;
    private boolean preloadAnswered;
    private double leastSamples;
    private double weighedSamples;
    private double squaredWeights;
    private double total;
    private double idle;
    private double mayBeIdle;
    private double unseen;
    private double withoutCallers;
    private double allocating;
    private double waiting;
    private double waitingOutsideKernel;
    private double onlyJava;
    private double reversedLessUpright;

    /**
     * A caller, with its share of all samples.
     *
     * @param kernelsOwn the part of that share in which the kernel read the clock for its own ends
     */
    public record Caller(String name, double share, double kernelsOwn) {}

    /** Counts the stack once, however many of its frames belong to the read. The stacks may all run either way. */
    public void add(List<Frame> frames, double samples) {
        Set<Role> roles = EnumSet.noneOf(Role.class);
        frames.forEach(frame -> roles.add(frame.role()));
        if (roles.contains(Role.IDLE)) {
            idle += samples;
            return;
        }
        total += samples;
        allocating += roles.contains(Role.ALLOCATION) ? samples : 0;
        boolean asksTheTime = roles.contains(Role.CPU_TIME) || roles.stream().anyMatch(Role::readsClock);
        boolean inKernel = frames.stream().anyMatch(Frame::inKernel);
        boolean inJava = frames.stream().anyMatch(Frame::isJava);
        boolean isNative = isNative(frames);
        kernelFrames |= inKernel;
        withoutCallers += frames.size() == 1 && !asksTheTime ? samples : 0;
        if (frames.size() == 1 && inKernel && roles.contains(Role.NONE)) {
            // Idle processors sleep in one function, whose name differs by kernel and machine.
            mayBeIdle = Math.max(mayBeIdle, samples);
        }
        nativeFrames |= isNative;
        nativeBesideJava |= isNative && inJava && frames.stream().anyMatch(Frame::isClearlyNative);
        onlyJava += inJava && !asksTheTime ? samples : 0;
        boolean waits = roles.contains(Role.WAIT)
                || (!frames.isEmpty()
                        && (frames.get(0).mayWait()
                                || frames.get(frames.size() - 1).mayWait()));
        waiting += waits ? samples : 0;
        waitingOutsideKernel += waits && !inKernel ? samples : 0;
        reversedLessUpright += direction(frames) * samples;
        upright.add(frames, samples, asksTheTime);
        backwards.add(reversed(frames), samples, asksTheTime);
    }

    /** Runs code that adds this many samples by their periods, such as cycles, and not by their number. */
    public void addWeighed(double samples, Runnable adding) {
        double totalBefore = total;
        double idleBefore = idle;
        adding.run();
        double weight = total - totalBefore;
        if (weight > 0 && samples > 0) {
            double busySamples = samples * weight / (weight + idle - idleBefore);
            weighedSamples += busySamples;
            squaredWeights += weight * weight / busySamples;
        }
    }

    /** Records what perf's Children column gives for the clock's system call, which no stack may show. */
    public void systemCallsTake(double samples) {
        upright.listedAsSystemCalls += samples;
        backwards.listedAsSystemCalls += samples;
    }

    /** Records samples that are not counted. Their number is 0 where it is unknown. */
    public void leaveOut(double samples, String which) {
        leftOut.add("Left out: " + (samples > 0 ? Figures.whole(samples) : "the") + " samples " + which + ".");
    }

    /** Says which samples were not counted, and why. */
    public List<String> leftOut() {
        List<String> all = new ArrayList<>(leftOut);
        if (idle > 0) {
            all.add("Left out: the " + Figures.percent(idle / (idle + total)) + " of the profile that is idle time.");
        }
        return all;
    }

    /** A root may be just a thread's name. */
    private static boolean isNative(List<Frame> frames) {
        return frames.stream().skip(1).anyMatch(Frame::isNative)
                || frames.stream()
                        .limit(1)
                        .anyMatch(root -> root.isNative() && root.role().readsClock());
    }

    /** Returns 1 for a stack that runs from callee to caller, -1 for the other way, and 0 where it does not show. */
    private static int direction(List<Frame> frames) {
        int first = 0;
        int last = 0;
        for (Frame frame : frames) {
            last = frame.layer() == 0 ? last : frame.layer();
            first = first == 0 ? last : first;
        }
        return first != last || frames.isEmpty()
                ? Integer.signum(first - last)
                : Boolean.compare(
                        frames.get(0).inKernel(), frames.get(frames.size() - 1).inKernel());
    }

    public static List<Frame> reversed(List<Frame> frames) {
        List<Frame> reversed = new ArrayList<>(frames);
        Collections.reverse(reversed);
        return reversed;
    }

    /** Where no stack shows the way, the one that leaves more doubt is the safe one. */
    private ReadTallies reads() {
        return reversedLessUpright > 0 || (reversedLessUpright == 0 && backwards.couldBe > upright.couldBe)
                ? backwards
                : upright;
    }

    /** Counts samples of which the profile shows nothing, so that they may or may not be clock reads. */
    public void addUnseen(double samples) {
        total += samples;
        unseen += samples;
    }

    /** Where the profiler is known to record native frames, a stack without any means that none ran. */
    public void nativeFramesWereRecorded() {
        nativeFrames = true;
        nativeBesideJava = true;
    }

    /** Where the samples are known to be of CPU time, one in a wait is the cost of waiting, and no sleeping thread. */
    public void eventIsCpu() {
        eventIsCpu = true;
    }

    /** Records that the preload library answered the process's reads. Its frames often look like libc's in a profile. */
    public void preloadAnswered() {
        preloadAnswered = true;
    }

    /** Says that the counts are not samples, and why. */
    public void samplesAreAtLeast(double samples, BlindSpot reason) {
        noted.add(reason);
        leastSamples = Math.max(1, samples * total / (total + idle));
    }

    public void note(BlindSpot spot) {
        noted.add(spot);
    }

    public boolean isEmpty() {
        return total == 0;
    }

    public boolean showsNativeFrames() {
        return nativeFrames;
    }

    public boolean isOfAllocations() {
        return allocating > total / 2;
    }

    public ProfileSummary summary() {
        boolean stayingIsSeen = kernelFrames && isSupported(reads().origins.of(Origin.APPLICATION));
        return new ProfileSummary(
                clock(),
                couldBe(),
                shareOf(reads().callersOfCpuTime.total()),
                reads().clocksource(),
                preloadAnswered ? ProfileSummary.Route.PRELOAD : reads().route(stayingIsSeen),
                List.copyOf(blindSpots()));
    }

    private Set<BlindSpot> blindSpots() {
        Set<BlindSpot> spots = EnumSet.copyOf(noted);
        Share seen = shareOf(reads().callers.total());
        if (seen.low() < Share.NOTICEABLE && seen.high() >= Share.SMALL && !spots.contains(BlindSpot.UNCOUNTED)) {
            spots.add(BlindSpot.FEW_SAMPLES);
        }
        // A wall-clock sampler interrupts a wait, and so sees nothing of the kernel.
        if (!eventIsCpu && (waitingOutsideKernel > Share.NOTICEABLE * total || waiting > total / 2)) {
            spots.add(BlindSpot.WAITING);
        }
        if (!kernelFrames && !spots.contains(BlindSpot.USER_SPACE_ONLY)) {
            spots.add(couldHideTheKernelsReads() ? BlindSpot.HIDDEN_SYSTEM_CALLS : BlindSpot.NO_KERNEL_FRAMES);
        }
        if (!couldMatter(mostReads()) && couldMatter(mostReads() * total / Math.max(1, total - mayBeIdle))) {
            spots.add(BlindSpot.MAY_BE_IDLE);
        }
        if (reversedLessUpright > 0) {
            spots.add(BlindSpot.REVERSED);
        }
        if (idle > Share.NOTICEABLE * total) {
            spots.add(BlindSpot.IDLE);
        }
        if (reads().callers.isPruned() || reads().callersOfCpuTime.isPruned()) {
            spots.add(BlindSpot.CALLERS_PRUNED);
        }
        return spots;
    }

    private boolean couldHideTheKernelsReads() {
        return reads().callingTheKernel > 0 && couldMatter(mostReads() + reads().callingTheKernel);
    }

    /** Returns the samples that are reads, with those that could be. */
    private double mostReads() {
        return reads().callers.total() + couldBe() * total;
    }

    private boolean couldMatter(double samples) {
        Share share = shareOf(samples);
        return share.low() >= Share.NOTICEABLE || share.high() >= Share.SMALL;
    }

    /** Returns nothing where the profile counts something else. */
    public Optional<Double> samples() {
        return leastSamples > 0 ? Optional.empty() : Optional.of(weighedSamples > 0 ? weighedSamples : total);
    }

    /** Samples of unequal weight tell less: 500 heavy ones beside 1,500 that weigh nothing are worth 500. */
    private double effectiveSamples() {
        return leastSamples > 0 ? leastSamples : weighedSamples > 0 ? total * total / squaredWeights : total;
    }

    private Share shareOf(double samples) {
        return Share.sampled(Math.min(1, samples / total), effectiveSamples());
    }

    private boolean isSupported(double samples) {
        return samples * effectiveSamples() >= (SUPPORTING_SAMPLES - 1e-6) * total;
    }

    /** The JIT hides a read from Java frames, so they are evidence only where native ones are recorded beside them. */
    private double couldBe() {
        double doubtful = reads().couldBe + unseen + (nativeBesideJava ? 0 : onlyJava);
        return Math.max(0, Math.min(doubtful, total - reads().callers.total()) / total);
    }

    /** Returns the share of every read that a change of clocksource would change. */
    private Share clock() {
        return upTo(reads().callers.total(), 0);
    }

    /** The range starts at the samples that are seen to count, and ends at all that could. */
    private Share upTo(double seen, double perhaps) {
        Share least = shareOf(seen);
        double reads = seen + perhaps + couldBe() * total;
        Share most = shareOf(reads + Math.min(withoutCallers, INSIDE_READS * reads));
        return new Share(least.value(), least.low(), Math.max(least.high(), most.high()));
    }

    /** Tells whether the profile can tell the reads that the process asked for from the kernel's own. */
    public boolean showsWhoReads() {
        return reads().origins.of(Origin.UNKNOWN)
                <= ReadTallies.STRAY * reads().callers.total();
    }

    /** Returns the share of the reads that the process asked for. */
    public Share application() {
        return upTo(reads().origins.of(Origin.APPLICATION), reads().origins.of(Origin.UNKNOWN));
    }

    /** Returns the share of the reads that the kernel made for its own ends. */
    public double kernelsOwn() {
        return reads().origins.of(Origin.KERNEL) / total;
    }

    /** Returns the share of all samples that were inside the kernel during a clock read, if the profile can tell. */
    public Optional<Double> kernelShare() {
        return kernelFrames ? Optional.of(reads().inKernel / total) : Optional.empty();
    }

    /** Returns the share that a filter of system calls adds to the reads, where that is a real part of them. */
    public Optional<Double> seccompShare() {
        return Optional.of(reads().inSeccomp / total).filter(share -> share > ReadTallies.STRAY * clock().value());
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
                .filter(name -> isSupported(all.of(name)))
                .limit(noted.contains(BlindSpot.NO_CALLERS) ? 0 : limit)
                .map(name -> new Caller(name, all.of(name) / total, kernelsOwn.of(name) / total))
                .toList();
    }
}

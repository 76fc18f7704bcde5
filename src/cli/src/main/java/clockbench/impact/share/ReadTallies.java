package clockbench.impact.share;

import clockbench.host.Clocksources;
import clockbench.impact.frames.ClockRead;
import clockbench.impact.frames.ClockRead.Origin;
import clockbench.impact.frames.Frame;
import clockbench.impact.share.ProfileSummary.Route;
import java.util.List;
import java.util.Optional;

/** The samples of a profile's clock reads, summed in each way that its report needs. */
final class ReadTallies {
    /** A part of the clock reads that is too small to change what is said of them. */
    static final double STRAY = 0.1;

    final Tally<Origin> origins = new Tally<>();
    final Tally<String> callers = new Tally<>();
    final Tally<String> callersOfKernelReads = new Tally<>();
    final Tally<String> callersOfCpuTime = new Tally<>();
    double couldBe;
    double inKernel;
    double inSeccomp;
    double listedAsSystemCalls;

    /** The other samples that end in a system call. */
    double callingTheKernel;

    private final Tally<String> clocksources = new Tally<>();
    private final Tally<String> clocksourcesOfApplication = new Tally<>();
    private double askedInKernel;
    private double emulated;
    private double preloaded;

    /** Takes a stack from its root. */
    void add(List<Frame> stack, double samples, boolean asksTheTime) {
        Optional<ClockRead> read = asksTheTime ? ClockRead.in(stack) : Optional.empty();
        if (read.isPresent()) {
            add(read.get(), samples);
        } else if (ClockRead.couldBeIn(stack)) {
            couldBe += samples;
        } else if (stack.get(stack.size() - 1).callsTheKernel()) {
            callingTheKernel += samples;
        }
    }

    private void add(ClockRead read, double samples) {
        origins.add(read.origin(), samples);
        if (read.origin() == Origin.CPU_TIME) {
            callersOfCpuTime.add(read.caller(), samples);
            return;
        }
        callers.add(read.caller(), samples);
        if (read.origin() == Origin.KERNEL) {
            callersOfKernelReads.add(read.caller(), samples);
        }
        inKernel += read.isInKernel() ? samples : 0;
        askedInKernel += read.isInKernel() && read.origin() == Origin.APPLICATION ? samples : 0;
        inSeccomp += read.isInSeccomp() ? samples : 0;
        emulated += read.isEmulated() ? samples : 0;
        preloaded += read.isPreloaded() ? samples : 0;
        read.clocksource()
                .ifPresent(name -> (read.origin() == Origin.APPLICATION ? clocksourcesOfApplication : clocksources)
                        .add(name, samples));
    }

    /** One read of the application's proves a clocksource. Without that, a device must be read more often than the watchdog reads one that is not in use. */
    Optional<String> clocksource() {
        return clocksourcesOfApplication.heaviestFirst().stream()
                .findFirst()
                .or(() -> clocksources.heaviestFirst().stream()
                        .filter(name -> !Clocksources.SLOW_DEVICES.contains(name)
                                || clocksources.of(name) > STRAY * callers.total()
                                || entersKernel())
                        .findFirst());
    }

    /** @param stayingIsSeen whether the profile would show it if reads entered the kernel */
    Route route(boolean stayingIsSeen) {
        if (emulated > STRAY * asked()) {
            return Route.VSYSCALL;
        }
        if (preloaded > STRAY * asked()) {
            return Route.PRELOAD;
        }
        if (entersKernel()) {
            return Route.SYSTEM_CALL;
        }
        boolean doubted =
                clocksourcesOfApplication.total() > 0 || origins.of(Origin.UNKNOWN) + couldBe > STRAY * asked();
        return stayingIsSeen && !doubted ? Route.PROCESS : Route.UNKNOWN;
    }

    /** A read that the kernel made for nobody knows whom is no evidence either way. */
    private boolean entersKernel() {
        return askedInKernel > STRAY * origins.of(Origin.APPLICATION) || listedAsSystemCalls > STRAY * asked();
    }

    private double asked() {
        return origins.of(Origin.APPLICATION) + origins.of(Origin.UNKNOWN);
    }
}

package clockbench.impact.projection;

import clockbench.host.Clocksources;
import clockbench.impact.share.ProfileSummary;
import clockbench.impact.share.ProfileSummary.Route;
import clockbench.impact.share.Share;
import clockbench.judge.CostRatio;
import clockbench.judge.RunCosts;
import clockbench.judge.Tolerance;
import clockbench.probe.Probes;
import clockbench.stats.Estimate;
import clockbench.stats.Figures;
import java.util.Optional;

/**
 * How an application's total CPU would change if its clock reads cost what they do elsewhere.
 *
 * @param costRatio the cost of a read there over its cost where the profile was taken
 * @param change a share of today's total, negative for a saving; {@code low} and {@code high} bound it
 */
public record Projection(String target, double costRatio, double change, double low, double high) {
    /** Returns nothing if the two measured no clock in common, or if the profile is a {@link #misfit} for the base. */
    public static Optional<Projection> toMachine(ProfileSummary profile, RunCosts base, RunCosts candidate) {
        return CostRatio.ofARead(asProfiled(profile, base), candidate)
                .filter(cost -> misfit(profile, base).isEmpty())
                .map(cost -> betweenRuns(candidate.name(), profile.clock(), cost.ratio()));
    }

    /** Says why the profile cannot be of that machine as it was measured. A ratio over it could be wrong many times over. */
    public static Optional<String> misfit(ProfileSummary profile, RunCosts base) {
        RunCosts machine = asProfiled(profile, base);
        return difference(profile, machine)
                .map(how -> "Nothing is projected: " + how + ". Give a run of the profiled machine as it was.");
    }

    private static Optional<String> difference(ProfileSummary profile, RunCosts machine) {
        String name = machine.run().label();
        String profiled = profile.clocksource().orElse(machine.clocksourceName());
        if (!profiled.equals(machine.clocksourceName())
                && !machine.clocksourceName().equals(Clocksources.UNKNOWN)) {
            return Optional.of("the profile was taken on the clocksource " + profiled + ", but " + name
                    + " was measured on " + machine.clocksourceName());
        }
        boolean fast = machine.run().isPreloaded() || machine.readPath().equals(Probes.VDSO);
        boolean slow = !machine.run().isPreloaded() && machine.readPath().equals(Probes.SYSCALL);
        Route route = profile.route();
        if (route == Route.VSYSCALL) {
            return Optional.of("the profile's reads are emulated for an old binary, and no benchmark measures that");
        }
        if (fast && route == Route.SYSTEM_CALL) {
            return Optional.of("the profile's reads enter the kernel, but those of " + name + " did not");
        }
        if (slow && route == Route.PRELOAD) {
            return Optional.of("the preload library answered the profile's reads, but " + name
                    + " was measured without --preload");
        }
        return slow && route == Route.PROCESS
                ? Optional.of("the profile's reads stay out of the kernel, but those of " + name + " entered it")
                : Optional.empty();
    }

    /** A sweep may have measured the profile's clocksource, though another was the active one. */
    static RunCosts asProfiled(ProfileSummary profile, RunCosts base) {
        return base.under(
                profile.clocksource()
                        .filter(name -> base.run().clocksource(name).isPresent())
                        .orElse(null),
                "--from");
    }

    /** Adds the change in another part of the reads. */
    Projection plus(Projection other) {
        return new Projection(target, costRatio, change + other.change, low + other.low, high + other.high);
    }

    /** Such as "+113%". */
    public String signedChange() {
        return signed(change);
    }

    /** Such as "+98% to +130%". */
    public String range() {
        return signed(low) + " to " + signed(high);
    }

    /** A change that rounds to nothing has no sign. */
    private static String signed(double change) {
        String size = Figures.percent(Math.abs(change));
        return size.equals(Figures.percent(0)) ? size : (change > 0 ? "+" : "-") + size;
    }

    /** Takes a ratio between separate runs, and so allows for their drift. */
    static Projection betweenRuns(String target, Share share, Estimate ratio) {
        return of(target, share, ratio, Tolerance.COMPARE.margin());
    }

    static Projection withinRun(String target, Share share, Estimate ratio) {
        return of(target, share, ratio, 0);
    }

    /** A ratio from one fork has no interval, and gets the margin for drift in its place. */
    private static Projection of(String target, Share share, Estimate ratio, double margin) {
        double widening = 1 + (ratio.hasInterval() ? margin : Tolerance.COMPARE.margin());
        double low = (ratio.hasInterval() ? ratio.low() : ratio.value()) / widening;
        double high = (ratio.hasInterval() ? ratio.high() : ratio.value()) * widening;
        return new Projection(
                target,
                ratio.value(),
                change(share.value(), ratio.value()),
                Math.min(change(share.low(), low), change(share.high(), low)),
                Math.max(change(share.low(), high), change(share.high(), high)));
    }

    /** Spelt so that a share of 0 never gives a negative zero. */
    private static double change(double share, double ratio) {
        return share * ratio - share;
    }
}

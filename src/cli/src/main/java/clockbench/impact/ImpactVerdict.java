package clockbench.impact;

import clockbench.impact.share.Share;
import clockbench.stats.Figures;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Says whether the clock matters to a profiled application, and which cure fits. */
public final class ImpactVerdict {
    private static final Map<String, String> DEVICES = Map.of(
            "hpet", "HPET (clocksource hpet)", "acpi_pm", "the ACPI power management timer (clocksource acpi_pm)");

    private static final String DOCTOR = "Run clockbench doctor on that machine: it";

    private ImpactVerdict() {}

    /** @param moves the projections to other machines, if any */
    public static String sentence(ClockShare profile, List<Projection> moves) {
        Share share = profile.clock();
        String takes = "reading it takes " + (profile.isFloor() ? "at least " : "") + Figures.percent(share.value())
                + " of the CPU"
                + profile.clocksource().map(name -> ", on " + describe(name)).orElse("");
        Relevance relevance = Relevance.of(profile, moves);
        String worst = relevance == Relevance.DOES_NOT_MATTER || share.low() >= Relevance.NOTICEABLE
                ? ""
                : moves.stream()
                        .max(Comparator.comparingDouble(Projection::high))
                        .filter(move -> move.high() >= Relevance.NOTICEABLE)
                        .map(move -> ", but a move to " + move.target() + " would change the total by " + change(move))
                        .orElse("");
        String cpuTime = profile.cpuTime().low() < Relevance.NOTICEABLE
                ? ""
                : ", while asking for CPU time takes "
                        + Figures.percent(profile.cpuTime().value());
        String lead =
                switch (relevance) {
                    case MATTERS -> "The clock matters: ";
                    case DOES_NOT_MATTER -> "The clock does not matter here: ";
                    case CANNOT_TELL -> "This profile cannot tell whether the clock matters: ";
                };
        return lead + takes + worst + cpuTime + ".";
    }

    static String cure(ClockShare profile, List<Projection> moves) {
        Relevance relevance = Relevance.of(profile, moves);
        if (relevance == Relevance.DOES_NOT_MATTER) {
            return "A faster clock would gain next to nothing here."
                    + (moves.isEmpty()
                            ? " A machine with a slow clock makes each read 20 to 100 times dearer, so before a move,"
                                    + " add --from and --to."
                            : "");
        }
        if (relevance == Relevance.CANNOT_TELL) {
            return "To settle it, profile the JVM under load, for longer if need be: clockbench impact --pid PID";
        }
        if (profile.clock().low() < Relevance.NOTICEABLE) {
            return DOCTOR + " says whether its clock can be made faster before you move.";
        }
        if (profile.isOnSlowDevice() || profile.readsAreSystemCalls()) {
            return (profile.isOnSlowDevice()
                            ? "That timer is outside the processor, and many times slower than the one inside."
                            : "The reads enter the kernel, which a healthy clock's do not.")
                    + " The cure is a faster clocksource, the hardware that Linux reads the time from, and it needs no"
                    + " change of code. " + DOCTOR + " says whether there is one and how to switch.";
        }
        if (profile.kernelsOwn() > profile.clock().value() / 2) {
            return "Most reads are the kernel's own, which no change in Java saves. " + DOCTOR
                    + " says whether it has a faster clocksource, the hardware that Linux reads the time from.";
        }
        return (profile.kernelShare().isPresent()
                ? "The reads stay out of the kernel, as a healthy clock's do, so the cure is to read less often,"
                        + " or to read a coarse clock. " + DOCTOR + " confirms that a read is cheap."
                : "The profile does not show whether the clock is slow or just read often. " + DOCTOR
                        + " tells which. If it is healthy, read it less often, or read a coarse clock.");
    }

    private static String describe(String clocksource) {
        return DEVICES.getOrDefault(clocksource, "clocksource " + clocksource);
    }

    static String change(Projection projection) {
        return signed(projection.change()) + " (" + range(projection) + ")";
    }

    public static String range(Projection projection) {
        return signed(projection.low()) + " to " + signed(projection.high());
    }

    /** A change that rounds to nothing has no sign. */
    public static String signed(double change) {
        String size = Figures.percent(Math.abs(change));
        return size.equals(Figures.percent(0)) ? size : (change > 0 ? "+" : "-") + size;
    }
}

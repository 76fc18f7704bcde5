package clockbench.doctor;

import static clockbench.doctor.Remedies.ANOTHER_HOST;
import static clockbench.doctor.Remedies.REBOOT_FOR_TSC;
import static clockbench.doctor.Remedies.UPDATE_FIRMWARE;
import static clockbench.doctor.Remedies.UPDATE_KERNEL;

import clockbench.host.Demotion;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.host.KernelLog;
import clockbench.stats.Figures;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Why the kernel's watchdog demoted tsc, and the cures for that reason alone. */
final class LostTsc {
    /** A healthy machine's counter runs up to about 0.3% off the frequency in the CPU's name. */
    private static final double CALIBRATION_ERROR = 0.004;

    private static final Pattern NOMINAL = Pattern.compile("@ ?(\\d\\.\\d{1,3}) ?GHz");
    private static final String WATCHDOG = "Its watchdog, which checks tsc against a second clock, ";

    private LostTsc() {}

    /** A machine that does not miss tsc has nothing to cure. */
    static Cause cause(Evidence evidence) {
        return new Cause(
                evidence.demotionInWords() + " " + why(evidence),
                evidence.missesTsc() ? reason(evidence.host()).cures() : List.of());
    }

    static String why(Evidence evidence) {
        boolean unaffected = !evidence.missesTsc() && !evidence.under().isEmpty();
        return reason(evidence.host()).sentence()
                + (unaffected
                        ? " This machine keeps time by " + evidence.current().name() + ", so that needs no cure."
                        : "");
    }

    private static Cause reason(Host host) {
        Demotion event = Demotion.on(host);
        if (event.reason().isFalseAlarm()) {
            return new Cause(
                    WATCHDOG
                            + (event.reason() == Demotion.Reason.SLOW_READOUT
                                    ? "gave up because its own reads were slow, as on a large or loaded machine"
                                    : "lost count itself: that clock overflowed or stood still")
                            + ". That was probably a false alarm.",
                    Remedies.KERNEL_WITH_PATIENT_WATCHDOG,
                    Remedies.WATCHDOG_OFF,
                    REBOOT_FOR_TSC);
        }
        return switch (event.reason()) {
            case CPUS_DISAGREED ->
                new Cause(
                        "The CPUs' counters disagree, so time would go back between threads if tsc were used.",
                        UPDATE_FIRMWARE,
                        ANOTHER_HOST,
                        UPDATE_KERNEL);
            case PAUSED ->
                new Cause(
                        WATCHDOG + "saw a gap: that clock counted " + Figures.of(event.watchdogMillis() / 1e3) + " s"
                                + counted(event)
                                + (host.isBareMetal()
                                        ? ". The machine was paused or stalled."
                                        : ". The machine was paused or moved."),
                        REBOOT_FOR_TSC);
            default -> ofWrongCalibration(host).orElseGet(() -> ofDrift(event));
        };
    }

    private static String counted(Demotion event) {
        return event.tscMillis() >= 0 ? ", and tsc " + Figures.of(event.tscMillis() / 1e3) + " s" : "";
    }

    private static Cause ofDrift(Demotion event) {
        if (event.reason() != Demotion.Reason.DRIFTED || !Double.isFinite(event.tscMillis() / event.watchdogMillis())) {
            return new Cause(
                    WATCHDOG + "saw the two disagree. The log does not show which was wrong.",
                    REBOOT_FOR_TSC,
                    UPDATE_FIRMWARE,
                    Remedies.KEEP_THE_WATCHDOG.needing(any -> Double.isNaN(event.tscMillis())),
                    UPDATE_KERNEL,
                    ANOTHER_HOST);
        }
        double error = event.tscMillis() / event.watchdogMillis() - 1;
        return new Cause(
                WATCHDOG + "saw it " + (error < 0 ? "lose " : "gain ") + RateFault.percent(1e6 * error) + ": "
                        + Figures.of(event.tscMillis()) + " ms against " + Figures.of(event.watchdogMillis())
                        + ". A counter that drifts may well do so again.",
                REBOOT_FOR_TSC,
                UPDATE_FIRMWARE,
                ANOTHER_HOST,
                UPDATE_KERNEL);
    }

    private static Optional<Cause> ofWrongCalibration(Host host) {
        Optional<Long> nominal = NOMINAL.matcher(host.get(Fact.CPU))
                .results()
                .map(gigahertz -> Math.round(1000 * Double.parseDouble(gigahertz.group(1))))
                .findFirst();
        double found = KernelLog.detectedMegahertz(host);
        Optional<String> mismatch = nominal.filter(right -> Math.abs(found - right) > CALIBRATION_ERROR * right)
                .map(right -> ": " + Figures.whole(found) + " MHz for a " + right + " MHz part");
        if (!KernelLog.DEMOTED_AT_BOOT.seenOn(host)
                || (mismatch.isEmpty() && !KernelLog.CALIBRATION_FAILED.seenOn(host))) {
            return Optional.empty();
        }
        return Optional.of(new Cause(
                "That was within seconds of the boot, and the kernel had probably measured the counter's frequency wrong"
                        + mismatch.orElse("") + ".",
                Remedies.POWER_CYCLE,
                Remedies.stateFrequency(nominal),
                UPDATE_FIRMWARE));
    }
}

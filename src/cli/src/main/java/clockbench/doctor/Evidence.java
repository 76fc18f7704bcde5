package clockbench.doctor;

import clockbench.host.Clocksources;
import clockbench.host.Host;
import clockbench.probe.Probe;
import clockbench.probe.Probes;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.Source;
import clockbench.stats.Estimate;
import java.util.List;
import java.util.Set;

/**
 * What a diagnosis goes on.
 *
 * @param current the clocksource in use; it has rows only after a run
 * @param others the other clocksources that a sweep measured
 */
public record Evidence(Host host, Source current, List<Source> others) {
    /** No healthy vDSO read costs this much; HPET starts at about three times as much. */
    private static final double SLOW_NANOS = 200;

    /** The cheapest published system call costs 91 ns. */
    private static final double SURELY_FAST_NANOS = 80;

    private static final Set<String> SLOW_DEVICES = Set.of("hpet", "acpi_pm");

    public static Evidence of(Run run) {
        return new Evidence(
                run.host(),
                run.active(),
                run.sources().stream().filter(source -> !source.active()).toList());
    }

    public static Evidence of(Host host, String clocksource, Probes probes) {
        return new Evidence(host, new Source(clocksource, true, probes, List.of()), List.of());
    }

    Probes probes() {
        return current.probes();
    }

    /** Returns what a fine read costs under a source, by JMH where it ran, or NaN. */
    static double fineNanos(Source source) {
        return source.fineRead()
                .map(Row::cost)
                .map(Estimate::value)
                .orElse(source.probes().number(Probe.FINE_NS));
    }

    static boolean wentBack(Source source) {
        return source.probes().number(Probe.BACKWARD_STEPS) > 0;
    }

    boolean entersKernel() {
        return probes().word(Probe.READ_PATH).equals(Probes.SYSCALL);
    }

    /**
     * Old kernels read HPET from the vDSO. Dear is not enough to show that, since on an emulator everything is dear: the
     * read must also outcost a bare system call, or be of a device.
     */
    boolean readsSlowDevice() {
        double nanos = probes().has(Probe.FINE_NS) ? probes().number(Probe.FINE_NS) : fineNanos(current);
        boolean cheaperThanSystemCall = nanos < probes().number(Probe.SYSCALL_NS);
        return nanos >= SLOW_NANOS && (!cheaperThanSystemCall || SLOW_DEVICES.contains(current.name()));
    }

    boolean vdsoIsOff() {
        return probes().word(Probe.COARSE_PATH).equals(Probes.SYSCALL)
                || host.bootArgument("vdso").filter("0"::equals).isPresent();
    }

    Diagnosis.Verdict verdict() {
        if (wentBack(current)) {
            return Diagnosis.Verdict.UNSOUND;
        }
        if (entersKernel() || readsSlowDevice()) {
            return Diagnosis.Verdict.SLOW;
        }
        return probes().has(Probe.READ_PATH) || fineNanos(current) < SURELY_FAST_NANOS
                ? Diagnosis.Verdict.OK
                : Diagnosis.Verdict.UNKNOWN;
    }

    /** Returns words such as " under tsc", or none where the name is unknown. */
    String under() {
        return current.name().equals(Clocksources.UNKNOWN) ? "" : " under " + current.name();
    }
}

package clockbench.doctor;

import static clockbench.doctor.Finding.Severity.NOTE;
import static clockbench.doctor.Finding.Severity.PROBLEM;
import static clockbench.doctor.Finding.Severity.WARNING;

import clockbench.probe.ClockProfile;
import clockbench.probe.Probe;
import clockbench.probe.Probes;
import clockbench.stats.Figures;
import java.util.ArrayList;
import java.util.List;

/** Findings from what was measured. */
final class ProbeFindings {
    /** Two ticks are usual, and 20 ms at the lowest tick rate. A descheduled virtual CPU adds several more. */
    private static final double STALE_NANOS = 250e6;

    /** NTP's steady correction stops at 500 ppm. */
    private static final double SLEW_PPM = 1_000;

    /** The nominal frequency is only a boot-time calibration. */
    private static final double COUNTER_PPM = 10_000;

    private static final double BLUNT_STEP_NANOS = 100_000;

    private final Evidence evidence;
    private final Probes probes;
    private final List<Finding> findings = new ArrayList<>();

    private ProbeFindings(Evidence evidence) {
        this.evidence = evidence;
        this.probes = evidence.probes();
    }

    static List<Finding> of(Evidence evidence) {
        ProbeFindings all = new ProbeFindings(evidence);
        all.order();
        all.speed();
        all.steps();
        all.rates();
        return all.findings;
    }

    private void order() {
        if (Evidence.wentBack(evidence.current())) {
            findings.add(new Finding(
                    "backward-steps",
                    PROBLEM,
                    "The monotonic clock went back " + Figures.whole(probes.number(Probe.BACKWARD_STEPS)) + " times in "
                            + Figures.whole(probes.number(Probe.BACKWARD_READS)) + " reads" + evidence.under()
                            + ", by up to "
                            + Figures.whole(probes.number(Probe.BACKWARD_MAX_NS)) + " ns.",
                    "Durations can come out negative, and time-outs, leases and event order go wrong.",
                    new Remedies(evidence).steps()));
        } else if (probes.number(Probe.CROSS_CPU_READS) == 0) {
            findings.add(Finding.of(
                    "one-cpu",
                    NOTE,
                    "Order between CPUs was not tested.",
                    "CPUs whose counters disagree make time go back between threads.",
                    "Run with two or more CPUs and with the JNI library."));
        }
    }

    private void speed() {
        if (evidence.entersKernel() || evidence.readsSlowDevice()) {
            findings.add(new Finding(
                    "slow-reads",
                    PROBLEM,
                    (evidence.entersKernel()
                                    ? "Every fine read of the time enters the kernel"
                                    : "Fine reads wait on a slow device")
                            + evidence.under() + Diagnosis.atCost(evidence) + ".",
                    "A healthy read costs 20 to 40 ns. Slow ones have taken a third of a database's CPU.",
                    evidence.verdict() == Diagnosis.Verdict.SLOW ? new Remedies(evidence).steps() : List.of()));
        }
        if (evidence.verdict() == Diagnosis.Verdict.UNKNOWN) {
            findings.add(new Finding(
                    "not-measured",
                    WARNING,
                    "The read path was not measured.",
                    "A clocksource's name proves nothing: the same one is fast on one machine and slow on the next.",
                    List.of(new Finding.Step(
                            "Measure on the machine itself, under Linux and with the JNI library:",
                            "clockbench doctor"))));
        }
        if (probes.word(Probe.PATH_METHOD).equals("timing")) {
            findings.add(Finding.of(
                    "path-by-timing",
                    NOTE,
                    "The read path was inferred from timing.",
                    "The exact test needs seccomp and the JNI library, and one of them was refused.",
                    "Confirm with strace -f -c -e trace=clock_gettime on your JVM."));
        }
    }

    private void steps() {
        ClockProfile nanoTime = probes.clocks().get("nanoTime");
        // A slow read cannot see a step finer than its own cost.
        if (nanoTime != null && nanoTime.step() >= Math.max(BLUNT_STEP_NANOS, 10 * probes.number(Probe.FINE_NS))) {
            findings.add(Finding.of(
                    "blunt-step",
                    WARNING,
                    "nanoTime advances in steps of " + Figures.whole(nanoTime.step()) + " ns.",
                    "Shorter intervals measure as zero or as a whole step.",
                    "Use a clocksource other than jiffies."));
        } else if (evidence.current().name().equals("hyperv_clocksource_tsc_page")) {
            findings.add(Finding.of(
                    "100-ns-step",
                    NOTE,
                    "This clocksource steps by 100 ns.",
                    "Successive readings are often equal.",
                    "Time short operations in batches."));
        }
        if (probes.number(Probe.COARSE_LAG_NS) > STALE_NANOS) {
            findings.add(Finding.of(
                    "stale-coarse-clock",
                    WARNING,
                    "The coarse clock lagged by " + Figures.of(probes.number(Probe.COARSE_LAG_NS) / 1e6) + " ms.",
                    "It should lag by about two ticks, so the timekeeping CPU was stalled.",
                    "Check steal time with vmstat 1 before relying on coarse clocks."));
        }
    }

    private void rates() {
        if (Math.abs(probes.number(Probe.RAW_PPM)) > SLEW_PPM) {
            findings.add(Finding.of(
                    "slewing",
                    WARNING,
                    "The monotonic clock is " + Figures.whole(probes.number(Probe.RAW_PPM)) + " ppm off the raw clock.",
                    "A time daemon is slewing it hard, so every duration is off by as much.",
                    "See chronyc tracking or ntpq -p, and measure again once it has settled."));
        } else if (Math.abs(probes.number(Probe.COUNTER_PPM)) > COUNTER_PPM) {
            findings.add(Finding.of(
                    "counter-rate",
                    WARNING,
                    "The monotonic clock is " + Figures.whole(probes.number(Probe.COUNTER_PPM))
                            + " ppm off the CPU's counter.",
                    "The counter is not running at the frequency found at boot, as after a migration.",
                    "Do not switch to a clocksource that reads it directly until a reboot clears this."));
        }
    }
}

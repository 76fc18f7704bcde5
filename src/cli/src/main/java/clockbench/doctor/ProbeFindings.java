package clockbench.doctor;

import static clockbench.doctor.Finding.Severity.NOTE;
import static clockbench.doctor.Finding.Severity.PROBLEM;
import static clockbench.doctor.Finding.Severity.WARNING;
import static clockbench.doctor.Remedy.forAnyone;
import static clockbench.doctor.Remedy.forOperator;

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

    private static final double BLUNT_STEP_NANOS = 100_000;

    /** The most by which the kernel lets a daemon correct the frequency. For more, chrony changes the tick's length. */
    private static final int NTP_LIMIT_PPM = 500;

    private static final String RATE_FIRST = "find out why the rate is wrong before you trust a duration measured here";

    /** The findings that are the verdict itself. */
    static final List<String> VERDICTS = List.of("backward-steps", "slow-reads", "not-measured");

    private final Evidence evidence;
    private final Probes probes;
    private final List<Symptom> findings = new ArrayList<>();

    private ProbeFindings(Evidence evidence) {
        this.evidence = evidence;
        this.probes = evidence.probes();
    }

    static List<Symptom> of(Evidence evidence) {
        ProbeFindings all = new ProbeFindings(evidence);
        all.order();
        all.speed();
        all.steps();
        RateFault.of(all.probes).map(ProbeFindings::rate).ifPresent(all.findings::add);
        all.ntp();
        return all.findings;
    }

    private void order() {
        if (Evidence.wentBack(evidence.current())) {
            findings.add(new Symptom(
                    "backward-steps",
                    PROBLEM,
                    probes.has(Probe.BACKWARD_READS)
                            ? "The monotonic clock went back " + Figures.whole(probes.number(Probe.BACKWARD_STEPS))
                                    + " times in " + Figures.whole(probes.number(Probe.BACKWARD_READS))
                                    + " reads, by up to "
                                    + Figures.whole(probes.number(Probe.BACKWARD_MAX_NS)) + " ns."
                            : "A reading of the time was earlier than the one before it.",
                    "Durations can come out negative, and time-outs, leases and event order go wrong.",
                    Treatment.ofStepsBack(evidence)));
        } else if (probes.number(Probe.CROSS_CPU_READS) == 0) {
            findings.add(new Symptom(
                    "one-cpu",
                    NOTE,
                    "Whether time can go back between CPUs was not tested.",
                    "CPUs whose counters disagree make time go back between threads.",
                    forAnyone("Run with two or more CPUs and with the JNI library.")));
        }
    }

    private void speed() {
        if (evidence.entersKernel() || evidence.readsSlowDevice()) {
            findings.add(new Symptom(
                    "slow-reads",
                    PROBLEM,
                    howSlow() + " " + Cause.sentences(Cause.ofSlowReads(evidence)),
                    "A healthy read costs 20 to 40 ns. Slow ones have taken a third of a database's CPU.",
                    evidence.verdict() == Diagnosis.Verdict.SLOW ? Treatment.ofSlowReads(evidence) : List.of()));
        }
        if (evidence.readsAreCostly()) {
            findings.add(new Symptom(
                    "dear-reads",
                    WARNING,
                    "A read takes several times as long as on a healthy machine.",
                    "A healthy read costs 20 to 40 ns. Firmware, a hypervisor or an emulator probably imitates the counter.",
                    Remedies.COARSE_CLOCKS));
        }
        if (evidence.onlyCoarseReadsEnterKernel()) {
            findings.add(new Symptom(
                    "slow-coarse-reads",
                    WARNING,
                    "The coarse clocks are slower here than the JDK's own.",
                    "Coarse reads enter the kernel, although precise ones do not.",
                    forAnyone("Stay with System.nanoTime() and System.currentTimeMillis().")
                            .inShort("stay with the JDK's clocks")));
        }
        if (evidence.verdict() == Diagnosis.Verdict.UNKNOWN) {
            findings.add(new Symptom(
                    "not-measured",
                    WARNING,
                    "Nothing was measured in a JVM, and a clocksource's name proves nothing.",
                    "The same one is fast on one machine and slow on the next. The probes need Linux and the JNI library.",
                    Question.next(evidence).step(evidence)));
        }
        if (probes.word(Probe.PATH_METHOD).equals("timing")) {
            findings.add(new Symptom(
                    "path-by-timing",
                    NOTE,
                    "The read path was inferred from timing.",
                    "The exact test needs seccomp and the JNI library, and one of them was refused.",
                    Remedies.CONFIRM));
        }
    }

    private String howSlow() {
        if (evidence.entersKernel()) {
            return "Every read of the time is a call into the kernel.";
        }
        if (!evidence.isOnSlowDevice()) {
            return "A read took longer than on any healthy machine.";
        }
        return (evidence.atCost().isEmpty() ? "No read was timed, but " : "Every read waits for a timer chip: ")
                + evidence.current().name() + " is slow everywhere.";
    }

    private void steps() {
        ClockProfile nanoTime = probes.clocks().get("nanoTime");
        // A slow read cannot see a step finer than its own cost.
        if (nanoTime != null && nanoTime.step() >= Math.max(BLUNT_STEP_NANOS, 10 * probes.number(Probe.FINE_NS))) {
            findings.add(new Symptom(
                    "blunt-step",
                    WARNING,
                    "nanoTime has a resolution of only " + Figures.whole(nanoTime.step()) + " ns.",
                    "Shorter intervals measure as zero or as a whole step.",
                    forOperator("Find a finer clocksource among the others on offer:")
                            .by("clockbench-sweep")
                            .needing(Need.UNMEASURED_CLOCKSOURCES),
                    forAnyone("Time short operations in batches.")));
        } else if (evidence.current().name().equals("hyperv_clocksource_tsc_page")) {
            findings.add(new Symptom(
                    "100-ns-step",
                    NOTE,
                    "This clocksource has a resolution of 100 ns.",
                    "Successive readings are often equal.",
                    forAnyone("Time short operations in batches.")));
        }
        if (probes.number(Probe.COARSE_LAG_NS) > STALE_NANOS) {
            findings.add(new Symptom(
                    "stale-coarse-clock",
                    WARNING,
                    "The coarse clock lagged by " + Figures.of(probes.number(Probe.COARSE_LAG_NS) / 1e6) + " ms.",
                    "It should lag by about two ticks, so the timekeeping CPU was stalled.",
                    forAnyone("Check steal time with vmstat 1 before relying on coarse clocks.")));
        }
    }

    private void ntp() {
        double correction = Math.abs(probes.number(Probe.NTP_PPM));
        if (correction >= NTP_LIMIT_PPM - 1) {
            findings.add(new Symptom(
                    "ntp-saturated",
                    WARNING,
                    "The time daemon has to correct the clock's rate by " + RateFault.percent(correction) + ".",
                    "A healthy clock needs well under " + RateFault.percent(NTP_LIMIT_PPM)
                            + ", so the time may drift away or be set in jumps.",
                    forOperator(
                                    "See chronyc tracking or ntpq -p, and make sure that only one daemon sets the time. If the"
                                            + " correction stays there, the clocksource runs at the wrong rate.")
                            .inShort(RATE_FIRST)));
        }
        if (probes.word(Probe.SYNCHRONIZED).equals("false")) {
            findings.add(new Symptom(
                    "not-synchronized",
                    NOTE,
                    "No time service, such as NTP, vouches for this clock, so timestamps may be off.",
                    "That is usual in a sandbox. It is also no fault of the machine's just after a sweep: any switch of"
                            + " clocksource clears this state, until the daemon next writes it.",
                    forOperator("If timestamps matter here, check the daemon with timedatectl or chronyc tracking.")));
        }
    }

    private static Symptom rate(RateFault fault) {
        String off = RateFault.percent(fault.ppm()) + " off.";
        if (fault.slewed()) {
            return new Symptom(
                    "slewing",
                    WARNING,
                    "Durations are " + off,
                    "A time daemon is making the clock run at the wrong rate.",
                    forOperator("See chronyc tracking or ntpq -p, make sure that only one daemon sets the time, and"
                                    + " measure again once it has settled.")
                            .inShort(RATE_FIRST));
        }
        return new Symptom(
                "counter-rate",
                WARNING,
                "Durations may be " + off,
                "The CPU's counter is not running at the frequency found at boot, as after a migration.",
                forOperator("Reboot, so that the kernel finds the frequency again.")
                        .inShort(RATE_FIRST));
    }
}

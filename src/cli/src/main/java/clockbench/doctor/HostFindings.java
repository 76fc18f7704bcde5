package clockbench.doctor;

import static clockbench.doctor.Finding.Severity.NOTE;
import static clockbench.doctor.Finding.Severity.WARNING;

import clockbench.host.Clocksources;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.host.KernelLog;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Findings from what the machine says about itself. */
final class HostFindings {
    private HostFindings() {}

    static List<Finding> of(Evidence evidence) {
        Host host = evidence.host();
        List<Finding> findings = new ArrayList<>();
        Stream.of(KernelLog.values())
                .filter(event -> event.seenOn(host))
                .map(HostFindings::logged)
                .forEach(findings::add);
        if (host.get(Fact.KERNEL_LOG).isEmpty()) {
            findings.add(Finding.of(
                    "log-unreadable",
                    NOTE,
                    "The kernel log could not be read, or has lost its clock lines.",
                    "Whether the watchdog has demoted a clocksource is unknown.",
                    "Look with sudo dmesg | grep -i clocksource."));
        }
        if (evidence.current().name().equals(Clocksources.UNKNOWN)) {
            findings.add(Finding.of(
                    "clocksource-unreadable",
                    NOTE,
                    "The clocksource's name could not be read from /sys.",
                    "Measurements hold without it, but no switch can be advised.",
                    "Run clockbench doctor on the host itself."));
        }
        if (host.has(Fact.BOOT_ARGS, "tsc=reliable") || host.has(Fact.BOOT_ARGS, "tsc=nowatchdog")) {
            findings.add(Finding.of(
                    "watchdog-off",
                    NOTE,
                    "The boot arguments turn the TSC's watchdog off.",
                    "A quiet kernel log then proves nothing.",
                    "Go by the count of backward steps."));
        }
        if (host.get(Fact.TIME_NAMESPACE).equals("private")) {
            findings.add(Finding.of(
                    "time-namespace",
                    NOTE,
                    "This process has a time namespace of its own, as in Docker.",
                    "Its monotonic readings may be offset from the host's.",
                    "Compare nanoTime values only within it."));
        }
        if (evidence.verdict() == Diagnosis.Verdict.OK) {
            alternatives(evidence).ifPresent(findings::add);
        }
        return findings;
    }

    private static Optional<Finding> alternatives(Evidence evidence) {
        SwitchRules rules = new SwitchRules(evidence);
        String current = evidence.current().name();
        Optional<Finding> faster = rules.recommendation()
                .map(target -> new Finding(
                        "faster-source",
                        NOTE,
                        target + " measured clearly faster than " + current + ".",
                        "The gain applies to every read of the time.",
                        new Remedies(evidence).steps()));
        if (faster.isPresent()) {
            return faster;
        }
        if (rules.pinnedOnPurpose()) {
            return Optional.of(Finding.of(
                    "chosen-at-boot",
                    NOTE,
                    current + " was chosen by a boot argument.",
                    "Machines that are migrated or restored from snapshots need it.",
                    "Keep it."));
        }
        boolean worthALook = !current.equals("tsc")
                && evidence.host().has(Fact.OFFERED, "tsc")
                && rules.objection("tsc").isEmpty()
                && rules.measured("tsc").isEmpty();
        return worthALook
                ? Optional.of(Finding.of(
                        "tsc-offered",
                        NOTE,
                        "tsc is offered too.",
                        "It may save a few nanoseconds per read.",
                        "clockbench-sweep shows whether that small gain is worth a change."))
                : Optional.empty();
    }

    private static Finding logged(KernelLog event) {
        return switch (event) {
            case TSC_DEMOTED ->
                Finding.of(
                        "tsc-demoted",
                        WARNING,
                        "The kernel's watchdog found tsc unstable and removed it.",
                        "The kernel fell back to another clocksource, and no write to /sys undoes that.",
                        "Only a reboot brings it back. If it happens again, update the firmware and kernel, or change host.");
            case SOURCE_DEMOTED ->
                Finding.of(
                        "source-demoted",
                        WARNING,
                        "The kernel's watchdog removed a clocksource.",
                        "The kernel may have fallen back to a slower one.",
                        "See which with sudo dmesg | grep -i unstable, then reboot.");
            case TSC_REJECTED ->
                Finding.of(
                        "tsc-rejected",
                        NOTE,
                        "The kernel rejected tsc by its own checks or a boot argument.",
                        "It cannot be used until that cause is gone.",
                        "See the cause with sudo dmesg | grep -i 'TSC unstable'.");
            case HYPERV_CLOCK ->
                Finding.of(
                        "hyperv-clock",
                        NOTE,
                        "The log calls the TSC unstable because this is Hyper-V.",
                        "That line is routine on this hypervisor, not a demotion.",
                        "Nothing.");
            case TIMER_ERRATUM ->
                Finding.of(
                        "timer-erratum",
                        NOTE,
                        "The kernel works around an erratum in the CPU's timer.",
                        "That can close the fast path while the clocksource keeps its name.",
                        "If reads are slow, only another CPU model cures them.");
        };
    }
}

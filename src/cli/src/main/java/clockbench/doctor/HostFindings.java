package clockbench.doctor;

import static clockbench.doctor.Evidence.TSC;
import static clockbench.doctor.Finding.Severity.NOTE;
import static clockbench.doctor.Finding.Severity.PROBLEM;
import static clockbench.doctor.Finding.Severity.WARNING;
import static clockbench.doctor.Remedy.forAnyone;
import static clockbench.doctor.Remedy.forOperator;

import clockbench.doctor.paste.Paste;
import clockbench.host.Clocksources;
import clockbench.host.Demotion;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.host.KernelLog;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Findings from what the machine says about itself. */
final class HostFindings {
    /** The boot arguments that take each clocksource off the list. */
    private static final Map<String, List<String>> DISABLED_BY = Map.of(
            TSC, Evidence.TSC_OFF, "hpet", List.of("hpet=disable", "nohpet"), "kvm-clock", List.of("no-kvmclock"));

    private final Evidence evidence;
    private final Host host;
    private final String current;
    private final List<Symptom> symptoms = new ArrayList<>();

    private HostFindings(Evidence evidence) {
        this.evidence = evidence;
        this.host = evidence.host();
        this.current = evidence.current().name();
    }

    static List<Symptom> of(Evidence evidence) {
        HostFindings all = new HostFindings(evidence);
        evidence.unmetExpectation().ifPresent(all::unexpected);
        Stream.of(KernelLog.values())
                .filter(event -> event.seenOn(all.host))
                .flatMap(event -> all.logged(event).stream())
                .forEach(all.symptoms::add);
        evidence.overruledByTsc().ifPresent(all::forcedTsc);
        if (evidence.paste().isEmpty()) {
            all.unreadable();
        }
        all.blindSpots();
        all.ignoredBootChoice();
        if (evidence.verdict() == Diagnosis.Verdict.OK
                && evidence.unmetExpectation().isEmpty()) {
            all.alternatives();
        }
        return all.symptoms;
    }

    private void unexpected(String expected) {
        String offered = host.get(Fact.OFFERED);
        String why = Cause.ofLostTsc(evidence)
                .filter(cause -> expected.equals(TSC))
                .map(Cause::sentence)
                .orElse(offered.isEmpty() ? "What is on offer is unknown." : "The kernel offers " + offered + ".");
        symptoms.add(new Symptom(
                "unexpected-clocksource",
                PROBLEM,
                evidence.insteadOf(expected),
                why,
                Treatment.ofUnmetExpectation(evidence, expected)));
    }

    /** What could not be read on a machine is not why pasted text lacks it. */
    private void unreadable() {
        if (host.get(Fact.KERNEL_LOG).isEmpty()) {
            symptoms.add(new Symptom(
                    "log-unreadable",
                    NOTE,
                    "The kernel's log could not be read, so any earlier trouble with the clock is unknown. The verdict is on the clock as it is now.",
                    "Reading it often takes root.",
                    forOperator("Look with sudo dmesg | grep -i clocksource.")));
        } else if (host.has(Fact.KERNEL_LOG, KernelLog.PARTIAL)) {
            symptoms.add(new Symptom(
                    "log-partial",
                    NOTE,
                    "The kernel's log no longer reaches back to boot, so trouble with the clock may have scrolled out.",
                    "Lines about switches prove nothing: a sweep writes them too.",
                    Remedies.SEARCH_THE_JOURNAL));
        }
        if (current.equals(Clocksources.UNKNOWN)) {
            symptoms.add(new Symptom(
                    "clocksource-unreadable",
                    NOTE,
                    "The clocksource's name could not be read from /sys.",
                    "The measurements are valid without it, but no switch can be advised.",
                    Remedies.ASK_THE_HOST));
        }
    }

    private void blindSpots() {
        if (!Need.WATCHDOG_ON.isMetBy(evidence)) {
            symptoms.add(new Symptom(
                    "watchdog-off",
                    NOTE,
                    "The boot arguments turn off the kernel's own check of tsc.",
                    "A kernel log without complaints then proves nothing.",
                    forAnyone("Go by the count of backward steps.")));
        }
        if (host.get(Fact.CONTAINER).equals(Paste.GVISOR)) {
            symptoms.add(
                    new Symptom(
                            "gvisor",
                            NOTE,
                            "This is a gVisor sandbox, which keeps time itself and has no clocksource to switch.",
                            "Its kernel version and its log are made up, so only a measurement inside it shows what a read costs."));
        }
        if (host.get(Fact.TIME_NAMESPACE).equals("private")) {
            symptoms.add(new Symptom(
                    "time-namespace",
                    NOTE,
                    "This process has a time namespace of its own, as in Docker.",
                    "Its monotonic readings may be offset from the host's.",
                    forAnyone("Compare nanoTime values only within it.")));
        }
    }

    private void ignoredBootChoice() {
        String chosen = evidence.chosenAtBoot().orElse(current);
        if (chosen.equals(current) || host.get(Fact.OFFERED).isEmpty() || host.has(Fact.OFFERED, chosen)) {
            return;
        }
        List<String> culprits = evidence.bootArguments(DISABLED_BY.getOrDefault(chosen, List.of()));
        symptoms.add(new Symptom(
                "boot-choice-ignored",
                NOTE,
                "The boot argument clocksource=" + chosen + " has no effect"
                        + (culprits.isEmpty() ? "." : ", because of " + String.join(" and ", culprits) + "."),
                "The kernel does not offer " + chosen + ", and so makes its own choice."));
    }

    private void alternatives() {
        SwitchRules rules = new SwitchRules(evidence);
        Optional<String> target = rules.recommendation();
        if (target.isPresent()) {
            symptoms.add(new Symptom(
                    "faster-source",
                    NOTE,
                    target.get() + " measured clearly faster than " + current + ".",
                    "The gain applies to every read of the time.",
                    Remedies.switchTo(target.get(), evidence)));
        } else if (rules.pinnedOnPurpose()) {
            symptoms.add(new Symptom(
                    "chosen-at-boot",
                    NOTE,
                    current + " was chosen by a boot argument, as machines that are restored from snapshots need.",
                    "So do those that are migrated."));
        } else if (evidence.unmeasuredClocksources().contains(TSC)
                && rules.objection(TSC).isEmpty()) {
            symptoms.add(new Symptom(
                    "tsc-offered",
                    NOTE,
                    "tsc is offered too.",
                    "It may save a few nanoseconds per read.",
                    forOperator("clockbench-sweep shows whether that small gain is worth a change.")));
        }
    }

    private Optional<Symptom> logged(KernelLog event) {
        return switch (event) {
            case TSC_DEMOTED -> Optional.of(demotion());
            case SOURCE_DEMOTED ->
                Optional.of(new Symptom(
                        "source-demoted",
                        WARNING,
                        "The kernel has stopped trusting a clocksource.",
                        "The kernel may have fallen back to a slower one, until the next boot.",
                        Remedies.SEARCH_THE_LOG));
            case TSC_REJECTED ->
                Optional.of(new Symptom(
                        "tsc-rejected",
                        NOTE,
                        "The kernel's log says that it rejected tsc.",
                        "It cannot be used until the cause of that is gone.",
                        Remedies.SEARCH_THE_LOG.needing(
                                Need.TSC_ALLOWED_AT_BOOT, seen -> !KernelLog.TSC_UNSYNCHRONIZED.seenOn(seen.host()))));
            // These explain a rejection or a demotion, which has its finding.
            case TSC_UNSYNCHRONIZED, DEMOTED_AT_BOOT, CALIBRATION_FAILED -> Optional.empty();
            case HYPERV_CLOCK ->
                Optional.of(new Symptom(
                        "hyperv-clock",
                        NOTE,
                        "The kernel's log calls tsc unstable, which is routine on Hyper-V and no fault.",
                        "This hypervisor supplies a clocksource of its own."));
            case TIMER_ERRATUM ->
                Optional.of(new Symptom(
                        "timer-erratum",
                        NOTE,
                        "The kernel works around an erratum in the CPU's timer.",
                        "That can close the fast path while the clocksource keeps its name."));
        };
    }

    private Symptom demotion() {
        boolean harmless = evidence.isOnHypervisorsClock()
                && !evidence.missesTsc()
                && Demotion.on(host).reason() == Demotion.Reason.PAUSED;
        if (harmless) {
            return new Symptom(
                    "tsc-demoted",
                    NOTE,
                    evidence.demotionInWords() + " " + LostTsc.why(evidence),
                    "A hypervisor's clock stays right across a pause.");
        }
        Cause cause = Cause.ofLostTsc(evidence).orElseGet(() -> LostTsc.cause(evidence));
        return new Symptom("tsc-demoted", WARNING, evidence.demotionInWords(), LostTsc.why(evidence), cause.cures());
    }

    private void forcedTsc(String safe) {
        symptoms.add(new Symptom(
                "tsc-forced",
                WARNING,
                "tsc was forced, and a live migration can change its rate.",
                "This virtual machine is not promised a steady counter: its CPU lacks the flag nonstop_tsc.",
                forOperator("Unless your provider confirms that the rate survives migration, the safe choice is " + safe
                                + ", which the kernel takes when nothing forces it.")
                        .inShort("go back to " + safe + ", the safe choice, if this machine can be migrated"),
                Remedies.removeBootArgument("clocksource=tsc")));
    }
}

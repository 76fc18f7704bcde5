package clockbench.doctor;

import static clockbench.doctor.Evidence.TSC;
import static clockbench.doctor.Remedies.ANOTHER_CPU;
import static clockbench.doctor.Remedies.ANOTHER_HOST;
import static clockbench.doctor.Remedies.ASK_THE_HOST;
import static clockbench.doctor.Remedies.PLATFORM_WITH_FAST_PATH;
import static clockbench.doctor.Remedies.SEARCH_THE_JOURNAL;
import static clockbench.doctor.Remedies.SEARCH_THE_LOG;
import static clockbench.doctor.Remedies.UPDATE_FIRMWARE;
import static clockbench.doctor.Remedies.UPDATE_KERNEL;
import static clockbench.doctor.Remedies.UPDATE_KERNEL_OR_HYPERVISOR;

import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.host.KernelLog;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Why a machine is not on a fast clock, as far as its facts show, and the cures for that cause alone.
 *
 * @param cures best first; those that do not apply to the machine are dropped later
 */
record Cause(String sentence, List<Remedy> cures) {
    Cause(String sentence, Remedy... cures) {
        this(sentence, List.of(cures));
    }

    /** Returns every cause that would have to go before reads are fast. There is always one. */
    static List<Cause> ofSlowReads(Evidence evidence) {
        Host host = evidence.host();
        if (evidence.hasNoFastPath()) {
            return List.of(ofNoFastPath(host));
        }
        if (KernelLog.TIMER_ERRATUM.seenOn(host)) {
            return List.of(new Cause("The kernel's workaround for a CPU erratum is the cause.", ANOTHER_CPU));
        }
        List<Cause> causes = new ArrayList<>();
        ofPin(evidence).ifPresent(causes::add);
        Optional<Cause> kvmClockOff = ofKvmClockOff(evidence);
        kvmClockOff.ifPresent(causes::add);
        if (kvmClockOff.isEmpty() && evidence.isOnHypervisorsClock()) {
            causes.add(ofHypervisorsClock(evidence));
        }
        if (kvmClockOff.isEmpty() && lacksVirtualBoxClock(evidence)) {
            causes.add(new Cause("VirtualBox is not offering kvm-clock to this guest.", Remedies.VIRTUALBOX_CLOCK));
        }
        // A guest's tsc goes missing when its host's does, so there that is no cause of its own.
        (evidence.isOnHypervisorsClock() ? ofRejectedTsc(evidence) : ofLostTsc(evidence)).ifPresent(causes::add);
        return causes.isEmpty() ? List.of(unexplained()) : causes;
    }

    private static boolean lacksVirtualBoxClock(Evidence evidence) {
        List<String> offered = evidence.host().words(Fact.OFFERED);
        return Need.VIRTUALBOX.isMetBy(evidence) && !offered.isEmpty() && !offered.contains("kvm-clock");
    }

    /** Returns why tsc cannot be chosen on a machine whose CPU has one. */
    static Optional<Cause> ofLostTsc(Evidence evidence) {
        boolean missing = evidence.tscIsMissing() && !evidence.current().name().equals(TSC);
        return ofRejectedTsc(evidence)
                .or(() -> missing ? Optional.of(ofMissingTsc(evidence.host())) : Optional.empty());
    }

    private static Optional<Cause> ofRejectedTsc(Evidence evidence) {
        Host host = evidence.host();
        if (evidence.current().name().equals(TSC)) {
            return Optional.empty();
        }
        List<String> arguments = evidence.bootArguments(Evidence.TSC_OFF);
        if (!arguments.isEmpty()) {
            return Optional.of(bootArguments(arguments, "it makes the kernel reject tsc"));
        }
        if (KernelLog.TSC_UNSYNCHRONIZED.seenOn(host)) {
            String whose = host.isBareMetal() ? " That is the firmware's doing." : "";
            return Optional.of(new Cause(
                    "The CPUs' counters disagreed at boot, so the kernel rejected tsc." + whose,
                    UPDATE_FIRMWARE,
                    ANOTHER_HOST,
                    UPDATE_KERNEL));
        }
        if (KernelLog.TSC_DEMOTED.seenOn(host)) {
            return Optional.of(LostTsc.cause(evidence));
        }
        if (KernelLog.TSC_REJECTED.seenOn(host)) {
            return Optional.of(new Cause(
                    "The kernel rejected tsc by its own checks.", SEARCH_THE_LOG, UPDATE_FIRMWARE, UPDATE_KERNEL));
        }
        return Optional.empty();
    }

    /** KVM opens the fast path only while the host itself keeps time by tsc, and tells a guest nothing when it stops. */
    private static Cause ofHypervisorsClock(Evidence evidence) {
        return evidence.current().name().equals("kvm-clock") && !Need.VIRTUALBOX.isMetBy(evidence)
                ? new Cause(
                        "kvm-clock is fast only while the physical host promises a stable clock. Probably that host is"
                                + " not on tsc itself, which only its owner can change.",
                        Remedies.EXAMINE_THE_HYPERVISOR,
                        ANOTHER_HOST,
                        UPDATE_KERNEL_OR_HYPERVISOR)
                : new Cause("This virtual machine's clock cannot be read directly.", UPDATE_KERNEL_OR_HYPERVISOR);
    }

    private static Cause ofMissingTsc(Host host) {
        String missing = host.has(Fact.OFFERED, TSC)
                ? "tsc is ranked below a slow clocksource"
                : "tsc is missing from the clocksources on offer, although the CPU has it";
        if (host.has(Fact.KERNEL_LOG, KernelLog.QUIET)) {
            return new Cause(missing + ", and the kernel's log does not say why.", UPDATE_FIRMWARE, UPDATE_KERNEL);
        }
        return new Cause(
                missing + ", so the kernel may have stopped trusting it.",
                SEARCH_THE_JOURNAL,
                Remedy.forOperator("If the kernel did mark tsc unstable, only a reboot undoes that.")
                        .inShort("find out where tsc went")
                        .needing(Need.TIME_NEVER_WENT_BACK, Need.MISSES_TSC));
    }

    private static Cause ofNoFastPath(Host host) {
        String coarse = "Even reads that touch no timer do, so no clocksource or coarse clock helps";
        if (host.bootArgument("vdso").filter("0"::equals).isPresent()) {
            return new Cause(
                    coarse + ". The boot argument vdso=0 is the cause: it turns direct reads off.",
                    Remedies.removeBootArgument("vdso=0"));
        }
        return host.get(Fact.BOOT_ARGS).isEmpty()
                ? new Cause(coarse + ", and the boot arguments could not be read.", ASK_THE_HOST)
                : new Cause(coarse + ": this kernel or firmware allows no direct reads.", PLATFORM_WITH_FAST_PATH);
    }

    /** A pin is to blame only where the kernel, left alone, could do better. */
    private static Optional<Cause> ofPin(Evidence evidence) {
        String current = evidence.current().name();
        boolean couldDoBetter = new SwitchRules(evidence).recommendation().isPresent()
                || (evidence.isOnSlowDevice()
                        && (evidence.host().has(Fact.COUNTER_FLAGS, TSC)
                                || KernelLog.TSC_DEMOTED.seenOn(evidence.host())));
        return evidence.chosenAtBoot()
                .filter(chosen -> chosen.equals(current) && couldDoBetter)
                .map(chosen -> bootArguments(List.of("clocksource=" + chosen), "it overrides the kernel's own choice"));
    }

    private static Optional<Cause> ofKvmClockOff(Evidence evidence) {
        boolean onKvmClock = evidence.current().name().equals("kvm-clock");
        List<String> arguments = evidence.bootArguments(List.of(onKvmClock ? "no-kvmclock-vsyscall" : "no-kvmclock"));
        return arguments.isEmpty() || evidence.host().isBareMetal()
                ? Optional.empty()
                : Optional.of(bootArguments(arguments, "it keeps programs from reading kvm-clock directly"));
    }

    private static Cause bootArguments(List<String> arguments, String effect) {
        return new Cause(
                "The boot argument " + String.join(" with ", arguments) + " is the cause: " + effect + ".",
                arguments.stream()
                        .map(argument -> Remedies.removeBootArgument(argument).needing(Need.TIME_NEVER_WENT_BACK))
                        .toList());
    }

    private static Cause unexplained() {
        return new Cause(
                "What is known of the machine does not show why.",
                UPDATE_KERNEL.needing(seen -> Question.ofASwitch(seen).isEmpty()));
    }

    static String sentences(List<Cause> causes) {
        return String.join(" ", causes.stream().map(Cause::sentence).toList());
    }

    static Stream<Remedy> cures(List<Cause> causes) {
        return causes.stream().flatMap(cause -> cause.cures().stream());
    }
}

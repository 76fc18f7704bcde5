package clockbench.doctor;

import static clockbench.doctor.Evidence.TSC;

import clockbench.doctor.paste.Paste;
import clockbench.host.Clocksources;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.host.KernelLog;
import java.util.List;
import java.util.Optional;

/**
 * A fact that is missing, and the one command that gives it.
 *
 * @param likelyCure the clocksource to switch to if the answer is the usual one, or empty
 */
record Question(String about, String command, String likelyCure) {
    private static final String FLAGS = "cat /proc/cmdline; grep -m1 ^flags /proc/cpuinfo";
    private static final String PLATFORM = "grep . /sys/class/dmi/id/{sys_vendor,product_version}";
    private static final String MEASURE = "clockbench doctor";

    /** Returns what stands between a slow machine and a switch, where that is only ignorance and no cause is certain. */
    static Optional<Question> ofASwitch(Evidence evidence) {
        Host host = evidence.host();
        SwitchRules rules = new SwitchRules(evidence);
        if (evidence.verdict() != Diagnosis.Verdict.SLOW
                || evidence.hasNoFastPath()
                || KernelLog.TIMER_ERRATUM.seenOn(host)
                || host.has(Fact.BOOT_ARGS, "no-kvmclock-vsyscall")
                || rules.recommendation().isPresent()) {
            return Optional.empty();
        }
        boolean tscMayHelp = rules.tscMayHelp();
        if (evidence.under().isEmpty() || host.get(Fact.OFFERED).isEmpty()) {
            boolean kvm = host.get(Fact.HYPERVISOR).equals("KVM") && evidence.isOnSlowDevice();
            return Optional.of(names(evidence, tscMayHelp ? TSC : kvm ? "kvm-clock" : ""));
        }
        if (tscMayHelp && (host.get(Fact.COUNTER_FLAGS).isEmpty() || evidence.mayBePinned())) {
            return Optional.of(new Question("whether tsc is safe there", FLAGS, TSC));
        }
        return tscMayHelp
                        && host.has(Fact.OFFERED, "xen")
                        && host.get(Fact.PLATFORM).isEmpty()
                ? Optional.of(new Question("whether this is Amazon EC2, where tsc is safe", PLATFORM, TSC))
                : Optional.empty();
    }

    /** The questions that bear on the verdict come first, then those that bear on the cure. */
    static Question next(Evidence evidence) {
        Host host = evidence.host();
        Optional<Question> ofASwitch = ofASwitch(evidence);
        if (ofASwitch.isPresent()) {
            return ofASwitch.get();
        }
        if (evidence.paste().isPresent() && evidence.under().isEmpty()) {
            return names(evidence, "");
        }
        if (evidence.verdict() == Diagnosis.Verdict.UNKNOWN) {
            boolean tscIsLikely = evidence.isOnXen() && new SwitchRules(evidence).tscMayHelp();
            return new Question("what a read costs", MEASURE, tscIsLikely ? TSC : "");
        }
        if (host.get(Fact.KERNEL_LOG).isEmpty() || host.has(Fact.KERNEL_LOG, KernelLog.PARTIAL)) {
            String log = host.get(Fact.KERNEL_LOG).isEmpty() ? "dmesg" : "journalctl -k -b";
            return new Question(
                    "whether the kernel found fault with a clocksource",
                    "sudo " + log + " | grep -iE 'clocksource|tsc'",
                    "");
        }
        return host.get(Fact.BOOT_ARGS).isEmpty()
                ? new Question("whether a boot argument plays a part", "cat /proc/cmdline", "")
                : new Question("what a read costs in a JVM", MEASURE, "");
    }

    private static Question names(Evidence evidence, String likelyCure) {
        if (evidence.paste().filter(Paste::namesAreUnreadable).isPresent()) {
            return new Question("what a read costs", MEASURE, "");
        }
        String about = evidence.under().isEmpty() ? "which clocksource is in use" : "which clocksources are on offer";
        return new Question(about, Clocksources.COMMAND, likelyCure);
    }

    /** Says what pasted text showed, so that the reader can tell what was not understood. */
    static Symptom finding(Evidence evidence, Paste paste) {
        Question next = next(evidence);
        return new Symptom(
                "pasted-text",
                Finding.Severity.NOTE,
                "Recognised in the pasted text: " + String.join("; ", paste.recognised()) + ".",
                "It does not show " + next.about + ".",
                List.of(next.step(evidence)));
    }

    Remedy step(Evidence evidence) {
        boolean toPaste = evidence.paste().isPresent() && !command.equals(MEASURE);
        return Remedy.forAnyone("To learn " + about + ", run this on that machine"
                        + (toPaste ? ", and add it to the text with its output:" : ":"))
                .by(command);
    }

    /** Returns a sentence for the synopsis. */
    String inShort() {
        return (likelyCure.isEmpty()
                        ? "To learn " + about
                        : "The likely cure is a switch to " + likelyCure + "; to settle it")
                + ", run `" + command + "` on that machine.";
    }
}

package clockbench.doctor;

import clockbench.doctor.Finding.Step;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.host.KernelLog;
import java.util.ArrayList;
import java.util.List;

/** What to do about a slow or unsound clock, step by step. */
record Remedies(Evidence evidence) {
    private static final String CURRENT = "/sys/devices/system/clocksource/clocksource0/current_clocksource";

    static String switchCommand(String target) {
        return "echo " + target + " | sudo tee " + CURRENT;
    }

    List<Step> steps() {
        List<Step> steps = new ArrayList<>(
                new SwitchRules(evidence).recommendation().map(this::switching).orElseGet(this::staying));
        if (evidence.verdict() != Diagnosis.Verdict.UNSOUND) {
            steps.add(new Step(
                    "Confirm on your own JVM for a few seconds (strace slows it); a fast path makes almost no such calls,"
                            + " and perf top -p PID shows no kernel frames under clock_gettime:",
                    "sudo timeout 5 strace -f -c -e trace=clock_gettime -p PID"));
        }
        return steps;
    }

    private List<Step> switching(String target) {
        Host host = evidence.host();
        boolean aws = new SwitchRules(evidence).onEc2() && target.equals("tsc");
        String arguments = "clocksource=" + target + (aws ? " tsc=reliable" : "");
        List<Step> steps = new ArrayList<>();
        steps.add(new Step(
                "Switch to " + target + (aws ? ", which AWS recommends for its Intel and AMD instances" : "")
                        + (host.get(Fact.CONTAINER).matches("docker|podman|kubepods|lxc")
                                ? ", on the container's host"
                                : "")
                        + ", then run clockbench doctor again, since the kernel may refuse silently:",
                switchCommand(target)));
        steps.add(new Step(
                host.bootArgument("clocksource")
                                .filter(pinned -> !pinned.equals(target))
                                .map(pinned -> "The boot argument clocksource=" + pinned
                                        + " is the cause, so that write will not last: replace it. ")
                                .orElse("")
                        + "To keep the switch over a reboot, put " + arguments + " in GRUB_CMDLINE_LINUX in"
                        + " /etc/default/grub and run sudo update-grub, or on Red Hat and Amazon Linux:",
                "sudo grubby --update-kernel=ALL --args='" + arguments + "'"));
        if (target.equals("tsc") && !host.get(Fact.HYPERVISOR).equals(Fact.NONE)) {
            steps.add(Step.of("On a virtual machine, tsc stays right across live migration only if the host keeps its"
                    + " frequency, and a restored snapshot can make it jump. Test both first, if you use them."));
        }
        return steps;
    }

    private List<Step> staying() {
        if (evidence.verdict() == Diagnosis.Verdict.UNSOUND) {
            return List.of(Step.of("No fast clocksource here is known to be sound. Run clockbench-sweep to test the"
                    + " others, remove any boot argument that turns the watchdog off, or move to another host."));
        }
        if (evidence.vdsoIsOff()) {
            return List.of(Step.of("Even coarse reads enter the kernel, so no clocksource or coarse clock helps. Remove"
                    + " vdso=0 from the boot arguments and reboot, or leave the sandbox that hides the vDSO."));
        }
        return List.of(
                Step.of(whyNoSwitch()),
                Step.of(
                        "Meanwhile, where a few milliseconds are precise enough, read a coarse clock, which costs the same"
                                + " under every clocksource: Clocks.coarseWall() and Clocks.coarseMonotonic() (docs/clocks.md)."));
    }

    private String whyNoSwitch() {
        Host host = evidence.host();
        if (KernelLog.TSC_DEMOTED.seenOn(host)) {
            return "No switch helps: only a reboot brings tsc back.";
        }
        if (host.get(Fact.OFFERED).isEmpty()) {
            return "The clocksources on offer could not be read: run clockbench doctor on the host itself.";
        }
        return new SwitchRules(evidence)
                .objection("tsc")
                .filter(why -> host.has(Fact.OFFERED, "tsc")
                        && !evidence.current().name().equals("tsc"))
                .map(why -> "tsc is offered but not recommended: " + why + ".")
                .orElse("No other clocksource here is better (hpet and acpi_pm, where offered, are worse). Look for a"
                        + " kernel or hypervisor update that restores the fast path.");
    }
}

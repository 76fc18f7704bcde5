package clockbench.doctor;

import static clockbench.doctor.Need.BARE_METAL;
import static clockbench.doctor.Need.EC2;
import static clockbench.doctor.Need.FAST_COARSE_READS;
import static clockbench.doctor.Need.NOT_PASTED;
import static clockbench.doctor.Need.TIME_NEVER_WENT_BACK;
import static clockbench.doctor.Need.TSC_ALLOWED_AT_BOOT;
import static clockbench.doctor.Need.UNMEASURED_CLOCKSOURCES;
import static clockbench.doctor.Need.VIRTUAL_MACHINE;
import static clockbench.doctor.Need.WATCHDOG_ON;
import static clockbench.doctor.Need.WSL;
import static clockbench.doctor.Need.not;
import static clockbench.doctor.Remedy.forAnyone;
import static clockbench.doctor.Remedy.forOperator;
import static clockbench.doctor.Remedy.forTenant;

import clockbench.stats.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The cures for a slow or unsound clock, each with what it needs. {@link Cause} says which belong to which cause. */
final class Remedies {
    private static final String CURRENT = "/sys/devices/system/clocksource/clocksource0/current_clocksource";

    static final String CURES = "(docs/cures.md)";

    private static final Remedy TRY_PRELOAD = forTenant(
                    "Try the preload library, which gives the whole JVM precise time at a healthy machine's speed, with no"
                            + " root and no change of code " + CURES + ".")
            .inShort("try the preload library " + CURES)
            .needing(Need.FIT_FOR_PRELOAD, TIME_NEVER_WENT_BACK);

    private static final Remedy JUDGE_WITH_PRELOAD = forTenant(
                    "This environment already loads the preload library, and the clock was measured without it. To judge the"
                            + " JVM with it, add --preload to the gate " + CURES + ".")
            .inShort("keep the preload library, which was off for this measurement (gate --preload measures with it)");

    private static final Remedy PRELOAD_DID_NOT_HELP = forTenant(
            "The preload library did not make these reads fast. Start a JVM with it and with CLOCKBENCH_PRELOAD=verbose,"
                    + " and it says why " + CURES + ".");

    static final Remedy COARSE_CLOCKS = forTenant(
                    "Where time that is a few milliseconds old will do, a coarse clock is cheap: call Clocks.coarseWall()"
                            + " or Clocks.coarseMonotonic() in your own code, or use the agent on a package that you know"
                            + " can bear it " + CURES + ".")
            .inShort("use the coarse clocks where milliseconds will do " + CURES)
            .needing(FAST_COARSE_READS);

    static final Remedy CACHED_CLOCK = forTenant(
                    "Where a millisecond or so is precise enough, let one thread read the time for all the others:"
                            + " Clocks.cached(period) (docs/clocks.md).")
            .inShort("read the time less often")
            .needing(not(FAST_COARSE_READS));

    static final Remedy TOLERATE_STEPS_BACK = forTenant(
            "Make the code tolerate a negative difference between two readings, as with Math.max(0, end - start).");

    static final Remedy REBOOT_FOR_TSC = forOperator("Reboot, and check again: only a reboot brings tsc back.")
            .inShort("reboot to bring tsc back")
            .needing(TSC_ALLOWED_AT_BOOT, TIME_NEVER_WENT_BACK);

    static final Remedy KEEP_THE_WATCHDOG = forOperator(
                    "If it recurs whenever the host sleeps, as on a desktop, the boot argument tsc=reliable keeps tsc. But"
                            + " that gives up the watchdog, so a counter that drifts would go unnoticed. It is not advised"
                            + " while the log does not show that the watchdog was wrong.")
            .needing(VIRTUAL_MACHINE, NOT_PASTED, WATCHDOG_ON, TSC_ALLOWED_AT_BOOT, TIME_NEVER_WENT_BACK);

    static final Remedy KERNEL_WITH_PATIENT_WATCHDOG = forOperator(
                    "Boot a newer kernel, whose watchdog skips a test that it cannot trust instead of blaming tsc.")
            .inShort("boot a newer kernel");

    static final Remedy WATCHDOG_OFF = forOperator(
                    "Or add the boot argument tsc=nowatchdog, and reboot. That gives up the watchdog: should the counter"
                            + " really drift, nothing will notice.")
            .needing(NOT_PASTED, WATCHDOG_ON, TSC_ALLOWED_AT_BOOT, TIME_NEVER_WENT_BACK);

    static final Remedy POWER_CYCLE = forOperator(
                    "Power the machine off and on: a warm reboot may measure wrong again.")
            .inShort("power the machine off and on")
            .needing(TSC_ALLOWED_AT_BOOT, TIME_NEVER_WENT_BACK);

    static final Remedy EXAMINE_THE_HYPERVISOR = forOperator(
                    "Ask whoever runs the physical host to run clockbench doctor there. A guest may need a restart once"
                            + " the host is cured.")
            .inShort("have clockbench doctor run on the physical host");

    static final Remedy VIRTUALBOX_CLOCK = forOperator(
                    "Shut this guest down, and set its paravirtualization interface to KVM, on the computer that runs"
                            + " VirtualBox:")
            .by("VBoxManage modifyvm NAME --paravirtprovider kvm")
            .inShort("set VirtualBox's paravirtualization interface to KVM")
            .needing(TIME_NEVER_WENT_BACK);

    static final Remedy UPDATE_FIRMWARE = forOperator(
                    "Update the firmware (BIOS or UEFI), which sets up the CPUs' counters, and then power the machine"
                            + " off and on.")
            .inShort("update the firmware")
            .needing(BARE_METAL);

    static final Remedy UPDATE_KERNEL = forOperator("Try a newer kernel.").inShort("try a newer kernel");

    static final Remedy UPDATE_KERNEL_OR_HYPERVISOR = forOperator(
                    "Look for a kernel or hypervisor update that lets programs read this clock directly.")
            .inShort("look for a kernel or hypervisor update")
            .needing(not(BARE_METAL));

    static final Remedy ANOTHER_HOST = forOperator("Move this virtual machine to another host.")
            .inShort("move to another host")
            .needing(VIRTUAL_MACHINE);

    static final Remedy ANOTHER_CPU = forOperator("Move to another CPU model: no setting cures an erratum.")
            .inShort("move to another CPU model");

    static final Remedy PLATFORM_WITH_FAST_PATH = forOperator(
                    "Use a kernel and firmware that let programs read the time directly, such as a current 64-bit kernel outside any sandbox.")
            .inShort("use another kernel or firmware");

    static final Remedy SEARCH_THE_JOURNAL = forOperator(
                    "Look for the kernel's words on its clocks in the journal, which may reach back to boot:")
            .by("sudo journalctl -k -b | grep -iE 'clocksource|unstable'");

    static final Remedy SEARCH_THE_LOG =
            forOperator("See the kernel's reason in its log:").by("sudo dmesg | grep -i unstable");

    static final Remedy ASK_THE_HOST = forOperator("Run clockbench doctor on the host itself, where it can see more.")
            .inShort("run clockbench doctor on the host itself");

    static final Remedy SWEEP_BEFORE_SWITCHING = forOperator(
                    "Nothing shows that another clocksource is sound here, so test them all before switching:")
            .by("clockbench-sweep")
            .needing(UNMEASURED_CLOCKSOURCES);

    static final Remedy CONFIRM = forOperator(
                    "Confirm on your own JVM for a few seconds (strace slows it); a healthy machine makes almost no such calls:")
            // Java 8 and 11 read the wall clock with gettimeofday.
            .by("sudo timeout 5 strace -f -c -e trace=clock_gettime,gettimeofday -p PID");

    private Remedies() {}

    /** Returns what a program's owner can do about slow reads, with the cure that changes no behaviour first. */
    static List<Remedy> withoutRoot(Evidence evidence) {
        if (evidence.wasMeasuredWithPreload()) {
            return List.of(PRELOAD_DID_NOT_HELP, COARSE_CLOCKS, CACHED_CLOCK);
        }
        if (!Double.isNaN(evidence.nanosWithPreload())) {
            String cost = "a read took " + Figures.of(evidence.nanosWithPreload()) + " ns";
            return List.of(forTenant("With the preload library " + cost
                            + ", so run your service here only with the library " + CURES + ".")
                    .inShort("take this machine only with the preload library, under which " + cost));
        }
        if (evidence.trial().isEmpty()) {
            return List.of(
                    evidence.preloadInEnvironment() ? JUDGE_WITH_PRELOAD : TRY_PRELOAD, COARSE_CLOCKS, CACHED_CLOCK);
        }
        PreloadTrial trial = evidence.trial().get();
        Optional<String> fault = trial.fault(evidence.probedNanos());
        if (fault.isPresent()) {
            return List.of(
                    forTenant("The preload library was tried here, and is not advised: " + fault.get() + "."),
                    COARSE_CLOCKS);
        }
        if (evidence.preloadInEnvironment()) {
            return List.of(
                    JUDGE_WITH_PRELOAD,
                    forTenant("With the library, " + trial.merits(evidence.probedNanos())
                                    + ". Confirm that it answers in your running service:")
                            .by("clockbench doctor --pid PID"));
        }
        return List.of(forTenant(
                        "Start your JVM with the preload library, which makes its reads fast with no root and no change of code "
                                + CURES + ". Tried here, " + trial.merits(evidence.probedNanos()) + ":")
                .by(trial.command())
                .inShort("start your JVM with the preload library"));
    }

    static Remedy removeBootArgument(String argument) {
        return forOperator("Remove " + argument + " from the boot arguments, and reboot.")
                .inShort("remove " + argument + " from the boot arguments")
                .needing(Need.bootArgument(argument));
    }

    static Remedy stateFrequency(Optional<Long> nominalMegahertz) {
        return forOperator("If it recurs, state the frequency with the boot argument tsc_early_khz="
                        + nominalMegahertz.map(megahertz -> megahertz + "000").orElse("KHZ")
                        + ". After a good boot, dmesg | grep 'tsc: Detected' gives the exact figure, in MHz.")
                .needing(TSC_ALLOWED_AT_BOOT, TIME_NEVER_WENT_BACK);
    }

    /** Says why a clocksource that the machine offers is no way out. */
    static Remedy passOver(String clocksource, String why) {
        return forAnyone(clocksource + " is offered but not recommended: " + why + ".")
                .needing(Need.offered(clocksource));
    }

    /** The target is one that {@link SwitchRules} found safe. */
    static List<Remedy> switchTo(String target, Evidence evidence) {
        boolean tsc = target.equals(Evidence.TSC);
        String argument = "clocksource=" + target;
        String caution = tsc && !BARE_METAL.isMetBy(evidence)
                ? " A live migration or a restored snapshot can make the time jump, so test those first if you use them."
                : "";
        List<Remedy> steps = new ArrayList<>();
        steps.add(forOperator("Switch to " + target
                        + (tsc && EC2.isMetBy(evidence) ? ", which AWS recommends for its Intel and AMD instances" : "")
                        + "." + caution
                        + " A reboot undoes the switch, unless the boot arguments say " + argument
                        + ". Check again afterwards, since the kernel may refuse it silently:")
                .by("echo " + target + " | sudo tee " + CURRENT));
        evidence.chosenAtBoot()
                .filter(chosen -> !chosen.equals(target))
                .ifPresent(chosen -> steps.add(forOperator("That write will not last while the boot arguments say"
                        + " clocksource=" + chosen + ", so replace that argument.")));
        String keep = "To keep the switch over a reboot, put " + argument + " in ";
        Need notYetKept = seen -> seen.chosenAtBoot().filter(target::equals).isEmpty();
        steps.add(forOperator(keep + "GRUB_CMDLINE_LINUX in /etc/default/grub and run sudo update-grub, or on Red Hat"
                        + " and Amazon Linux:")
                .by("sudo grubby --update-kernel=ALL --args='" + argument + "'")
                .needing(notYetKept, not(WSL)));
        steps.add(forOperator(keep + "kernelCommandLine in Windows' .wslconfig file.")
                .needing(notYetKept, WSL));
        return steps.stream().map(step -> step.needing(Need.offered(target))).toList();
    }
}

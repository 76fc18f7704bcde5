package clockbench.doctor;

import clockbench.host.Fact;
import clockbench.host.Host;
import java.util.List;

/** What must be true of a machine for a remedy to make sense on it. */
@FunctionalInterface
interface Need {
    Need BARE_METAL = evidence -> evidence.host().isBareMetal();
    Need VIRTUAL_MACHINE = evidence -> evidence.host().isVirtual();
    Need VIRTUALBOX = evidence -> evidence.host().get(Fact.HYPERVISOR).equals(Host.VIRTUALBOX);
    Need CONTAINER = evidence -> evidence.host().isContainer();
    Need EC2 = evidence -> evidence.host().get(Fact.PLATFORM).equals(Host.EC2);

    /** The Windows Subsystem for Linux has no boot loader. */
    Need WSL = evidence -> evidence.host().get(Fact.KERNEL).contains("microsoft");

    Need FAST_COARSE_READS = evidence -> !evidence.coarseReadsEnterKernel();
    Need UNMEASURED_CLOCKSOURCES =
            evidence -> !evidence.unmeasuredClocksources().isEmpty();
    Need WATCHDOG_ON = evidence -> evidence.bootArguments(Evidence.WATCHDOG_OFF).isEmpty();
    Need TSC_ALLOWED_AT_BOOT =
            evidence -> evidence.bootArguments(Evidence.TSC_OFF).isEmpty();

    /** Whatever brings in a clocksource that was not measured, or silences the kernel's own check, needs this. */
    Need TIME_NEVER_WENT_BACK = evidence -> !evidence.timeWentBack();

    Need MISSES_TSC = Evidence::missesTsc;

    /** Pasted text may lack the very line that would forbid a step, and tests nothing. */
    Need NOT_PASTED = evidence -> evidence.paste().isEmpty();

    /** The preload library is built for these, and leans on the coarse clocks. */
    Need FIT_FOR_PRELOAD = evidence ->
            List.of("", "x86_64", "aarch64").contains(evidence.host().get(Fact.ARCH))
                    && !evidence.coarseReadsEnterKernel();

    boolean isMetBy(Evidence evidence);

    static Need bootArgument(String argument) {
        return evidence -> evidence.host().has(Fact.BOOT_ARGS, argument);
    }

    static Need offered(String clocksource) {
        return evidence -> evidence.host().has(Fact.OFFERED, clocksource)
                || evidence.measured(clocksource).isPresent();
    }

    static Need not(Need need) {
        return evidence -> !need.isMetBy(evidence);
    }
}

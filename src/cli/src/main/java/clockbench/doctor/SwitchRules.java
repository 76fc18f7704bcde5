package clockbench.doctor;

import static clockbench.doctor.Evidence.TSC;

import clockbench.doctor.paste.Paste;
import clockbench.host.Clocksources;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.host.KernelLog;
import clockbench.probe.Probe;
import clockbench.result.Clocksource;
import clockbench.result.Row;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Which clocksource, if any, is worth switching to and safe on this machine. Measurements outrank names. */
record SwitchRules(Evidence evidence) {
    /** A smaller gain per read does not repay the risk of leaving the kernel's choice. */
    static final double WORTHWHILE_NANOS = 15;

    /** Reason enough to advise no switch, but no proof that none would help. */
    static final String SAID_TO_BE_UNSTABLE = "the text calls tsc unstable";

    private static final double WORTHWHILE_RATIO = 0.8;

    /** Clocksources that the hypervisor keeps right across migration, suspend and restore. */
    static final List<String> PARAVIRTUAL = List.of("kvm-clock", "hyperv_clocksource_tsc_page", "xen");

    /** Clocksources that can serve reads from the vDSO, best first. */
    private static final List<String> PROMISING = Stream.concat(
                    Stream.of(TSC, "arch_sys_counter"), PARAVIRTUAL.stream())
            .toList();

    Optional<String> recommendation() {
        Diagnosis.Verdict verdict = evidence.verdict();
        Optional<String> measured = evidence.others().stream()
                .filter(other ->
                        other.fineRead().isPresent() && objection(other.name()).isEmpty())
                .filter(other -> verdict == Diagnosis.Verdict.UNSOUND || gainsEnough(other))
                .min(Comparator.comparingDouble(evidence::fineNanos))
                .map(Clocksource::name);
        return measured.or(() -> verdict == Diagnosis.Verdict.SLOW ? untried() : expected());
    }

    /** For speed, only a clocksource ranked above the current one can help, and none without a vDSO to serve it. */
    private Optional<String> untried() {
        String current = evidence.current().name();
        return PROMISING.stream()
                .takeWhile(name -> !name.equals(current) && !evidence.under().isEmpty() && !evidence.hasNoFastPath())
                .filter(name -> evidence.host().has(Fact.OFFERED, name))
                .filter(name ->
                        evidence.measured(name).flatMap(Clocksource::fineRead).isEmpty())
                .filter(name -> objection(name).isEmpty())
                .findFirst();
    }

    private Optional<String> expected() {
        return evidence.unmetExpectation()
                .filter(name -> !Clocksources.SLOW_DEVICES.contains(name))
                .filter(name -> evidence.host().has(Fact.OFFERED, name)
                        && objection(name).isEmpty());
    }

    boolean gainsEnough(Clocksource other) {
        return gainNanos(other) >= WORTHWHILE_NANOS && costRatio(other) <= WORTHWHILE_RATIO && !withinNoise(other);
    }

    /** Halving the cost is beyond any noise seen, however wide the interval of a sweep with two forks. */
    boolean withinNoise(Clocksource other) {
        return costRatio(other) > 0.5
                && other.fineRead()
                        .map(Row::ratio)
                        .filter(ratio -> ratio.high() < 1)
                        .isEmpty();
    }

    /** On a crowded machine the fastest iteration can be a lucky one, so the paired ratio must show the gain too. */
    private double costRatio(Clocksource other) {
        double ofCosts = evidence.fineNanos(other) / evidence.fineNanos(evidence.current());
        return other.fineRead()
                .map(Row::ratio)
                .map(paired -> Math.max(paired.value(), ofCosts))
                .orElse(ofCosts);
    }

    double gainNanos(Clocksource other) {
        return evidence.fineNanos(evidence.current()) - evidence.fineNanos(other);
    }

    /** Returns why a clocksource must not be recommended, as a clause. */
    Optional<String> objection(String name) {
        // The name goes into a command, and it may have come from somebody's edited file.
        if (!name.matches("\\w[\\w.-]*") || name.equals("tsc-early")) {
            return Optional.of("it is no clocksource to switch to");
        }
        Optional<Clocksource> measured = evidence.measured(name);
        if (measured.filter(Evidence::wentBack).isPresent()) {
            return Optional.of("it was seen to step backwards");
        }
        if (evidence.timeWentBack()
                && measured.filter(other -> other.probes().has(Probe.BACKWARD_STEPS))
                        .isEmpty()) {
            return Optional.of("time went back on this machine, and nothing shows that it is sound");
        }
        if (name.contains("jiffies")) {
            return Optional.of("it advances only once per tick");
        }
        if (pinnedOnPurpose() && !PARAVIRTUAL.contains(name) && evidence.verdict() != Diagnosis.Verdict.UNSOUND) {
            return Optional.of("the boot arguments choose " + evidence.current().name()
                    + ", as machines that are migrated or restored from snapshots need");
        }
        if (name.equals(TSC)) {
            return tscObjection();
        }
        boolean demoted = KernelLog.SOURCE_DEMOTED.seenOn(evidence.host())
                || (PROMISING.contains(name) && evidence.isRatedLast(name));
        return demoted ? Optional.of("the kernel may have marked it unstable") : Optional.empty();
    }

    /** Tells whether nothing that is known speaks against tsc, although what would speak for it may be missing. */
    boolean tscMayHelp() {
        Host host = evidence.host();
        return !evidence.current().name().matches("tsc|arch_.*")
                && (host.get(Fact.OFFERED).isEmpty() || host.has(Fact.OFFERED, TSC))
                && List.of("", "x86_64").contains(host.get(Fact.ARCH))
                && evidence.measured(TSC).isEmpty()
                && !evidence.timeWentBack()
                && !pinnedOnPurpose()
                && tscFault().isEmpty();
    }

    /** Returns the clocksources on offer that were not measured, and that nothing rules out. */
    List<String> untested() {
        return evidence.unmeasuredClocksources().stream()
                .filter(name -> !Clocksources.SLOW_DEVICES.contains(name) && !name.endsWith("_msr"))
                .filter(name -> objection(name).isEmpty())
                .toList();
    }

    boolean pinnedOnPurpose() {
        String current = evidence.current().name();
        return !Need.EC2.isMetBy(evidence)
                && PARAVIRTUAL.contains(current)
                && evidence.chosenAtBoot().filter(current::equals).isPresent();
    }

    private Optional<String> tscFault() {
        if (evidence.isRatedLast(TSC)
                || !Need.TSC_ALLOWED_AT_BOOT.isMetBy(evidence)
                || Stream.of(
                                KernelLog.TSC_DEMOTED,
                                KernelLog.TSC_REJECTED,
                                KernelLog.TSC_UNSYNCHRONIZED,
                                KernelLog.HYPERV_CLOCK)
                        .anyMatch(event -> event.seenOn(evidence.host()))) {
            return Optional.of("the kernel has marked it unstable");
        }
        if (evidence.paste().filter(Paste::callsTscUnstable).isPresent()) {
            return Optional.of(SAID_TO_BE_UNSTABLE);
        }
        return RateFault.of(evidence.probes())
                .filter(fault -> !fault.slewed())
                .map(fault -> "the counter is not running at the frequency found at boot");
    }

    private Optional<String> tscObjection() {
        if (tscFault().isPresent()) {
            return tscFault();
        }
        if (evidence.tscIsSteady()) {
            return Optional.of("the boot arguments are unknown, and may choose another on purpose")
                    .filter(why -> evidence.mayBePinned());
        }
        return Optional.of(
                evidence.host().get(Fact.COUNTER_FLAGS).isEmpty()
                        ? "the CPU's flags are unknown, so nothing shows that it is steady"
                        : "without the CPU flags constant_tsc and nonstop_tsc, nothing shows that it survives migration"
                                + " or suspend; use it only if your provider confirms that it does");
    }
}

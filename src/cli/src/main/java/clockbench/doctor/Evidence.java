package clockbench.doctor;

import clockbench.clock.internal.ReadCost;
import clockbench.doctor.paste.Paste;
import clockbench.host.Clocksources;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.host.KernelLog;
import clockbench.probe.Probe;
import clockbench.probe.Probes;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.Source;
import clockbench.stats.Figures;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What a diagnosis goes on.
 *
 * @param current the clocksource in use; it has rows only after a run
 * @param others the other clocksources that a sweep measured
 * @param expected the clocksource that the user says the machine should be on
 */
public record Evidence(Host host, Source current, List<Source> others, Optional<String> expected) {
    static final String TSC = "tsc";
    static final Set<String> SLOW_DEVICES = Set.of("hpet", "acpi_pm");
    static final List<String> TSC_OFF = List.of("tsc=unstable", "notsc");
    static final List<String> WATCHDOG_OFF = List.of("tsc=reliable", "tsc=nowatchdog");

    /** The most by which the kernel lets NTP correct the clock's rate. */
    static final int NTP_LIMIT_PPM = 500;

    /** A typical cost this far above the quiet one was measured on a shared core. Undisturbed, they are a few percent apart. */
    public static final double SHARED_CORE_RATIO = 1.15;

    public static Evidence of(Run run) {
        return new Evidence(
                run.host(),
                run.active(),
                run.sources().stream().filter(source -> !source.active()).toList(),
                Optional.empty());
    }

    public static Evidence of(Host host, String clocksource, Probes probes) {
        return new Evidence(host, new Source(clocksource, true, probes, List.of()), List.of(), Optional.empty());
    }

    public static Evidence of(Paste paste) {
        Map<Probe, String> path = paste.tracedSystemCalls() ? Map.of(Probe.READ_PATH, Probes.SYSCALL) : Map.of();
        return of(paste.host(), paste.clocksource(), new Probes(path, Map.of(), Map.of()));
    }

    public Evidence expecting(String clocksource) {
        return new Evidence(host, current, others, Optional.of(clocksource));
    }

    Probes probes() {
        return current.probes();
    }

    /** Returns what a fine read costs under a source, or NaN. The quiet cost comes first, since a neighbour inflates the rest. */
    static double fineNanos(Source source) {
        return source.fineRead()
                .map(row -> row.comparableNanos().orElseThrow())
                .orElse(source.probes().number(Probe.FINE_NS));
    }

    static boolean wentBack(Source source) {
        return source.probes().number(Probe.BACKWARD_STEPS) > 0;
    }

    /** Tells whether time went back under any clocksource, which casts doubt on the machine and not on that one alone. */
    boolean timeWentBack() {
        return wentBack(current) || others.stream().anyMatch(Evidence::wentBack);
    }

    Optional<Source> measured(String name) {
        return others.stream().filter(source -> source.name().equals(name)).findFirst();
    }

    /** Returns the other clocksources on offer of which nothing is known. */
    List<String> unmeasuredSources() {
        return host.words(Fact.OFFERED).stream()
                .filter(name -> !name.equals(current.name()) && !name.equals("tsc-early") && !name.contains("jiffies"))
                .filter(name -> measured(name).isEmpty())
                .toList();
    }

    Optional<String> unmetExpectation() {
        return expected.filter(name -> !name.equals(current.name()) || name.equals(Clocksources.UNKNOWN));
    }

    Optional<String> chosenAtBoot() {
        return host.bootArgument("clocksource");
    }

    /** Returns those of the arguments that the kernel was booted with. */
    List<String> bootArguments(List<String> arguments) {
        return arguments.stream()
                .filter(argument -> host.has(Fact.BOOT_ARGS, argument))
                .toList();
    }

    boolean isOnSlowDevice() {
        return SLOW_DEVICES.contains(current.name());
    }

    boolean isOnHypervisorsClock() {
        return SwitchRules.PARAVIRTUAL.contains(current.name())
                || current.name().startsWith("hyperv_");
    }

    /** With a periodic tick a demoted source stays listed, after even jiffies. */
    boolean tscIsRatedLast() {
        List<String> offered = host.words(Fact.OFFERED);
        return offered.contains("jiffies") && offered.indexOf(TSC) > offered.indexOf("jiffies");
    }

    /** Under Hyper-V that is routine, and so does not count. */
    boolean tscIsMissing() {
        return host.has(Fact.COUNTER_FLAGS, TSC)
                && !host.get(Fact.OFFERED).isEmpty()
                && (!host.has(Fact.OFFERED, TSC) || tscIsRatedLast())
                && !host.get(Fact.HYPERVISOR).equals(Host.HYPER_V)
                && !KernelLog.HYPERV_CLOCK.seenOn(host);
    }

    boolean entersKernel() {
        return probes().word(Probe.READ_PATH).equals(Probes.SYSCALL);
    }

    /**
     * Old kernels read HPET from the vDSO. Dear is not enough to show that, since on an emulator everything is dear: the
     * read must also outcost a bare system call, or be of a device. A device is slow unless it was timed and was not.
     */
    boolean readsSlowDevice() {
        double nanos = probedNanos();
        boolean cheaperThanSystemCall = nanos < probes().number(Probe.SYSCALL_NS);
        return isOnSlowDevice()
                ? Double.isNaN(nanos) || nanos >= ReadCost.SLOW_NANOS
                : nanos >= ReadCost.SLOW_NANOS && !cheaperThanSystemCall;
    }

    /** The read beats a system call, and is dear all the same: something emulates the counter. */
    boolean readsAreDear() {
        return verdict() == Diagnosis.Verdict.OK && probedNanos() >= ReadCost.SLOW_NANOS;
    }

    private double probedNanos() {
        return probes().has(Probe.FINE_NS) ? probes().number(Probe.FINE_NS) : fineNanos(current);
    }

    boolean ntpIsAtItsLimit() {
        return Math.abs(probes().number(Probe.NTP_PPM)) >= NTP_LIMIT_PPM - 1;
    }

    /** Old kernels, and those with a periodic tick, go on offering a source that they have marked unstable. */
    String demotionInWords() {
        return current.name().equals(TSC) || host.has(Fact.OFFERED, TSC)
                ? "The kernel's watchdog marked tsc unstable, though this kernel still offers it."
                : "The kernel's watchdog removed tsc.";
    }

    boolean isOnUnstableTsc() {
        return current.name().equals(TSC) && KernelLog.TSC_DEMOTED.seenOn(host);
    }

    /** Tells whether the CPU's flags, or the provider, promise that tsc keeps its rate across migration and suspend. */
    boolean tscIsSteady() {
        // AWS recommends tsc for all its Intel and AMD instances, though Xen hides nonstop_tsc there.
        return Need.EC2.isMetBy(this)
                || host.has(Fact.COUNTER_FLAGS, "tsc_reliable")
                || (host.has(Fact.COUNTER_FLAGS, "constant_tsc")
                        && (host.has(Fact.COUNTER_FLAGS, "nonstop_tsc") || host.isBareMetal()));
    }

    /** Returns the hypervisor's clock, where somebody overruled it with a tsc that nothing promises to be steady. */
    Optional<String> overruledByTsc() {
        if (!current.name().equals(TSC)
                || !host.isVirtual()
                || host.get(Fact.COUNTER_FLAGS).isEmpty()
                || tscIsSteady()) {
            return Optional.empty();
        }
        boolean pinned = chosenAtBoot().filter(TSC::equals).isPresent();
        return host.words(Fact.OFFERED).stream()
                .takeWhile(name -> pinned || !name.equals(TSC))
                .filter(SwitchRules.PARAVIRTUAL::contains)
                .findFirst();
    }

    /** The boot argument counts only where nothing was measured, since not every architecture obeys it. */
    boolean coarseReadsEnterKernel() {
        return probes().has(Probe.COARSE_PATH)
                ? probes().word(Probe.COARSE_PATH).equals(Probes.SYSCALL)
                : !staysInUserSpace(current)
                        && host.bootArgument("vdso").filter("0"::equals).isPresent();
    }

    boolean onlyCoarseReadsEnterKernel() {
        return coarseReadsEnterKernel() && staysInUserSpace(current) && !readsSlowDevice();
    }

    /** Coarse reads never touch the clocksource, so where they enter the kernel too, the vDSO itself is missing. */
    boolean hasNoFastPath() {
        return coarseReadsEnterKernel()
                && !staysInUserSpace(current)
                && others.stream().noneMatch(Evidence::staysInUserSpace);
    }

    private static boolean staysInUserSpace(Source source) {
        return source.probes().word(Probe.READ_PATH).equals(Probes.VDSO);
    }

    Diagnosis.Verdict verdict() {
        if (wentBack(current)) {
            return Diagnosis.Verdict.UNSOUND;
        }
        if (entersKernel() || readsSlowDevice()) {
            return Diagnosis.Verdict.SLOW;
        }
        return probes().has(Probe.READ_PATH) || fineNanos(current) < ReadCost.SURELY_FAST_NANOS
                ? Diagnosis.Verdict.OK
                : Diagnosis.Verdict.UNKNOWN;
    }

    /** Returns words such as " under tsc", or none where the name is unknown. */
    String under() {
        return current.name().equals(Clocksources.UNKNOWN) ? "" : " under " + current.name();
    }

    /** Returns words such as ", at 25.0 ns a read", or none where no read was timed. */
    String atCost() {
        double nanos = fineNanos(current);
        boolean shared = current.fineRead()
                .map(Row::cost)
                .filter(typical -> typical.value() >= SHARED_CORE_RATIO * nanos)
                .isPresent();
        return Double.isNaN(nanos)
                ? ""
                : ", at " + Figures.of(nanos) + " ns a read" + (shared ? " with the core to itself" : "");
    }

    String insteadOf(String wanted) {
        return under().isEmpty()
                ? "The clocksource should be " + wanted + ", and its name could not be read."
                : "The clocksource is " + current.name() + ", not the expected " + wanted + ".";
    }
}

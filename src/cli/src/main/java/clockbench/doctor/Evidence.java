package clockbench.doctor;

import clockbench.clock.internal.ReadCost;
import clockbench.doctor.paste.Paste;
import clockbench.host.Clocksources;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.host.HostReader;
import clockbench.host.KernelLog;
import clockbench.io.TextFile;
import clockbench.judge.RunCosts;
import clockbench.probe.Probe;
import clockbench.probe.Probes;
import clockbench.result.Clocksource;
import clockbench.result.Run;
import clockbench.stats.Figures;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a diagnosis goes on.
 *
 * @param current the clocksource in use; it has rows only after a run
 * @param others the other clocksources that a sweep measured
 * @param costs by clocksource, what a run shows as the cost of a precise read
 * @param expected the clocksource that the user says the machine should be on
 * @param paste where the evidence is pasted text, from which any line may have been cut
 * @param preloadInEnvironment whether the user already loads the preload library, which was off for the measurement
 * @param nanosWithPreload what a read cost in the same JVM under the preload library, where that cured it; otherwise NaN
 */
public record Evidence(
        Host host,
        Clocksource current,
        List<Clocksource> others,
        Map<String, Double> costs,
        Optional<String> expected,
        Optional<Paste> paste,
        Optional<PreloadTrial> trial,
        boolean preloadInEnvironment,
        double nanosWithPreload) {
    static final String TSC = "tsc";
    static final List<String> TSC_OFF = List.of("tsc=unstable", "notsc");
    static final List<String> WATCHDOG_OFF = List.of("tsc=reliable", "tsc=nowatchdog");

    private static Evidence of(Host host, Clocksource current, List<Clocksource> others, Map<String, Double> costs) {
        return new Evidence(
                host, current, others, costs, Optional.empty(), Optional.empty(), Optional.empty(), false, Double.NaN);
    }

    public static Evidence of(Run run) {
        Map<String, Double> costs = new HashMap<>();
        for (Clocksource each : run.clocksources()) {
            each.fineRead()
                    .flatMap(RunCosts.of(run, each)::figure)
                    .ifPresent(cost -> costs.put(each.name(), cost.value()));
        }
        List<Clocksource> others =
                run.clocksources().stream().filter(each -> !each.active()).toList();
        return of(run.host(), run.active(), others, costs);
    }

    public static Evidence of(Host host, String clocksource, Probes probes) {
        return of(host, new Clocksource(clocksource, true, probes, List.of()), List.of(), Map.of());
    }

    public static Evidence of(Paste paste) {
        Clocksource current = new Clocksource(paste.clocksource(), true, paste.probes(), List.of());
        return new Evidence(
                paste.host(),
                current,
                List.of(),
                Map.of(),
                Optional.empty(),
                Optional.of(paste),
                Optional.empty(),
                false,
                Double.NaN);
    }

    /** Reads a snapshot's folder, or pasted text from a file, or from standard input where the name is a dash. */
    public static Evidence read(Path path) {
        if (path.toString().equals("-")) {
            return of(Paste.of(TextFile.STANDARD_INPUT, TextFile.readStandardInput()));
        }
        if (!Files.isDirectory(path)) {
            return of(Paste.of(path.toString(), TextFile.read(path)));
        }
        SnapshotFolder saved = SnapshotFolder.read(path);
        return of(HostReader.read(saved.files()), saved.files().clocksource(), saved.probes());
    }

    public Evidence expecting(String clocksource) {
        return new Evidence(
                host,
                current,
                others,
                costs,
                Optional.of(clocksource),
                paste,
                trial,
                preloadInEnvironment,
                nanosWithPreload);
    }

    public Evidence with(PreloadTrial tried) {
        return new Evidence(
                host,
                current,
                others,
                costs,
                expected,
                paste,
                Optional.of(tried),
                preloadInEnvironment,
                nanosWithPreload);
    }

    /** Makes the advice name {@code --preload}, in place of a cure that the user already has. */
    public Evidence withPreloadInEnvironment() {
        return new Evidence(host, current, others, costs, expected, paste, trial, true, nanosWithPreload);
    }

    /** Takes the other runs of this machine. If one of them shows that the preload library cures it, the advice says so. */
    public Evidence beside(List<Run> runs) {
        double nanos = runs.stream()
                .filter(run -> run.isPreloaded() && run.active().name().equals(current.name()))
                .map(Evidence::of)
                .filter(cured -> cured.verdict() == Diagnosis.Verdict.OK)
                .mapToDouble(cured -> cured.fineNanos(cured.current))
                .findFirst()
                .orElse(Double.NaN);
        return new Evidence(host, current, others, costs, expected, paste, trial, preloadInEnvironment, nanos);
    }

    /** Tells whether reads are slow, and no switch that the reader could make cures that. */
    public boolean callsForPreload() {
        return verdict() == Diagnosis.Verdict.SLOW
                && Need.FIT_FOR_PRELOAD.isMetBy(this)
                && (host.isContainer() || new SwitchRules(this).recommendation().isEmpty());
    }

    Probes probes() {
        return current.probes();
    }

    /** Returns what a precise read costs under a clocksource, or NaN. */
    double fineNanos(Clocksource clocksource) {
        return costs.getOrDefault(clocksource.name(), clocksource.probes().number(Probe.FINE_NS));
    }

    static boolean wentBack(Clocksource clocksource) {
        return clocksource.probes().number(Probe.BACKWARD_STEPS) > 0;
    }

    /** Tells whether time went back under any clocksource, which casts doubt on the machine and not on that one alone. */
    boolean timeWentBack() {
        return wentBack(current) || others.stream().anyMatch(Evidence::wentBack);
    }

    Optional<Clocksource> measured(String name) {
        return others.stream().filter(other -> other.name().equals(name)).findFirst();
    }

    /** Returns the other clocksources on offer of which nothing is known. */
    List<String> unmeasuredClocksources() {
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
        return Clocksources.SLOW_DEVICES.contains(current.name());
    }

    boolean isOnXen() {
        return current.name().equals("xen");
    }

    boolean isOnHypervisorsClock() {
        return SwitchRules.PARAVIRTUAL.contains(current.name())
                || current.name().startsWith("hyperv_");
    }

    /** With a periodic tick a demoted clocksource stays listed. The list is in order of rank, and a sound fast one outranks these. */
    boolean isRatedLast(String clocksource) {
        List<String> offered = host.words(Fact.OFFERED);
        return offered.contains(clocksource)
                && offered.subList(0, offered.indexOf(clocksource)).stream().anyMatch(Clocksources::isLastResort);
    }

    /** A hypervisor's clock stands in for tsc by design, so there its loss changes nothing unless it was asked for. */
    boolean missesTsc() {
        return Clocksources.isLastResort(current.name())
                || Stream.of(Optional.of(current.name()), chosenAtBoot(), expected)
                        .anyMatch(Optional.of(TSC)::equals);
    }

    /** Pasted text may leave out the boot argument that chose the hypervisor's clock on purpose. */
    boolean mayBePinned() {
        return paste.isPresent() && host.get(Fact.BOOT_ARGS).isEmpty() && !isOnSlowDevice() && !Need.EC2.isMetBy(this);
    }

    /** Under Hyper-V that is routine, and so does not count. */
    boolean tscIsMissing() {
        boolean x86 = host.has(Fact.COUNTER_FLAGS, TSC)
                || Clocksources.SLOW_DEVICES.stream().anyMatch(name -> host.has(Fact.OFFERED, name));
        return x86
                && !host.get(Fact.OFFERED).isEmpty()
                && (!host.has(Fact.OFFERED, TSC) || isRatedLast(TSC))
                && !host.get(Fact.HYPERVISOR).equals(Host.HYPER_V)
                && !KernelLog.HYPERV_CLOCK.seenOn(host);
    }

    boolean wasMeasuredWithPreload() {
        return !host.get(Fact.PRELOAD).isEmpty();
    }

    /** Release 1.2.0 stored {@code syscall} for reads that the preload library answered, so there their cost tells. */
    private boolean isSpedUpByPreload() {
        return wasMeasuredWithPreload() && (staysInUserSpace(current) || probedNanos() < ReadCost.SURELY_FAST_NANOS);
    }

    boolean entersKernel() {
        return probes().word(Probe.READ_PATH).equals(Probes.SYSCALL) && !isSpedUpByPreload();
    }

    /**
     * Old kernels read HPET from the vDSO. Cost is not enough to show that, since on an emulator everything is slow: the
     * read must also outcost a bare system call, or be of a device. A device is slow unless it was timed and was not.
     */
    boolean readsSlowDevice() {
        double nanos = probedNanos();
        boolean cheaperThanSystemCall = nanos < probes().number(Probe.SYSCALL_NS);
        return (isOnSlowDevice() && !isSpedUpByPreload())
                ? (Double.isNaN(nanos) || nanos >= ReadCost.SLOW_NANOS)
                : (nanos >= ReadCost.SLOW_NANOS && !cheaperThanSystemCall);
    }

    /** The read beats a system call, and is costly all the same: something emulates the counter. */
    boolean readsAreCostly() {
        return verdict() == Diagnosis.Verdict.OK && probedNanos() >= ReadCost.SLOW_NANOS;
    }

    double probedNanos() {
        return probes().has(Probe.FINE_NS) ? probes().number(Probe.FINE_NS) : fineNanos(current);
    }

    /** Old kernels, and those with a periodic tick, go on offering a clocksource that they have marked unstable. */
    String demotionInWords() {
        if (current.name().equals(TSC)) {
            return "The kernel has marked tsc unstable, and still uses it.";
        }
        return host.has(Fact.OFFERED, TSC)
                ? "The kernel has marked tsc unstable, though it still offers it."
                : "The kernel has stopped trusting tsc.";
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

    private static boolean staysInUserSpace(Clocksource clocksource) {
        return clocksource.probes().word(Probe.READ_PATH).equals(Probes.VDSO);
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
        return Double.isNaN(nanos) ? "" : ", at " + Figures.of(nanos) + " ns a read";
    }

    String insteadOf(String wanted) {
        return under().isEmpty()
                ? "The clocksource should be " + wanted + ", and its name could not be read."
                : "The clocksource is " + current.name() + ", not the expected " + wanted + ".";
    }
}

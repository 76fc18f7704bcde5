package clockbench;

import clockbench.document.Document;
import clockbench.fleet.Sides;
import clockbench.fleet.Standing;
import clockbench.fleet.Standings;
import clockbench.fleet.page.Page;
import clockbench.fleet.page.PageOptions;
import clockbench.gate.BaselineRule;
import clockbench.gate.Gate;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.host.LoadMeter;
import clockbench.io.AtomicFile;
import clockbench.io.TextFile;
import clockbench.judge.Margins;
import clockbench.judge.RunCosts;
import clockbench.probe.ClockProfile;
import clockbench.probe.Probe;
import clockbench.probe.Probes;
import clockbench.result.Clocksource;
import clockbench.result.FastestIteration;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.store.SummaryWriter;
import clockbench.stats.Estimate;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;

/** Canned runs, with numbers that a reader can check by hand. */
public final class Fixtures {
    public static final String HOSTILE = "=1+1|<script>alert(1)</script> & ü {{x}}";
    public static final Path RESOURCES = Path.of("src/test/resources");
    public static final LoadMeter.Load CALM = new LoadMeter.Load(0, 0, 0);

    public static final Host INVARIANT_GUEST = new Host(Map.of(
            Fact.CPU,
            "Test CPU",
            Fact.CPUS,
            "2",
            Fact.JDK,
            "17.0.1",
            Fact.HYPERVISOR,
            "KVM",
            Fact.KERNEL_LOG,
            "quiet",
            Fact.OFFERED,
            "kvm-clock tsc hpet",
            Fact.COUNTER_FLAGS,
            "tsc constant_tsc nonstop_tsc"));

    private Fixtures() {}

    /** Six forks, with an interval of 2% either way. */
    public static Row row(String benchmark, int threads, double nanos) {
        return new Row(benchmark, threads, around(nanos), OptionalInt.of(6), null, "", null, null, null);
    }

    public static Estimate around(double value) {
        return new Estimate(value, value / 1.02, value * 1.02).rounded();
    }

    public static Probes probes(String path, double backwardSteps) {
        return new Probes(
                Map.of(Probe.READ_PATH, path, Probe.COARSE_PATH, "vdso"),
                Map.of(Probe.BACKWARD_STEPS, backwardSteps, Probe.BACKWARD_READS, 1e6),
                Map.of("nanoTime", new ClockProfile(20, 1, 25, 40, 90, 900, 15_000)));
    }

    /** A source whose JDK clocks cost {@code nanos}; {@code activeNanos} is NaN if it is the active one. */
    public static Clocksource clocksource(String name, double nanos, double activeNanos) {
        boolean active = Double.isNaN(activeNanos);
        Estimate ratio = active ? null : around(nanos / activeNanos);
        return new Clocksource(
                name,
                active,
                probes(nanos > 200 ? "syscall" : "vdso", 0),
                List.of(
                        new Row("currentTimeMillis", 1, around(nanos), OptionalInt.of(6), ratio, "", null, null, null),
                        new Row("nanoTime", 1, around(nanos), OptionalInt.of(6), ratio, "", null, null, null),
                        new Row("nanoTime", 2, around(nanos * 1.1), OptionalInt.of(6), ratio, "", null, null, null),
                        new Row("instantNow", 1, around(nanos + 10), OptionalInt.of(6), ratio, "", null, null, null),
                        row("coarseKernelPage", 1, 1.25)));
    }

    public static Run run(String label, Host host, Clocksource... clocksources) {
        return new Run(
                "id-" + TextFile.digest(label + List.of(clocksources)),
                label,
                "2026-01-02T03:04:05Z",
                true,
                host,
                List.of(clocksources),
                List.of(),
                "",
                List.of());
    }

    public static Run run(String label, double nanos) {
        return run(label, INVARIANT_GUEST, clocksource("tsc", nanos, Double.NaN));
    }

    public static Run run(String label, Row... rows) {
        return run(label, INVARIANT_GUEST, new Clocksource("tsc", true, Probes.NONE, List.of(rows)));
    }

    /** A sweep of a machine on kvm-clock. */
    public static Run sweep(String label, double kvmClockNanos, double tscNanos) {
        return run(
                label,
                INVARIANT_GUEST,
                clocksource("kvm-clock", kvmClockNanos, Double.NaN),
                clocksource("tsc", tscNanos, kvmClockNanos));
    }

    /** Takes null to compare every machine with the fastest. */
    public static Document page(List<Run> runs, String baseline) {
        return Page.of(runs, new PageOptions(baseline, Margins.NONE, null));
    }

    public static RunCosts side(Run run) {
        return RunCosts.of(run);
    }

    /** Returns where the one node of a run stands against a baseline. Its verdict is compare's, and its outcome a check's. */
    public static Standing standing(Run base, Run candidate) {
        return standing(List.of(base), candidate, Margins.NONE);
    }

    public static Standing standing(List<Run> base, Run candidate, Margins margins) {
        return Standings.of(new Sides(base, List.of(candidate), List.of()), new Standings.Options(margins, List.of()))
                .nodes()
                .get(0);
    }

    public static Gate gateAgainst(Run base) {
        return new Gate(Map.of(), false, Optional.of(new BaselineRule(List.of(base), List.of(), Margins.NONE)), false);
    }

    public static Gate gateWithLimits(Map<String, Double> maxNanos) {
        return new Gate(maxNanos, false, Optional.empty(), false);
    }

    /** A row that was measured by turns, in four forks that agree to 2%. */
    public static Row measuredRow(String benchmark, int threads, double fastest, double median, double mean) {
        return new Row(
                benchmark,
                threads,
                around(median),
                OptionalInt.of(4),
                null,
                "",
                new FastestIteration(fastest, 0.02, fastest),
                null,
                Estimate.ofShares(mean, 0.02, 0.02));
    }

    /** The empty benchmark, which neighbours slowed so many times. */
    public static Row empty(double inflation) {
        return measuredRow("baseline", 1, 0.5, 0.5 * inflation, 0.5 * inflation);
    }

    /** Returns a run as one node's, on a day of March. */
    public static Run onNode(String node, int day, Run run) {
        return new Run(
                run.id() + "-" + node + "-" + day,
                run.label(),
                "2026-03-%02dT09:00:00Z".formatted(day),
                true,
                run.host().with(Fact.NODE, node),
                run.clocksources(),
                List.of(),
                "",
                List.of());
    }

    public static Path save(Path folder, Run... runs) {
        Path file = folder.resolve(UUID.randomUUID() + ".csv");
        AtomicFile.write(file, SummaryWriter.write(List.of(runs)));
        return file;
    }
}

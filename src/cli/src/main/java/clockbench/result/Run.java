package clockbench.result;

import clockbench.bench.Catalogue;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.jvm.Preload;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The summary of one JVM's measurements: what {@code summary.csv} has under one {@code run}.
 * Exactly one of its clocksources is active.
 *
 * @param jvmBase the id of the run of the first JVM, if several were measured together and this is a later one;
 *     otherwise empty. The rows' JVM ratios are against that run
 * @param wasBusy whether other work or the hypervisor took much of the CPUs while it was measured
 * @param isPlainJmh whether it was read from plain JMH's results, rather than measured by clockbench
 */
public record Run(
        String id,
        String label,
        String started,
        boolean complete,
        Host host,
        List<Clocksource> clocksources,
        List<Warning> warnings,
        String jvmBase,
        List<OtherCell> otherCells,
        boolean wasBusy,
        boolean isPlainJmh) {
    public static final List<String> JDK_CLOCKS = List.of("nanoTime", "currentTimeMillis", "instantNow");

    /** Begins the id of a run that was read from a plain JMH file. */
    public static final String PLAIN_JMH = "jmh-";

    /** Matches the heap and collector that clockbench chooses for its own benchmarks, and its mark for the library. */
    private static final Pattern OUR_OPTIONS = Pattern.compile(
            "^(-Xms16m -Xmx16m -Xmn11m( |$))?(-XX:\\+UseSerialGC( |$))?|" + Pattern.quote(Preload.MARK) + "$");

    public Run {
        label = Labels.printable(label);
        clocksources = List.copyOf(clocksources);
        warnings = List.copyOf(warnings);
        otherCells = List.copyOf(otherCells);
    }

    /** Makes a run whose warnings say whether the machine was busy, and whose id says whether it is plain JMH's. */
    public Run(
            String id,
            String label,
            String started,
            boolean complete,
            Host host,
            List<Clocksource> clocksources,
            List<Warning> warnings,
            String jvmBase,
            List<OtherCell> otherCells) {
        this(
                id,
                label,
                started,
                complete,
                host,
                clocksources,
                warnings,
                jvmBase,
                otherCells,
                Warning.saysBusy(warnings),
                id.startsWith(PLAIN_JMH));
    }

    public Run withBusy(boolean busy) {
        return new Run(
                id, label, started, complete, host, clocksources, warnings, jvmBase, otherCells, busy, isPlainJmh);
    }

    public Run withId(String other) {
        return new Run(
                other,
                label,
                started,
                complete,
                host,
                clocksources,
                warnings,
                jvmBase,
                otherCells,
                wasBusy,
                isPlainJmh);
    }

    /** Returns this run, with the extra cells that another copy of it has added to its own. */
    Run withOtherCellsOf(Run copy) {
        List<OtherCell> both = Stream.concat(otherCells.stream(), copy.otherCells.stream())
                .distinct()
                .toList();
        return new Run(id, label, started, complete, host, clocksources, warnings, jvmBase, both, wasBusy, isPlainJmh);
    }

    /** Returns the warnings. An unfinished run that has none gets one that says so. */
    public List<Warning> doubts() {
        return complete || !warnings.isEmpty() ? warnings : List.of(new Warning.Unfinished());
    }

    /** Returns an id that is the same for all the JVMs that were measured together. */
    public String measurementId() {
        return jvmBase.isEmpty() ? id : jvmBase;
    }

    /** Tells whether the run was measured under the preload library, so that its costs are not the machine's own. */
    public boolean isPreloaded() {
        return !host.get(Fact.PRELOAD).isEmpty();
    }

    /** Tells whether the run measured clockbench's clocks. The empty benchmark does not count: a team's run has it too. */
    public boolean isOfClocks() {
        return active().rows().stream()
                .anyMatch(row -> row.facts().builtIn() && !row.benchmark().equals(Catalogue.EMPTY.method()));
    }

    /** Returns the JVM options that the user gave, or the empty string. Older runs stored them only among all the others. */
    public String givenOptions() {
        String stored = host.get(Fact.GIVEN_JVM_ARGS);
        String given = stored.isEmpty()
                ? OUR_OPTIONS.matcher(host.get(Fact.JVM_ARGS)).replaceAll("").strip()
                : stored;
        return given.equals(Fact.NONE) ? "" : given;
    }

    /** Returns the machine's name, or the empty string where the run has none. */
    public String node() {
        return host.get(Fact.NODE);
    }

    public Clocksource active() {
        return clocksources.stream().filter(Clocksource::active).findFirst().orElseThrow();
    }

    public Optional<Clocksource> clocksource(String name) {
        return clocksources.stream()
                .filter(clocksource -> clocksource.name().equals(name))
                .findFirst();
    }
}

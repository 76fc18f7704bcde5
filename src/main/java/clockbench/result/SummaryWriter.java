package clockbench.result;

import clockbench.host.Fact;
import clockbench.probe.ClockProfile;
import clockbench.probe.Probe;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes {@code summary.csv}, for one run or for many. */
public final class SummaryWriter {
    /** The version comes last and is never empty, so that a row which lost its end shows it. */
    private static final List<String> COLUMNS = Stream.of(
                    Stream.of("run", "label", "clocksource", "active", "benchmark", "threads"),
                    Stream.of("ns_per_op", "ci_low", "ci_high", "forks", "ratio", "ratio_low", "ratio_high", "note"),
                    Stream.of(Probe.values()).map(Probe::column),
                    ClockProfile.KEYS.stream(),
                    Stream.of(Fact.values()).map(Fact::key),
                    Stream.of("started", "complete", "warnings", FormatVersion.KEY))
            .flatMap(Function.identity())
            .toList();

    private SummaryWriter() {}

    public static String write(List<Run> runs) {
        CsvWriter csv = new CsvWriter().row(COLUMNS);
        for (Run run : runs) {
            for (Source source : run.sources()) {
                source.rows().forEach(row -> csv.row(cells(run, source, row)));
            }
        }
        return csv.toString();
    }

    private static List<Object> cells(Run run, Source source, Row row) {
        List<Object> cells = new ArrayList<>(
                List.of(run.id(), run.label(), source.name(), source.active(), row.benchmark(), row.threads()));
        cells.addAll(cells(row.cost()));
        cells.add(row.forks() == 0 ? "" : row.forks());
        cells.addAll(cells(row.ratio()));
        cells.add(row.note());
        for (Probe probe : Probe.values()) {
            cells.add(
                    probe.isNumber()
                            ? compact(source.probes().number(probe))
                            : source.probes().word(probe));
        }
        ClockProfile profile = source.probes().clocks().get(row.benchmark());
        cells.addAll(
                profile == null
                        ? Collections.nCopies(ClockProfile.KEYS.size(), "")
                        : profile.values().stream().map(SummaryWriter::compact).toList());
        Stream.of(Fact.values()).map(run.host()::get).forEach(cells::add);
        cells.addAll(List.of(run.started(), run.complete(), run.warnings(), FormatVersion.CURRENT));
        return cells;
    }

    private static List<Object> cells(@Nullable Estimate estimate) {
        return estimate == null ? List.of("", "", "") : List.of(estimate.value(), estimate.low(), estimate.high());
    }

    private static Object compact(double number) {
        return number == Math.rint(number) ? (Object) (long) number : (Object) number;
    }
}

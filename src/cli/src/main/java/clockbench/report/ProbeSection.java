package clockbench.report;

import clockbench.bench.Catalogue;
import clockbench.doctor.ProbeTables;
import clockbench.document.Block;
import clockbench.document.Column;
import clockbench.probe.ClockProfile;
import clockbench.probe.Probes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What the probes found. */
public final class ProbeSection {
    private ProbeSection() {}

    public static List<Block> of(ReportedRuns fleet) {
        List<ReportedRun.Setting> settings = fleet.settings();
        if (settings.stream().allMatch(setting -> setting.clocksource().probes().equals(Probes.NONE))) {
            return List.of();
        }
        List<Block> blocks = new ArrayList<>(List.of(new Block.Heading("Probes")));
        blocks.add(
                fleet.single()
                        ? ProbeTables.byColumn(
                                settings.stream()
                                        .map(ReportedRun.Setting::clocksourceName)
                                        .toList(),
                                settings.stream()
                                        .map(setting -> setting.clocksource().probes())
                                        .toList())
                        : fleet.table(
                                ProbeTables.FIGURES.entrySet().stream()
                                        .map(figure -> Column.figures(figure.getKey(), figure.getValue()))
                                        .toList(),
                                setting -> Stream.of(setting.clocksource().probes())));
        // A fleet's page shows the one clock that matters most; the CSV has the rest.
        Block.Table tails = fleet.table(
                ProbeTables.profileColumns(),
                setting -> reads(setting.clocksource().probes())
                        .filter(clock -> fleet.single() || clock.getKey().equals("nanoTime")));
        if (!tails.isEmpty()) {
            blocks.addAll(List.of(new Block.Heading(ProbeTables.PROFILE_TITLE), tails));
        }
        return blocks;
    }

    /** A wait has no step, and its tail stands beside its cost. */
    private static Stream<Map.Entry<String, ClockProfile>> reads(Probes probes) {
        return probes.clocks().entrySet().stream().filter(clock -> !Catalogue.is(Catalogue.Kind.WAIT, clock.getKey()));
    }
}

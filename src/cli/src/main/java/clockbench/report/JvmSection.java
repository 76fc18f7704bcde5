package clockbench.report;

import clockbench.doctor.DoctorReport;
import clockbench.document.Block;
import clockbench.document.Cell;
import clockbench.document.Column;
import clockbench.host.Fact;
import clockbench.result.Row;
import clockbench.result.Run;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** JVMs that were measured together, each against the first. */
public final class JvmSection {
    private JvmSection() {}

    /** Gives a table for each run among these that other JVMs were paired with. */
    public static List<Block> of(List<Run> runs) {
        Map<String, List<Run>> paired =
                runs.stream().filter(run -> !run.jvmBase().isEmpty()).collect(Collectors.groupingBy(Run::jvmBase));
        List<Block> blocks = new ArrayList<>();
        for (Run first : runs) {
            if (paired.containsKey(first.id())) {
                blocks.add(new Block.Heading("JVMs on " + first.label()));
                blocks.add(table(named(ReportedRuns.concat(List.of(first), paired.get(first.id()))), true));
                blocks.add(new Block.Paragraph(SweepTable.PAIRED));
            }
        }
        return blocks;
    }

    /** Names each JVM by its version. The build's number and the vendor's suffix would only widen a table. */
    static ReportedRuns named(List<Run> jvms) {
        Map<String, Integer> uses = new HashMap<>();
        List<ReportedRun> named = new ArrayList<>();
        for (Run jvm : jvms) {
            String name = "JDK " + version(jvm);
            int use = uses.merge(name, 1, Integer::sum);
            named.add(ReportedRun.of(name + (use == 1 ? "" : " (" + use + ")"), jvm, jvms));
        }
        return new ReportedRuns(named);
    }

    static String version(Run jvm) {
        return DoctorReport.orUnknown(jvm.host().get(Fact.JDK).replaceFirst("[-+].*", ""))
                + (jvm.isPreloaded() ? " with preload" : "");
    }

    /** Without intervals, it is narrow enough for a terminal. */
    static Block.Table table(ReportedRuns jvms, boolean withIntervals) {
        ReportedRun first = jvms.all().get(0);
        List<Column<ReportedRuns.Line>> columns = new ArrayList<>(List.of(
                Column.words("Clocksource", line -> line.setting().clocksourceName()),
                Column.words("ns per " + jvms.unit(), line -> jvms.name(line.task()))));
        for (ReportedRun jvm : jvms.all()) {
            Map<String, ReportedRun.Setting> settings = jvm.settings()
                    .collect(Collectors.toMap(setting -> setting.clocksource().name(), setting -> setting));
            Function<ReportedRuns.Line, Optional<ReportedRun.Setting>> own = line -> Optional.ofNullable(
                    settings.get(line.setting().clocksource().name()));
            columns.add(Column.figureCells(
                    jvm.name(),
                    line -> own.apply(line)
                            .map(setting -> withIntervals
                                    ? setting.cell(line.task())
                                    : SweepTable.costAnd(setting, line.task(), Row::jvmRatio))
                            .orElse(Cell.of("skipped"))));
            if (withIntervals && !jvm.run().jvmBase().isEmpty()) {
                columns.add(Column.figureCells(
                        "vs " + first.name(),
                        line -> SweepTable.ratio(own.apply(line)
                                .flatMap(setting -> setting.row(line.task()))
                                .map(Row::jvmRatio))));
            }
        }
        return Column.table(
                columns,
                first.settings()
                        .flatMap(setting ->
                                setting.costs().keySet().stream().map(task -> new ReportedRuns.Line(setting, task)))
                        .toList());
    }
}

package clockbench.report;

import clockbench.csv.CsvWriter;
import clockbench.judge.Verdict;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.stats.Estimate;
import clockbench.stats.Figures;
import java.util.List;
import java.util.function.Function;

/** The figures as a report shows them, for a person with a spreadsheet. Nothing reads it back. */
public final class CostsCsv {
    private final CsvWriter csv = new CsvWriter()
            .row(List.of(
                    "label",
                    "node",
                    "jdk",
                    "clocksource",
                    "benchmark",
                    "threads",
                    "cost_ns",
                    "low_ns",
                    "high_ns",
                    "against",
                    "ratio",
                    "verdict"));

    /**
     * How a row stands beside another.
     *
     * @param ratio NaN where it was compared with nothing
     */
    public record Beside(String against, double ratio, String verdict) {
        public static final Beside NOTHING = new Beside("", Double.NaN, "");
    }

    /** Adds each of a setting's rows, skipped ones too. */
    public void add(ReportedRun.Setting setting, Function<Row, Beside> compare) {
        Run run = setting.reported().run();
        setting.costs().forEach((task, measured) -> {
            Row row = measured.row();
            Estimate cost = measured.nanos();
            Beside beside = compare.apply(row);
            csv.row(List.of(
                    run.label(),
                    run.node(),
                    JvmSection.version(run),
                    setting.clocksource().name(),
                    task.benchmark(),
                    task.threads(),
                    shown(cost.value()),
                    shown(cost.low()),
                    shown(cost.high()),
                    beside.against(),
                    shown(beside.ratio()),
                    row.cost() == null ? "skipped" : beside.verdict()));
        });
    }

    private static String shown(double number) {
        return Double.isFinite(number) ? Figures.of(number) : "";
    }

    /** In one measurement, a later JVM stands beside the first, and a clocksource beside the one in use. */
    static String of(ReportedRuns jvms) {
        CostsCsv costs = new CostsCsv();
        for (ReportedRun.Setting setting : jvms.settings()) {
            ReportedRun jvm = setting.reported();
            costs.add(setting, row -> {
                if (row.jvmRatio() != null) {
                    return paired(jvms.all().get(0).name(), row.jvmRatio());
                }
                if (row.ratio() != null) {
                    return paired(jvm.run().active().name(), row.ratio());
                }
                return setting.clocksource().active() && Run.JDK_CLOCKS.contains(row.benchmark())
                        ? new Beside("", Double.NaN, jvm.diagnosis().verdict().word())
                        : Beside.NOTHING;
            });
        }
        return costs.toString();
    }

    private static Beside paired(String against, Estimate ratio) {
        Verdict marked = ratio.value() > 1 ? Verdict.SLOWER : Verdict.FASTER;
        return new Beside(against, ratio.value(), ratio.isMarked() ? marked.word() : "no difference shown");
    }

    @Override
    public String toString() {
        return csv.toString();
    }
}

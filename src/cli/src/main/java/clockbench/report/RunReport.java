package clockbench.report;

import clockbench.bench.Catalogue;
import clockbench.doctor.Brief;
import clockbench.doctor.Diagnosis;
import clockbench.doctor.DoctorReport;
import clockbench.doctor.Finding;
import clockbench.document.Block;
import clockbench.document.Column;
import clockbench.document.Document;
import clockbench.host.Clocksources;
import clockbench.host.Fact;
import clockbench.judge.RunCosts;
import clockbench.result.Clocksource;
import clockbench.result.Labels;
import clockbench.result.Row;
import clockbench.result.Run;
import clockbench.result.Warning;
import clockbench.stats.Figures;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What is said of one measurement: a run, and those of any other JVMs that were measured together with its own. */
public final class RunReport {
    private static final String MEDIANS =
            "Each JMH fork counts as one sample, at its median iteration. A median is the geometric mean of the forks."
                    + " Medians, means and paired ratios have 95% intervals.";
    private static final String COSTS =
            "A clock's cost is its fastest iteration, unless it was slowed by more than other work on the machine explains;"
                    + " the empty benchmark shows what that work did. Other code costs its mean, pauses included. A cost's range allows for that work as well as for chance.";
    private static final String PAIRS =
            "Forks stay alive and alternate iterations of a few milliseconds under each clocksource. An iteration"
                    + " counts only if the kernel reported its clocksource both before and after it.";

    private final Run run;
    private final ReportedRuns first;
    private final ReportedRuns jvms;

    /** Takes runs for which {@link #isOne} holds. */
    public RunReport(List<Run> runs) {
        List<Run> ordered = runs.stream()
                .sorted(Comparator.comparing(one -> !one.jvmBase().isEmpty()))
                .toList();
        run = ordered.get(0);
        first = new ReportedRuns(List.of(ReportedRun.of(run.label(), run, ordered)));
        jvms = JvmSection.named(ordered);
    }

    /** Tells whether the runs are all of one measurement. */
    public static boolean isOne(List<Run> runs) {
        return runs.stream()
                        .map(one -> List.of(one.measurementId(), one.label()))
                        .distinct()
                        .count()
                == 1;
    }

    /** Gives the first screen: the verdict, with a problem's cause and first remedy, and one table. */
    public Document brief() {
        List<Block> blocks = new ArrayList<>(verdict(Brief.blocks(gravest().diagnosis())));
        blocks.add(jvms.single() ? new SweepTable(first).brief() : JvmSection.table(jvms, false));
        blocks.add(new Block.Paragraph(key()));
        blocks.add(notes());
        return new Document("", blocks);
    }

    public Document full() {
        SweepTable table = new SweepTable(first);
        List<Block> blocks =
                new ArrayList<>(verdict(List.of(DoctorReport.verdict(gravest().diagnosis()))));
        blocks.addAll(whatToDo());
        blocks.add(new Block.Heading("Nanoseconds per " + first.unit()));
        blocks.addAll(table.full());
        blocks.add(notes());
        blocks.add(new Block.Charts(CostChart.ofBenchmarks(first)));
        blocks.addAll(JvmSection.of(jvms.runs()));
        blocks.addAll(table.otherCosts());
        blocks.addAll(ScalingSection.of(first));
        blocks.addAll(ProbeSection.of(first));
        blocks.add(new Block.Heading("Machine"));
        blocks.add(DoctorReport.facts(run.host()));
        if (!jvms.single()) {
            blocks.add(Column.table(
                    Stream.of(Fact.JDK, Fact.JVM_ARGS, Fact.BLACKHOLE)
                            .map(fact -> Column.words(
                                    fact.title(), (Run jvm) -> jvm.host().get(fact)))
                            .toList(),
                    jvms.runs()));
        }
        if (!run.started().isEmpty()) {
            blocks.add(new Block.Paragraph("Measured at " + run.started() + "."));
        }
        blocks.addAll(method(List.of(run)));
        return new Document(first.subject() + " on " + run.label(), blocks);
    }

    /** Gives the text of {@code costs.csv}. */
    public String costs() {
        return CostsCsv.of(jvms);
    }

    /** The verdict is on the machine as it is, so a JVM under the preload library has no say in it. */
    private ReportedRun gravest() {
        return Collections.max(
                jvms.all(),
                Comparator.comparing((ReportedRun jvm) -> !jvm.run().isPreloaded())
                        .thenComparingInt(ReportedRun::gravity));
    }

    /** Says which JVM the doctor's words are about, where that matters, and adds the run's doubts. */
    private List<Block> verdict(List<Block> doctors) {
        List<Block> blocks = new ArrayList<>(doctors);
        ReportedRun judged = gravest();
        if (judged.run().isPreloaded()) {
            blocks.add(
                    0,
                    new Block.Callout(
                            "unknown",
                            "This is not the bare machine:",
                            "its JVM was measured with clockbench's preload library."));
        }
        List<String> lines = new ArrayList<>();
        jvms.all().stream()
                .filter(jvm -> jvm.gravity() < judged.gravity() && !jvm.run().isPreloaded())
                .forEach(jvm -> lines.add("That is the verdict on " + judged.name() + ". On " + jvm.name() + " it is "
                        + jvm.diagnosis().verdict().word() + "."));
        lines.addAll(underPreload());
        // JVMs that were measured together share most of their doubts, which are given once.
        String shared = Warning.paragraph(run.doubts());
        for (ReportedRun jvm : jvms.all()) {
            String own = Warning.paragraph(jvm.run().doubts());
            if (!own.isEmpty()) {
                lines.add(own.equals(shared) ? own : jvm.name() + ": " + own);
            }
        }
        blocks.add(new Block.Bullets(lines.stream().distinct().toList()));
        return blocks;
    }

    /** Says what the library did to the main row, beside the first JVM. */
    private List<String> underPreload() {
        Optional<Row> main = run.active().mainRow();
        return jvms.settings().stream()
                .filter(setting -> setting.clocksource().active()
                        && setting.reported().run().isPreloaded()
                        && !jvms.single())
                .flatMap(setting -> main
                        .flatMap(row -> RunCosts.of(run)
                                .figure(row)
                                .flatMap(bare -> setting.figure(row.task())
                                        .map(with -> jvms.name(row.task()) + " took " + Figures.of(with.value())
                                                + " ns on " + setting.reported().name() + ", against "
                                                + Figures.of(bare.value()) + " ns on "
                                                + jvms.all().get(0).name()
                                                + " without the library (docs/cures.md).")))
                        .stream())
                .toList();
    }

    private Block notes() {
        return new Block.Bullets(Stream.concat(jvms.skipped(), first.rowNotes()).toList());
    }

    private String key() {
        List<String> parts = new ArrayList<>();
        if (!run.active().name().equals(Clocksources.UNKNOWN)) {
            parts.add(Labels.listed(
                            run.clocksources().stream().map(Clocksource::name).toList(), Integer.MAX_VALUE)
                    + (run.clocksources().size() == 1 ? " is the clocksource: the timer" : " are clocksources: timers")
                    + " that Linux reads the time from.");
        }
        parts.add(jvms.settings().size() == 1 ? "Brackets hold the range in which a cost may lie." : SweepTable.PAIRED);
        if (first.tasks().stream().anyMatch(task -> Catalogue.is(Catalogue.Kind.COARSE, task.benchmark()))) {
            parts.add("The coarse rows are optional clocks that tick every few milliseconds.");
        }
        return String.join(" ", parts);
    }

    public static List<Block> method(List<Run> runs) {
        return List.of(
                new Block.Heading("Method"),
                new Block.Bullets(
                        runs.stream().allMatch(Run::isPlainJmh) ? List.of(MEDIANS) : List.of(COSTS, MEDIANS, PAIRS)));
    }

    /** A healthy machine gets nothing here, and the library's clocks come after every cure that changes no behaviour. */
    private List<Block> whatToDo() {
        Diagnosis diagnosis = gravest().diagnosis();
        List<Block> blocks = new ArrayList<>(List.of(new Block.Heading("What to do")));
        diagnosis.findings().stream()
                .filter(finding -> finding.severity() != Finding.Severity.NOTE
                        || finding.id().equals("faster-source"))
                .forEach(finding -> blocks.addAll(DoctorReport.finding(finding)));
        if (diagnosis.verdict() == Diagnosis.Verdict.SLOW && diagnosis.switchTo() == null) {
            blocks.addAll(LibraryAdvice.of(run));
        }
        return blocks;
    }
}

package clockbench.report;

import clockbench.doctor.Diagnosis;
import clockbench.doctor.DoctorReport;
import clockbench.doctor.Finding;
import clockbench.document.Block;
import clockbench.document.Column;
import clockbench.document.Document;
import clockbench.host.Fact;
import clockbench.result.Run;
import clockbench.result.Warning;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The report of one measurement: its verdict, its tables and its remedy. */
public final class RunReport {
    private static final String SAMPLES =
            "Each sample is one JMH fork, valued at its median turn. A cost is the geometric mean of the forks, with a"
                    + " 95% t interval on their logarithms.";
    private static final String ROUNDS =
            "Forks stay alive and take turns of a few milliseconds under each clocksource, so ratios are paired. A turn counts only"
                    + " if the kernel reported its clocksource both before and after it. A quiet cost comes from the fastest turns. The row baseline is an empty benchmark, which shows what other work on the machine did.";

    private RunReport() {}

    public static Document of(Run run, List<Run> otherJvms) {
        Machine first = Machine.of(run.label(), run);
        Machines fleet = new Machines(List.of(first));
        List<Machine> others = otherJvms.stream()
                .map(other ->
                        Machine.of("JDK " + DoctorReport.orUnknown(other.host().get(Fact.JDK)), other))
                .toList();
        List<Machine> worse = others.stream()
                .filter(other -> other.gravity() > first.gravity())
                .toList();
        List<Block> blocks = new ArrayList<>();
        worse.forEach(other -> blocks.add(verdictOn(other)));
        blocks.add(
                worse.isEmpty()
                        ? DoctorReport.verdict(first.diagnosis())
                        : verdictOn(Machine.of(
                                "JDK " + DoctorReport.orUnknown(run.host().get(Fact.JDK)), run)));
        blocks.add(new Block.Bullets(warnings(run, others)));
        blocks.addAll(CostSection.of(fleet));
        blocks.addAll(JvmSection.of(Machines.concat(List.of(run), otherJvms)));
        blocks.add(new Block.Bullets(others.stream()
                .flatMap(other -> other.run().sources().stream()
                        .flatMap(source -> CostSection.skipped(source, other.name() + ", " + source.name())))
                .toList()));
        blocks.addAll(LibraryAdvice.of(run));
        blocks.addAll(ScalingSection.of(fleet));
        blocks.addAll(ProbeSection.of(fleet));
        blocks.add(new Block.Heading("Machine"));
        blocks.add(DoctorReport.facts(run.host()));
        if (!others.isEmpty()) {
            blocks.add(Column.table(
                    Stream.of(Fact.JDK, Fact.JVM_ARGS, Fact.BLACKHOLE)
                            .map(fact -> Column.words(
                                    fact.title(), (Run jvm) -> jvm.host().get(fact)))
                            .toList(),
                    Machines.concat(List.of(run), otherJvms)));
        }
        if (!run.started().isEmpty()) {
            blocks.add(new Block.Paragraph("Measured at " + run.started() + "."));
        }
        blocks.addAll(method(List.of(run)));
        blocks.addAll(whatToDo(
                worse.stream().max(Comparator.comparingInt(Machine::gravity)).orElse(first)));
        return new Document(fleet.subject() + " on " + first.name(), blocks);
    }

    private static Block verdictOn(Machine jvm) {
        Diagnosis diagnosis = jvm.diagnosis();
        String word = diagnosis.verdict().word();
        return new Block.Callout(
                word, "Verdict on " + jvm.name() + ": " + word + ".", diagnosis.seen() + " " + diagnosis.advice());
    }

    /** JVMs that took turns share most of their doubts, which are given once. */
    private static List<String> warnings(Run run, List<Machine> others) {
        String shared = Warning.paragraph(run.doubts());
        List<String> lines = new ArrayList<>(shared.isEmpty() ? List.of() : List.of(shared));
        for (Machine other : others) {
            String own = Warning.paragraph(other.run().doubts());
            if (!own.isEmpty() && !own.equals(shared)) {
                lines.add(other.name() + ": " + own);
            }
        }
        return lines;
    }

    public static List<Block> method(List<Run> runs) {
        return List.of(
                new Block.Heading("Method"),
                new Block.Bullets(
                        runs.stream().allMatch(Run::isPlainJmh) ? List.of(SAMPLES) : List.of(SAMPLES, ROUNDS)));
    }

    private static List<Block> whatToDo(Machine machine) {
        List<Block> blocks = new ArrayList<>(List.of(new Block.Heading("What to do")));
        machine.diagnosis().findings().stream()
                .filter(finding -> finding.severity() != Finding.Severity.NOTE
                        || finding.id().equals("faster-source"))
                .forEach(finding -> blocks.addAll(DoctorReport.finding(finding)));
        blocks.add(new Block.Paragraph(machine.diagnosis().advice()));
        return blocks;
    }
}

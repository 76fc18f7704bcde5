package clockbench.fleet.page;

import clockbench.doctor.Diagnosis;
import clockbench.doctor.DoctorReport;
import clockbench.doctor.Evidence;
import clockbench.document.Block;
import clockbench.document.Cell;
import clockbench.document.Column;
import clockbench.document.Document;
import clockbench.fleet.DatedRun;
import clockbench.fleet.Standing;
import clockbench.fleet.Standings;
import clockbench.host.Fact;
import clockbench.judge.RunCosts;
import clockbench.report.JvmSection;
import clockbench.report.ProbeSection;
import clockbench.report.ReportedRun;
import clockbench.report.ReportedRuns;
import clockbench.report.RunReport;
import clockbench.report.ScalingSection;
import clockbench.result.Run;
import clockbench.result.Warning;
import clockbench.stats.Figures;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The document about many runs: which machine to take, then the latest runs in detail, then the older ones. */
final class FleetReport {
    private static final List<Fact> FACTS = List.of(
            Fact.INSTANCE_TYPE,
            Fact.CPU,
            Fact.CPUS,
            Fact.ARCH,
            Fact.HYPERVISOR,
            Fact.KERNEL,
            Fact.JDK,
            Fact.JVM_ARGS,
            Fact.BLACKHOLE,
            Fact.TOOL_VERSION);

    private FleetReport() {}

    static Document of(Fleet judged) {
        List<Run> runs = judged.runs();
        ReportedRuns fleet =
                new ReportedRuns(judged.nodes().stream().map(Fleet::reported).toList());
        StandingsSection top = new StandingsSection(judged);
        List<Block> blocks = new ArrayList<>(top.blocks());
        judged.profile().ifPresent(profile -> blocks.addAll(profile.blocks()));
        blocks.addAll(top.nodeTable());
        blocks.addAll(FleetCosts.blocks(judged, fleet));
        blocks.addAll(JvmSection.of(fleet.runs()));
        blocks.addAll(ScalingSection.of(fleet));
        blocks.addAll(ProbeSection.of(fleet));
        blocks.add(new Block.Heading("Machines"));
        blocks.add(facts(fleet));
        blocks.addAll(olderRuns(judged.standings()));
        blocks.addAll(RunReport.method(runs));
        long machines = runs.stream().map(Run::label).distinct().count();
        return new Document(
                fleet.subject() + ": " + Figures.count(machines, "machine") + ", "
                        + (judged.hasPools() ? Figures.count(judged.nodes().size(), "node") + ", " : "")
                        + Figures.count(runs.size(), "run"),
                blocks);
    }

    private static Block.Table facts(ReportedRuns fleet) {
        List<Column<ReportedRun>> columns = new ArrayList<>(List.of(Column.words("Machine", ReportedRun::name)));
        FACTS.stream()
                .filter(fact -> fleet.runs().stream()
                        .anyMatch(run -> !run.host().get(fact).isEmpty()))
                .forEach(fact -> columns.add(Column.words(
                        fact.title(),
                        machine -> DoctorReport.orUnknown(machine.run().host().get(fact)))));
        columns.add(Column.words(
                "Measured", machine -> DoctorReport.orUnknown(machine.run().started())));
        return Column.table(columns, fleet.all());
    }

    private record Older(String name, DatedRun dated) {
        Cell cost() {
            RunCosts machine = RunCosts.of(dated.run());
            return machine.clocksource()
                    .mainRow()
                    .flatMap(row -> machine.figure(row)
                            .map(cost -> Cell.of(Figures.of(cost.value())).withAside(row.benchmark())))
                    .orElse(Cell.of(""));
        }
    }

    private static List<Block> olderRuns(Standings standings) {
        List<Older> older = new ArrayList<>();
        for (Standing standing : standings.nodes()) {
            List<DatedRun> history = new ArrayList<>(standing.node().runs());
            history.removeIf(
                    run -> run.run().id().equals(standing.node().mainRun().run().id()));
            Collections.reverse(history);
            history.forEach(dated -> older.add(new Older(standing.node().name(), dated)));
        }
        List<Column<Older>> columns = List.of(
                Column.words("Machine", Older::name),
                Column.wordCells("Measured", run -> StandingsSection.day(run.dated())),
                Column.figureCells("ns", Older::cost),
                Column.wordCells(
                        "Clock",
                        run -> Cell.verdict(Diagnosis.of(Evidence.of(run.dated().run()))
                                .verdict()
                                .word())),
                Column.words("Clocksource", run -> run.dated().run().active().name()),
                Column.words("Kernel", run -> run.dated().run().host().get(Fact.KERNEL)),
                Column.words("JDK", run -> run.dated().run().host().get(Fact.JDK)),
                Column.words(
                        "Warnings", run -> Warning.paragraph(run.dated().run().doubts())));
        return List.of(new Block.Heading("Other runs"), Column.table(columns, older));
    }
}

package clockbench.report;

import clockbench.doctor.Diagnosis;
import clockbench.doctor.Finding;
import clockbench.host.Fact;
import clockbench.result.Run;
import clockbench.result.Warning;
import clockbench.stats.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The document about any number of runs: verdict, costs, scaling, probes, machines, method. */
public final class RunReport {
    private static final String SAMPLES =
            "Each sample is one JMH fork, valued at its median turn. A cost is the geometric mean of the forks, with a"
                    + " 95% t interval on their logarithms.";
    private static final String ROUNDS =
            "Forks stay alive and take turns of a few milliseconds under each clocksource, so ratios are paired. A turn counts only"
                    + " if the kernel reported its clocksource both before and after it. A quiet cost comes from the fastest turns.";

    private static final List<Fact> FLEET_FACTS =
            List.of(Fact.INSTANCE_TYPE, Fact.CPU, Fact.CPUS, Fact.ARCH, Fact.HYPERVISOR, Fact.KERNEL, Fact.JDK);

    private RunReport() {}

    public static Document of(List<Run> runs) {
        Fleet fleet = new Fleet(Machine.of(runs));
        Machine first = fleet.machines().get(0);
        List<Block> blocks = new ArrayList<>(
                fleet.single() ? List.of(DoctorReport.verdict(first.diagnosis())) : fleetVerdict(fleet));
        blocks.add(new Block.Bullets(fleet.machines().stream()
                .flatMap(machine -> warnings(fleet, machine))
                .toList()));
        blocks.addAll(CostSection.of(fleet));
        blocks.addAll(JvmSection.of(runs));
        blocks.addAll(ScalingSection.of(fleet));
        blocks.addAll(ProbeSection.of(fleet));
        blocks.add(new Block.Heading(fleet.single() ? "Machine" : "Machines"));
        blocks.add(fleet.single() ? DoctorReport.facts(first.run().host()) : facts(fleet));
        if (fleet.single() && !first.run().started().isEmpty()) {
            blocks.add(new Block.Paragraph("Measured at " + first.run().started() + "."));
        }
        blocks.add(new Block.Heading("Method"));
        blocks.add(new Block.Bullets(
                runs.stream().allMatch(Run::isPlainJmh) ? List.of(SAMPLES) : List.of(SAMPLES, ROUNDS)));
        if (!fleet.single()) {
            return new Document("The cost of reading the time: " + runs.size() + " runs", blocks);
        }
        blocks.add(new Block.Heading("What to do"));
        first.diagnosis().findings().stream()
                .filter(finding -> finding.severity() != Finding.Severity.NOTE
                        || finding.id().equals("faster-source"))
                .forEach(finding -> blocks.addAll(DoctorReport.finding(finding)));
        blocks.add(new Block.Paragraph(first.diagnosis().advice()));
        return new Document("The cost of reading the time on " + first.name(), blocks);
    }

    private static Stream<String> warnings(Fleet fleet, Machine machine) {
        String text = Warning.paragraph(machine.run().doubts());
        return text.isEmpty() ? Stream.empty() : Stream.of(fleet.single() ? text : machine.name() + ": " + text);
    }

    private static List<Block> fleetVerdict(Fleet fleet) {
        Map<Diagnosis.Verdict, Long> counts = fleet.machines().stream()
                .collect(Collectors.groupingBy(
                        machine -> machine.diagnosis().verdict(), TreeMap::new, Collectors.counting()));
        long problems = fleet.machines().stream()
                .filter(machine -> machine.diagnosis().verdict().isProblem())
                .count();
        boolean unknown = counts.containsKey(Diagnosis.Verdict.UNKNOWN);
        String lead = problems > 0
                ? problems + " of " + fleet.machines().size() + " runs found a clock that needs attention."
                : unknown ? "No problem was found, but not every run could tell." : "Every run found a fast clock.";
        String tally = counts.entrySet().stream()
                .map(count -> count.getValue() + " " + count.getKey().word())
                .collect(Collectors.joining(", ", "Verdicts: ", "."));
        List<List<String>> rows = fleet.machines().stream()
                .map(machine -> List.of(
                        machine.name(),
                        machine.diagnosis().verdict().word(),
                        machine.run().active().name(),
                        machine.diagnosis().advice(),
                        machine.run()
                                .active()
                                .cost("nanoTime")
                                .map(cost -> Figures.of(cost.value()))
                                .orElse("")))
                .toList();
        return List.of(
                new Block.Callout(
                        problems > 0 ? "slow" : unknown ? "unknown" : "ok",
                        lead,
                        tally
                                + (problems > 0
                                        ? " On each such machine, clockbench doctor gives the commands and caveats."
                                        : "")),
                new Block.Table(List.of("Machine", "Verdict", "Clocksource", "What to do", "nanoTime, ns"), rows, 4));
    }

    private static Block.Table facts(Fleet fleet) {
        List<String> header = Stream.of(
                        Stream.of("Machine"), FLEET_FACTS.stream().map(Fact::title), Stream.of("Measured"))
                .flatMap(Function.identity())
                .toList();
        List<List<String>> rows = fleet.machines().stream()
                .map(machine -> Stream.of(
                                Stream.of(machine.name()),
                                FLEET_FACTS.stream()
                                        .map(machine.run().host()::get)
                                        .map(DoctorReport::orUnknown),
                                Stream.of(DoctorReport.orUnknown(machine.run().started())))
                        .flatMap(Function.identity())
                        .toList())
                .toList();
        return new Block.Table(header, rows, header.size());
    }
}

package clockbench.doctor;

import clockbench.document.Block;
import clockbench.document.Column;
import clockbench.document.Document;
import clockbench.document.JsonOutput;
import clockbench.host.Fact;
import clockbench.host.Host;
import clockbench.probe.ClockProfile;
import clockbench.probe.Probe;
import clockbench.probe.Probes;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A diagnosis for people and for scripts. */
public final class DoctorReport {
    /** Notes that would only make the owner of a healthy machine wonder. */
    private static final Set<String> ASIDES = Set.of("tsc-offered", "time-namespace", "path-by-timing");

    private DoctorReport() {}

    /** Gives the verdict, every problem and warning with its remedies, and a sentence for each note. */
    public static Document firstScreen(Diagnosis diagnosis) {
        List<Block> blocks = new ArrayList<>(Brief.opening(diagnosis));
        List<String> notes = new ArrayList<>();
        for (Finding finding : diagnosis.findings()) {
            if (finding.severity() != Finding.Severity.NOTE) {
                // The cause of slow reads has said it all.
                if (!diagnosis.findings().get(0).seen().contains(finding.seen() + " " + finding.why())) {
                    blocks.add(new Block.Paragraph(Brief.explanation(finding)));
                }
                List<Finding.Step> cures = finding.remedy().stream()
                        .filter(step ->
                                !step.command().equals(Remedies.CONFIRM.step().command()))
                        .toList();
                if (cures.size() > 1) {
                    blocks.add(new Block.Paragraph("What to do, best first:"));
                }
                blocks.addAll(steps(cures));
            } else if (!ASIDES.contains(finding.id())) {
                notes.add("Note: " + finding.seen());
            }
        }
        notes.forEach(note -> blocks.add(new Block.Paragraph(note)));
        blocks.add(new Block.Paragraph("Add --verbose for the details."));
        return new Document("", blocks);
    }

    /** The provenance says in which JVM the probes ran, where that is known. */
    public static Document document(Evidence evidence, Diagnosis diagnosis, List<Block> provenance) {
        Probes probes = evidence.current().probes();
        List<Block> blocks = new ArrayList<>(Brief.opening(diagnosis));
        diagnosis.findings().forEach(finding -> blocks.addAll(finding(finding)));
        if (!probes.equals(Probes.NONE)) {
            blocks.add(new Block.Heading("Probes"));
            blocks.addAll(provenance);
            blocks.add(ProbeTables.byColumn(List.of(evidence.current().name()), List.of(probes)));
        }
        if (!probes.clocks().isEmpty()) {
            blocks.add(new Block.Heading(ProbeTables.PROFILE_TITLE));
            blocks.add(Column.table(
                    ProbeTables.profileColumns(), List.copyOf(probes.clocks().entrySet())));
        }
        blocks.add(new Block.Heading("Machine"));
        blocks.add(facts(evidence.host()));
        return new Document("", blocks);
    }

    public static String json(Evidence evidence, Diagnosis diagnosis) {
        ObjectNode json = JsonOutput.object()
                .put("verdict", diagnosis.verdict().word())
                .put("switch_to", diagnosis.switchTo())
                .put("tsc_demoted", diagnosis.tscDemoted())
                .put("summary", diagnosis.summary())
                .put("clocksource", evidence.current().name());
        ArrayNode findings = json.putArray("findings");
        for (Finding finding : diagnosis.findings()) {
            ArrayNode remedy = findings.addObject()
                    .put("id", finding.id())
                    .put("severity", finding.severity().name().toLowerCase(Locale.ROOT))
                    .put("seen", finding.seen())
                    .put("why", finding.why())
                    .putArray("remedy");
            finding.remedy()
                    .forEach(step -> remedy.addObject()
                            .put("text", step.text())
                            .put("command", step.command().isEmpty() ? null : step.command()));
        }
        Probes measured = evidence.current().probes();
        ObjectNode probes = json.putObject("probes");
        for (Probe probe : Probe.values()) {
            if (probe == Probe.SYNCHRONIZED) {
                json.put(probe.column(), measured.has(probe) ? Boolean.valueOf(measured.word(probe)) : null);
            } else if (probe.isNumber()) {
                JsonOutput.put(probes, probe.column(), measured.number(probe));
            } else {
                probes.put(probe.column(), measured.words().get(probe));
            }
        }
        ObjectNode clocks = json.putObject("clocks");
        measured.clocks().forEach((name, profile) -> {
            ObjectNode clock = clocks.putObject(name);
            IntStream.range(0, ClockProfile.KEYS.size())
                    .forEach(i -> JsonOutput.put(
                            clock, ClockProfile.KEYS.get(i), profile.values().get(i)));
        });
        ObjectNode host = json.putObject("host");
        Stream.of(Fact.values())
                .filter(fact -> fact != Fact.NODE && fact != Fact.THROTTLED_PERCENT)
                .forEach(fact -> host.put(fact.key(), evidence.host().facts().get(fact)));
        return JsonOutput.text(json);
    }

    public static Block verdict(Diagnosis diagnosis) {
        String word = diagnosis.verdict().word();
        return new Block.Callout(word, "Verdict: " + word + ".", diagnosis.summary());
    }

    public static List<Block> finding(Finding finding) {
        List<Block> blocks = new ArrayList<>(List.of(new Block.Paragraph(finding.inWords())));
        blocks.addAll(steps(finding.remedy()));
        return blocks;
    }

    static List<Block> steps(List<Finding.Step> steps) {
        List<Block> blocks = new ArrayList<>();
        List<String> items = new ArrayList<>();
        for (Finding.Step step : steps) {
            items.add(step.text());
            if (!step.command().isEmpty()) {
                blocks.addAll(List.of(new Block.Bullets(List.copyOf(items)), new Block.Command(step.command())));
                items.clear();
            }
        }
        if (!items.isEmpty()) {
            blocks.add(new Block.Bullets(items));
        }
        return blocks;
    }

    public static Block.Table facts(Host host) {
        List<Map.Entry<String, String>> rows = new ArrayList<>();
        host.facts().forEach((fact, value) -> rows.add(Map.entry(fact.title(), value)));
        String unknown = Stream.of(Fact.values())
                .filter(fact -> host.get(fact).isEmpty() && !fact.isOfARun())
                .map(Fact::title)
                .collect(Collectors.joining(", "));
        if (!unknown.isEmpty()) {
            rows.add(Map.entry("Unknown", unknown));
        }
        return Column.table(
                List.of(Column.words("Fact", Map.Entry::getKey), Column.words("Value", Map.Entry::getValue)), rows);
    }

    public static String orUnknown(String value) {
        return value.isEmpty() ? "unknown" : value;
    }
}

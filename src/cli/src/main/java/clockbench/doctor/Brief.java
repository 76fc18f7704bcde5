package clockbench.doctor;

import clockbench.doctor.Finding.Severity;
import clockbench.doctor.Finding.Step;
import clockbench.document.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A diagnosis in a few lines: the verdict, and for a problem its cause and first remedy. */
public final class Brief {
    private static final Pattern OUR_COMMAND = Pattern.compile("(?<![\\w/-])clockbench[ -]");

    private static final List<Map.Entry<String, String>> NAMES = List.of(
            Map.entry("tsc", "the CPU's own counter"),
            Map.entry("arch_sys_counter", "the CPU's own counter"),
            Map.entry("kvm-clock", "the virtual machine's clock"),
            Map.entry("xen", "the virtual machine's clock"),
            Map.entry("hyperv_clocksource_tsc_page", "the virtual machine's clock"),
            Map.entry("hpet", "a slow timer chip"),
            Map.entry("acpi_pm", "a slow timer chip"));

    private Brief() {}

    /** The first block is the verdict's callout. A healthy machine gets no advice. */
    public static List<Block> blocks(Diagnosis diagnosis) {
        List<Block> blocks =
                new ArrayList<>(List.of(DoctorReport.verdict(diagnosis), new Block.Paragraph(onMoving(diagnosis))));
        trouble(diagnosis).ifPresent(finding -> {
            blocks.add(new Block.Paragraph(explanation(finding)));
            blocks.addAll(DoctorReport.steps(finding.remedy().stream().limit(1).toList()));
        });
        return blocks;
    }

    /** Returns plain lines for a reader who has no clockbench command, and none for a healthy machine. */
    public static List<String> causeAndRemedy(Diagnosis diagnosis) {
        return trouble(diagnosis).stream()
                .flatMap(finding -> {
                    List<String> steps = finding.remedy().stream()
                            .map(Brief::inOneLine)
                            .filter(OUR_COMMAND.asPredicate().negate())
                            .toList();
                    // A build's owner often has no root, so the first cure that needs none is given too.
                    return Stream.of(
                                    Stream.of(finding.seen()),
                                    steps.stream().limit(1),
                                    steps.stream()
                                            .filter(step -> step.contains(Remedies.CURES))
                                            .limit(1))
                            .flatMap(lines -> lines);
                })
                .distinct()
                .toList();
    }

    /** The verdict, what it means for a move to this machine, and what its words mean. */
    static List<Block> opening(Diagnosis diagnosis) {
        return List.of(
                DoctorReport.verdict(diagnosis),
                new Block.Paragraph(onMoving(diagnosis) + " "
                        + glossary(diagnosis.summary() + " "
                                + trouble(diagnosis).map(Finding::seen).orElse(""))));
    }

    /** The verdict has already said what a warning saw. */
    static String explanation(Finding finding) {
        return ProbeFindings.VERDICTS.contains(finding.id()) ? "Why: " + finding.seen() : finding.inWords();
    }

    private static String onMoving(Diagnosis diagnosis) {
        return switch (diagnosis.verdict()) {
            case OK ->
                trouble(diagnosis).isEmpty()
                        ? "As far as the clock goes, you can move a service to this machine."
                        : "Weigh that before you move a service to this machine.";
            case SLOW -> "Until that is cured, do not move a service that reads the time often to this machine.";
            case UNSOUND -> "Do not move a service to this machine.";
            case UNKNOWN -> "This is no all-clear for moving a service to this machine.";
        };
    }

    private static String glossary(String text) {
        List<String> words = List.of(text.split("[^\\w-]+", -1));
        String names = NAMES.stream()
                .filter(name -> words.contains(name.getKey()))
                .map(name -> name.getKey() + " is " + name.getValue())
                .collect(Collectors.joining("; "));
        return "(A clocksource is the timer that Linux reads the time from" + (names.isEmpty() ? "" : ": " + names)
                + ".)";
    }

    private static String inOneLine(Step step) {
        return (step.text() + " " + step.command()).strip();
    }

    private static Optional<Finding> trouble(Diagnosis diagnosis) {
        return diagnosis.findings().stream()
                .filter(finding -> finding.severity() != Severity.NOTE)
                .findFirst();
    }
}

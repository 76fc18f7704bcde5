package clockbench.doctor;

import clockbench.document.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A diagnosis in a few lines: the verdict, and for a problem its cause and first remedy. */
public final class Brief {
    private Brief() {}

    /** The first block is the verdict's callout. A healthy machine gets no other. */
    public static List<Block> blocks(Diagnosis diagnosis) {
        String word = diagnosis.verdict().word();
        List<Block> blocks =
                new ArrayList<>(List.of(new Block.Callout(word, "Verdict: " + word + ".", diagnosis.seen())));
        trouble(diagnosis).ifPresent(finding -> {
            blocks.add(new Block.Paragraph(finding.seen()));
            finding.remedy().stream().limit(1).forEach(step -> {
                blocks.add(new Block.Paragraph(step.text()));
                if (!step.command().isEmpty()) {
                    blocks.add(new Block.Command(step.command()));
                }
            });
        });
        return blocks;
    }

    /** Returns plain lines for a reader who has no clockbench command, and none for a healthy machine. */
    public static List<String> causeAndRemedy(Diagnosis diagnosis) {
        return trouble(diagnosis).stream()
                .flatMap(finding -> Stream.concat(
                        Stream.of(finding.seen()),
                        finding.remedy().stream()
                                .map(step -> (step.text() + " " + step.command()).strip())
                                .filter(line -> !line.contains("clockbench doctor"))
                                .limit(1)))
                .toList();
    }

    private static Optional<Finding> trouble(Diagnosis diagnosis) {
        return diagnosis.findings().stream()
                .filter(finding -> finding.severity() != Finding.Severity.NOTE)
                .findFirst();
    }
}
